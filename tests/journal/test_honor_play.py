"""Haphazard play with honor, the clocks and rests, from fixed seeds, with undos and redos among it."""

from collections import defaultdict
from contextlib import suppress
from random import Random

import pytest
from django.db import connection

from campaign.access import NotFound
from campaign.actions import honor_codes, honor_events, rests
from campaign.actions.honor_events import AT_ONCE
from campaign.actions.ledgers import Reading
from campaign.journal.undo import REDO, UNDO, redoable
from campaign.models import Entry, HonorCode, HonorLedger, HonorPost, Spend
from campaign.queries import honor as honor_queries
from campaign.queries import sessions
from campaign.queries.honor_codes import Codes
from rules import honor
from rules.honor_spending import Purchase
from rules.refusals import Refusal
from tests.actions.honor_scenes import UNSEEN, in_days
from tests.actions.scenes import game_state

MOVES = 130
EVENTS = ["general_01", "general_02", "general_05", "general_15", "samurai_01", "samurai_11"]


def live_entries():
    return list(Entry.objects.filter(undone_by=None).exclude(action__in=[UNDO, REDO]).order_by("revision"))


def moves(game, table, random):
    cast, pick, number = game.cast, random.choice, random.randint
    party = [cast.bren, cast.isaude]

    def news():
        return pick([AT_ONCE, UNSEEN, in_days(number(1, 4))])

    def held():
        return pick(sorted(HonorPost.objects.filter(number=None).values_list("deed", flat=True)) or [0])

    def code():
        return pick(["general", "samurai", *HonorCode.objects.order_by("name").values_list("key", flat=True)])

    def buy():
        with suppress(Refusal):
            game.ask(pick(list(Purchase)), gp=3_000)
        return game.grant(cost=number(0, 25))

    def undo():
        if live := live_entries():
            before = game_state()
            undone = game.undo(pick(live[-10:]))
            if random.random() < 0.4:
                game.redo(undone)
                assert game_state() == before

    return {
        lambda: game.record(*random.sample(EVENTS, 2), who=party[: number(1, 2)], news=news()): 5,
        lambda: honor_events.make_known(game.gm(), held(), news=news()): 2,
        lambda: honor_events.forget_deed(game.gm(), held()): 1,
        lambda: game.adjust(number(-90, 90), pick([*party, cast.dray])): 2,
        lambda: game.adjust(score=number(0, 100), who=pick([cast.bren, cast.dray])): 1,
        buy: 4,
        game.give_back: 1,
        game.allow_spend: 2,
        game.end_session: 1,
        game.next_session: 2,
        lambda: game.wait(pick([1, 3, 30])): 2,
        lambda: game.edit(charisma=number(1, 99), level=number(1, 19), reading=pick([None, *Reading])): 3,
        lambda: table.level_up(*party): 1,
        game.renounce: 1,
        lambda: game.follow(code(), pick([cast.bren, *party]), institution=pick(["", "The Watch"])): 3,
        lambda: game.follow(code(), cast.dray, cr=pick(honor.CRS)): 1,
        lambda: honor_codes.start_code(game.gm(), name=f"Way {random.random()}", copy_of=code()): 1,
        game.take_rest: 2,
        game.allow_rest: 1,
        lambda: rests.take_long_rest(game.gm()): 1,
        undo: 6,
        lambda: (latest := redoable(cast.campaign.id)) and game.redo(latest): 2,
    }


def check_ledgers():
    landed = defaultdict(list)
    for post in HonorPost.objects.filter(state=HonorPost.State.LANDED).order_by("number"):
        landed[post.ledger_id].append(post)
    for ledger in HonorLedger.objects.all():
        posts, score = landed[ledger.id], 0
        assert [post.number for post in posts] == list(range(1, ledger.length + 1))
        for post in posts:
            score += post.applied
            assert 0 <= post.score == score <= 100
        assert ledger.score == score == honor.replayed(post.move for post in posts)
        assert not (ledger.renounced and (ledger.score or ledger.bonus_skill))


def check_pages_can_be_read(cast):
    viewer = cast.gm.look()
    codes = Codes.of(viewer)
    assert all(codes.followed_by(ledger) for ledger in HonorLedger.objects.all())
    honor_queries.waiting(viewer)
    sessions.turnover(viewer)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_happens_each_score_stays_within_0_and_100_and_equals_its_ledger(cast, game, table, seed):
    random, clean = Random(seed), game_state()
    weights = moves(game, table, random)
    for turn, move in enumerate(random.choices(list(weights), list(weights.values()), k=MOVES)):
        with suppress(Refusal, NotFound, Spend.DoesNotExist):
            move()
        check_ledgers()
        if turn % 10 == 0:
            check_pages_can_be_read(cast)
    # A test's transaction never commits, so a dangling reference would otherwise pass unseen.
    connection.check_constraints()
    assert len(set(Entry.objects.values_list("action", flat=True))) > 12
    for entry in reversed(live_entries()):
        game.undo(entry, seen=0)
    assert game_state() == clean
