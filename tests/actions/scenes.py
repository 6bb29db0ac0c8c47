"""Moves and readings that the scenes share."""

from contextlib import contextmanager

import pytest
from django.apps import apps

from campaign.access import NotFound
from campaign.actions import clock, deeds, gifts, levels, rank_ups, story
from campaign.actions.gifts import Rating
from campaign.actions.rank_ups import Ruling
from campaign.journal.rows import journaled_models
from campaign.models import Pick, Relationship
from campaign.queries import journal, xp
from rules.gifts import Quality
from rules.rank_ups import Option, Step
from rules.refusals import Refusal
from rules.skills import Check
from tests.factories import RelationshipFactory


def rows_of(models):
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}


def game_state():
    state = rows_of(journaled_models().values())
    for campaign in state["Campaign"]:
        del campaign["revision"]
    return state


@contextmanager
def changing_nothing():
    models = list(apps.get_app_config("campaign").get_models())
    before = rows_of(models)
    yield
    assert rows_of(models) == before


@contextmanager
def refused(words, field=None, kind=Refusal):
    with changing_nothing(), pytest.raises(kind) as caught:
        yield caught
    assert words in caught.value.message
    assert field is None or caught.value.field == field


@contextmanager
def not_found():
    with changing_nothing(), pytest.raises(NotFound):
        yield


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def told(entry):
    return list(entry.lines.order_by("position").values_list("kind", flat=True))


def said(entry, kind):
    return entry.lines.get(kind=kind).data


def read_by(seat):
    """The lines that this member may read, latest entry first."""
    return [line for entry in journal.read(seat.look()).entries for line in entry.lines]


def step(*checks):
    return Step(tuple(Option(Check.named(name), dc) for name, dc in checks))


class Table:
    """The cast at play. Unless a scene says otherwise, it is about Bren and Captain Dray."""

    def __init__(self, cast):
        self.cast = cast
        self.ids = cast.bren.id, cast.dray.id

    @property
    def bond(self):
        return self.cast.pair(self.cast.bren, self.cast.dray).bond

    @property
    def request(self):
        return self.cast.open_request(self.cast.bren, self.cast.dray)

    def stand_at(self, rank, points, **terms):
        pair = RelationshipFactory(pc=self.cast.bren, npc=self.cast.dray, rank=rank, progress=0, **terms)
        Relationship.objects.filter(id=pair.id).update(progress=points - pair.bond.points)

    def write(self, rank, *steps, **values):
        return story.write_rank(self.cast.gm.act(), self.cast.dray.id, rank, steps=steps, **values)

    def send(self, text="A tin of pipe tobacco", check="Diplomacy", **details):
        return gifts.send_gift(self.cast.bren_player.act(), *self.ids, text=text, check=check, **details)

    def ask(self):
        return rank_ups.ask_rank_up(self.cast.bren_player.act(), *self.ids)

    def on_request(self, action, act, request=None, **details):
        request = request or self.request
        return action(act, request.id, version=request.version, **details)

    def rate(self, *faces, quality=Quality.GOOD, **rating):
        return self.on_request(gifts.rate_gift, self.cast.gm.act(*faces), rating=Rating(quality, **rating))

    def give(self, *faces, quality=Quality.GOOD, check="Diplomacy", numbers=None, **rating):
        act, rating = self.cast.gm.act(*faces), Rating(quality, **rating)
        return gifts.give_gift(act, *self.ids, check=check, rating=rating, numbers=numbers)

    def answer(self, *faces, **ruling):
        return self.on_request(rank_ups.answer_rank_up, self.cast.gm.act(*faces), ruling=Ruling(**ruling))

    def rank_up(self, *faces, numbers=None, **ruling):
        act = self.cast.gm.act(*faces)
        return rank_ups.start_rank_up(act, *self.ids, ruling=Ruling(**ruling), numbers=numbers)

    def roll(self, *faces, option=0, seen_check="Diplomacy", **details):
        act = self.cast.bren_player.act(*faces)
        return self.on_request(rank_ups.roll_step, act, option=option, seen_check=seen_check, **details)

    def deed(self, points):
        return deeds.record_deed(
            self.cast.gm.act(), pc_ids=[self.cast.bren.id], points={self.cast.dray.id: points}
        )

    def advance(self, *absent, name=""):
        number, ids = self.cast.gm.look().clock.number, [pc.id for pc in absent]
        return clock.advance_milestone(self.cast.gm.act(), from_number=number, name=name, carry_for=ids)

    def level_up(self, *pcs, **details):
        from_levels = {pc.id: fresh(pc).level for pc in pcs or [self.cast.bren]}
        return levels.level_up(self.cast.gm.act(), from_levels=from_levels, **details)

    def spend(self, *npcs):
        ids = [npc.id for npc in npcs]
        return levels.spend_picks(self.cast.bren_player.act(), self.cast.bren.id, npc_ids=ids)

    def unspent(self, pc=None):
        """The level of each pick that is still in hand."""
        return sorted(Pick.objects.filter(pc=pc or self.cast.bren, npc=None).values_list("level", flat=True))

    def xp(self, pc=None):
        pc = pc or self.cast.bren
        return xp.earnings([pc])[pc.id].total
