"""Moves and readings for the scenes about companions."""

from campaign import access
from campaign.actions import (
    advancement,
    calendar,
    companions,
    followers,
    leadership,
    levels,
    losses,
    training,
)
from campaign.actions.advancement import Step
from campaign.actions.followers import NewFollower
from campaign.actions.losses import Casting, Loss
from campaign.models import PC, Companion, Lesson, Proposal
from campaign.queries import companions as queries
from campaign.queries import inbox
from campaign.queries import leadership as leadership_queries
from campaign.queries.recruiting import Recruit
from rules.advancement import Choices
from rules.companions import Kind
from rules.training import Subject


class Camp:
    """Bren is level 9, with Charisma 14 and Handle Animal +5. Companions are his, and go by name."""

    def __init__(self, cast):
        self.cast = cast
        self.gm, self.player, self.bren = cast.gm.act, cast.bren_player.act, cast.bren.id
        PC.objects.filter(id=self.bren).update(level=9, numbers={"Diplomacy": 8, "Handle Animal": 5})

    def id(self, name="Ash"):
        return Companion.objects.get(npc__name=name).npc_id

    def __getitem__(self, name):
        return access.companion(self.cast.gm.look(), self.id(name))

    @property
    def retinue(self):
        viewer = self.cast.gm.look()
        return leadership_queries.retinue(viewer, viewer.pcs[self.bren])

    @property
    def scores(self):
        return self.retinue.leader.cohort_score.total, self.retinue.leader.follower_score.total

    @property
    def waiting(self):
        return inbox.inbox(self.cast.gm.look(), 10).companions

    def affairs(self, name="Ash"):
        return queries.affairs(self.cast.gm.look(), self[name])

    def add(
        self,
        kind="animal_companion",
        name="Ash",
        *,
        npc=None,
        pc=None,
        waiver="",
        days=None,
        at=None,
        **details,
    ):
        recruit = Recruit(Kind(kind), npc and getattr(npc, "id", npc), name, details, days, at)
        return companions.add_companion(self.gm(), pc.id if pc else self.bren, recruit=recruit, waiver=waiver)

    def edit(self, who="Ash", act=None, **values):
        return companions.edit_companion(act or self.gm(), self.id(who), **values)

    def lead(self, *ticks, alignment="", **overruled):
        if not self.retinue.leads:
            leadership.grant_leadership(self.gm(), self.bren)
        chosen = dict.fromkeys(ticks, True) | overruled
        return leadership.set_modifiers(
            self.gm(), self.bren, ticks=chosen, cohort_deaths=0, alignment=alignment
        )

    def enlist(self, *names, act=None, **details):
        new = [NewFollower(name, **details) for name in names]
        return followers.add_followers(act or self.gm(), self.bren, followers=new)

    def level_up(self):
        return levels.level_up(self.gm(), from_levels={self.bren: PC.objects.get(id=self.bren).level})

    def wait(self, days):
        today = self.cast.gm.look().campaign.days.elapsed
        return calendar.move_date(self.gm(), from_day=today, to_day=today + days)

    def propose(self, name="Ash", *, act=None, level=None, **choices):
        return advancement.advance(act or self.player(), self.id(name), step=Step(Choices(**choices), level))

    def approve(self):
        row = Proposal.objects.get()
        return advancement.approve_proposal(self.gm(), row.npc_id, version=row.version)

    def teach(self, what, subject="trick", *, act=None, **details):
        return training.teach(act or self.gm(), self.id(), subject=Subject(subject), name=what, **details)

    def roll_lesson(self, face):
        return training.roll_lesson(self.player(face), Lesson.objects.get().id)

    def lose(self, name="Ash", how="dead", **details):
        return losses.record_loss(self.gm(), self.id(name), loss=Loss(Companion.State(how), **details))

    def revive(self, spell, *faces, name="Ash", **details):
        return losses.revive(self.gm(*faces), self.id(name), casting=Casting(spell, **details))
