"""The fixed cast that most tests play with."""

from dataclasses import dataclass
from functools import cached_property
from random import Random
from uuid import uuid4

from django.test import Client
from django.urls import reverse

from campaign import access
from campaign.access import Viewer
from campaign.journal import Act
from campaign.models import OPEN, Campaign, Member, Request, Role
from tests.factories import CampaignFactory, MemberFactory, NPCFactory, PCFactory


class LoadedDice(Random):
    """Shows the given faces in order. A roll that the test did not expect is an error."""

    def __init__(self, faces):
        super().__init__(0)
        self.faces = list(faces)

    def randint(self, a, b):
        face = self.faces.pop(0)
        assert a <= face <= b
        return face


@dataclass
class Seat:
    """One member, who can act directly or through the pages."""

    member: Member

    @property
    def user(self):
        return self.member.user

    def act(self, *faces):
        return Act(self.user, self.member.campaign_id, random=LoadedDice(faces))

    def look(self):
        return Viewer.of(self.user.id, self.member.campaign_id)

    def url(self, name, *args):
        return reverse(name, args=[self.member.campaign_id, *(getattr(each, "id", each) for each in args)])

    @cached_property
    def client(self):
        client = Client()
        client.force_login(self.user)
        return client

    def get(self, name, *args, **query):
        return self.client.get(self.url(name, *args), query)

    def post(self, name, /, *args, on="journal", **fields):
        """Send a form as the page's script does, from the page named `on`."""
        stamp = {"key": uuid4(), "seen": self.look().campaign.revision}
        headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{self.url(on)}"}
        return self.client.post(self.url(name, *args), stamp | fields, headers=headers)


class Cast:
    """Bren (Diplomacy +8, Charisma 14) and Isaude have players. They have met Dray and Maelis, not Hesk."""

    def __init__(self):
        self.campaign = campaign = CampaignFactory()
        self.gm, self.bren_player, self.isaude_player, self.spectator = (
            Seat(MemberFactory(campaign=campaign, role=role))
            for role in (Role.OWNER, Role.PLAYER, Role.PLAYER, Role.SPECTATOR)
        )
        self.bren = PCFactory(campaign=campaign, name="Bren", player=self.bren_player.member)
        self.isaude = PCFactory(
            campaign=campaign,
            name="Isaude",
            player=self.isaude_player.member,
            charisma=18,
            numbers={"Diplomacy": 12},
        )
        self.dray = NPCFactory(campaign=campaign, name="Captain Dray")
        self.maelis = NPCFactory(campaign=campaign, name="Maelis Orn")
        self.hesk = NPCFactory(campaign=campaign, name="Hesk", met=False)

    def house_rule(self, **settings):
        Campaign.objects.filter(id=self.campaign.id).update(**settings)

    def pair(self, pc, npc):
        return access.pair(self.gm.look(), pc.id, npc.id)

    def open_request(self, pc, npc):
        """The first of the pair's open requests."""
        return Request.objects.filter(pc=pc, npc=npc, status__in=OPEN).earliest("sequence")
