"""Evenings of haphazard play, from fixed seeds, to reach orders of events that nobody would write down."""

from contextlib import suppress
from random import Random

import pytest

from campaign.access import NotFound
from campaign.actions import bonds, fates, rank_ups, requests, xp
from campaign.actions.journal import redo, undo
from campaign.journal.undo import REDO, UNDO
from campaign.models import Entry, Request, RequestKind
from rules.refusals import Refusal
from tests.actions.scenes import game_state

MOVES = 80
EVERYTHING = 10_000


def moves(table, random):
    cast, gm, player = table.cast, table.cast.gm.act, table.cast.bren_player.act

    def dice():
        return [random.randint(1, 20) for _ in range(3)]

    return [
        lambda: table.send(then_rank_up=random.random() < 0.7),
        lambda: table.rate(*dice()),
        lambda: table.give(*dice()),
        table.ask,
        lambda: table.answer(*dice(), hand_over=random.random() < 0.5),
        lambda: table.rank_up(*dice()),
        lambda: table.roll(*dice()),
        lambda: table.on_request(rank_ups.take_back, gm()),
        lambda: table.on_request(requests.withdraw_request, gm()),
        lambda: table.on_request(requests.send_back, gm(), note="Say more."),
        lambda: table.on_request(requests.edit_request, player(), text="More", check="Diplomacy"),
        lambda: requests.grant_try(gm(), *table.ids, kind=random.choice(list(RequestKind)), reason="Why not"),
        lambda: table.deed(random.randint(-1, 4)),
        lambda: table.advance(*random.choice([[], [cast.bren]])),
        table.level_up,
        lambda: table.spend(cast.dray),
        lambda: bonds.set_terms(gm(), *table.ids, affinity=random.choice([-2, 5])),
        lambda: fates.set_fate(gm(), cast.dray.id, fate=random.choice(["", "", "", "hostile"])),
        lambda: xp.mark_copied(player(), cast.bren.id, total=135),
    ]


def live_entries():
    return list(Entry.objects.filter(undone_by=None).exclude(action__in=[UNDO, REDO]).order_by("revision"))


@pytest.mark.parametrize("seed", range(3))
def test_any_entry_can_be_undone_and_redone_and_undoing_them_all_leaves_a_clean_table(cast, table, seed):
    random, clean = Random(seed), game_state()
    for move in random.choices(moves(table, random), k=MOVES):
        with suppress(Refusal, Request.DoesNotExist, NotFound):
            move()
    assert len(live_entries()) > MOVES / 4
    while live := live_entries():
        entry, before = random.choice(live), game_state()
        redo(cast.gm.act(), undo(cast.gm.act(), entry.id, seen=EVERYTHING).id)
        assert game_state() == before
        undo(cast.gm.act(), entry.id, seen=EVERYTHING)
    assert game_state() == clean
