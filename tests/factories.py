"""Rows made directly, for a scene's starting point. What a test is about goes through an action."""

import factory
from factory.django import DjangoModelFactory, Password

from campaign import models
from tests.password import PASSWORD


class CleanFactory(DjangoModelFactory):
    class Meta:
        abstract = True

    @classmethod
    def _create(cls, model_class, **values):
        row = model_class(**values)
        row.clean()
        row.save(force_insert=True)
        return row


class UserFactory(DjangoModelFactory):
    class Meta:
        model = models.User

    username = factory.Sequence("user{}".format)
    password = Password(PASSWORD)


class ClockFactory(CleanFactory):
    class Meta:
        model = models.MilestoneClock


class SessionFactory(CleanFactory):
    class Meta:
        model = models.SessionClock


class DaysFactory(CleanFactory):
    class Meta:
        model = models.DayClock


class CampaignFactory(CleanFactory):
    class Meta:
        model = models.Campaign
        skip_postgeneration_save = True

    name = "The Salt Road"
    clock = factory.RelatedFactory(ClockFactory, "campaign")
    session = factory.RelatedFactory(SessionFactory, "campaign")
    days = factory.RelatedFactory(DaysFactory, "campaign")


class MemberFactory(CleanFactory):
    class Meta:
        model = models.Member

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    role = models.Role.PLAYER


class PCFactory(CleanFactory):
    class Meta:
        model = models.PC
        skip_postgeneration_save = True

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence("Hero {}".format)
    level = 3
    charisma = 14
    numbers = factory.LazyFunction(lambda: {"Diplomacy": 8})

    @factory.post_generation
    def ledger(pc, create, extracted):
        score, campaign = pc.charisma + pc.level, pc.campaign
        ledger = models.HonorLedger.objects.create(campaign=campaign, pc=pc, score=score, length=1)
        start = {"kind": "start", "label": "At the start", "deed": 0, "day": 0, "lands_on": 0, "number": 1}
        models.HonorPost.objects.create(
            campaign=campaign, ledger=ledger, asked=score, applied=score, score=score, **start
        )


class NPCFactory(CleanFactory):
    class Meta:
        model = models.NPC

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence("Villager {}".format)
    met = True


class RelationshipFactory(CleanFactory):
    class Meta:
        model = models.Relationship

    campaign = factory.SelfAttribute("pc.campaign")
    pc = factory.SubFactory(PCFactory)
    npc = factory.SubFactory(NPCFactory, campaign=factory.SelfAttribute("..campaign"))
