"""Haphazard play with contacts, from fixed seeds, with undos and redos among it."""

from contextlib import contextmanager, suppress
from random import Random

from django.db import connection, transaction

from campaign.access import NotFound
from campaign.actions import absences, fates, tasks, troubles
from campaign.actions.honor_spending import Pricing
from campaign.actions.tasks import Parley
from campaign.journal.undo import redoable
from campaign.models import OPEN_TASKS, Contact, Task, Trouble
from campaign.queries import contact_inbox, contacts, npcs
from campaign.queries import tasks as task_queries
from rules.refusals import Refusal
from rules.tasks import Outcome
from tests.actions.scenes import game_state
from tests.journal.test_honor_play import live_entries

SEEDS, MOVES = range(3), 220


@contextmanager
def and_never_mind():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def moves(town, game, table, random):
    cast, pick, number = town.cast, random.choice, random.randint
    people = [cast.dray, cast.maelis, cast.hesk]

    def flip(chance=0.5):
        return random.random() < chance

    def one(rows, states):
        """Mostly one that is at the right step, and now and then any."""
        fitting = [row for row in rows if row.state in states or flip(0.03)]
        if not fitting:
            raise NotFound
        return pick(fitting)

    def task(*states):
        return one(Task.objects.order_by("sequence"), states)

    def trouble(*states):
        return one(Trouble.objects.order_by("task__sequence"), states).id

    def ask_again():
        earlier = task("reported", "declined", "refused")
        town.ask(earlier.npc, again=earlier)

    def negotiate():
        favor = Pricing(cost=number(1, 20)) if flip(0.1) else None
        details = {"risk": pick([1, 2, 3, 4, 5, 5]), "cr": pick(["1", "6"]), "enticed": flip()}
        town.negotiate(number(8, 20), number(1, 12), task=task("asked"), favor=favor, **details)

    def raise_risk():
        act = town.gm(*pick([(20, 1), (1, 20)]))
        tasks.raise_risk(act, task("running").id, risk=pick([4, 5, 5]), parley=Parley())

    def roll():
        running = task("running")
        near_miss = min(running.job.dc - 6, 20)
        town.roll(pick([1, 1, near_miss, 20]), running)

    def win_back():
        lost = one(Trouble.objects.filter(risk=5).order_by("task__sequence"), ("fallen", "won_back"))
        troubles.win_back(town.gm(), lost.id, known=flip(0.2) or lost.state == "won_back")

    def settle():
        act = town.gm(*(number(1, 20) for _ in range(200)))
        absences.settle_absences(act, day=game.day, roll=flip(0.8))

    def leave_and_return():
        who = pick([cast.bren, *people]).id
        fates.set_archived(town.gm(), who, archived=True)
        fates.set_archived(town.gm(), who, archived=False)

    def undo():
        if live := live_entries():
            before = game_state()
            undone = game.undo(pick(live[-5:]))
            if flip():
                game.redo(undone)
                assert game_state() == before

    return {
        lambda: town.grant(pick([2, 4, 5, 5, 5]), pick(people)): 5,
        lambda: town.correct(trust=5): 2,
        lambda: town.interact(number(1, 20), npc=pick(people), profound=flip()): 3,
        lambda: town.ask(pick(people)): 12,
        ask_again: 3,
        negotiate: 14,
        raise_risk: 6,
        roll: 10,
        lambda: town.report(number(1, 4), task=task("decided")): 10,
        lambda: tasks.call_off_task(pick([town.gm, town.player])(), task(*OPEN_TASKS).id): 1,
        lambda: troubles.put_right(town.gm(), trouble("open")): 4,
        lambda: troubles.let_fall(town.gm(), trouble("open")): 4,
        win_back: 6,
        lambda: troubles.lift_penalty(town.gm(), trouble("fallen", "known"), future=True, dc=flip()): 3,
        lambda: town.end(pick(people), others_lose=number(0, 2)): 1,
        lambda: game.wait(pick([1, 8, 45])): 4,
        settle: 2,
        lambda: table.level_up(): 1,
        lambda: fates.set_fate(town.gm(), cast.maelis.id, fate=pick(["dead", "", ""]), announced=flip()): 1,
        leave_and_return: 0.5,
        undo: 4,
        lambda: (latest := redoable(cast.campaign.id)) and game.redo(latest): 2,
    }


def check_contacts():
    """Returns the states that tasks and troubles are in."""
    rows = {row.npc_id: row for row in Contact.objects.all()}
    assert all(1 <= row.trust <= row.trust + row.faded <= 5 for row in rows.values())
    seen = {("trouble", state) for state in Trouble.objects.values_list("state", flat=True)}
    for npc_id, state, outcome in Task.objects.values_list("npc", "state", "outcome"):
        assert state not in OPEN_TASKS or rows[npc_id].is_current
        assert bool(outcome) == (state in ("decided", "reported"))
        seen |= {("task", state), ("outcome", outcome)}
    return seen


def check_nothing_is_stuck(cast, town):
    """Each open task is on the GM's board, and it and each open trouble can be closed."""
    viewer, player = cast.gm.look(), cast.bren_player.look()
    contact_inbox.waiting(viewer, 9)
    contacts.overview(player, player.pcs[cast.bren.id], npcs.Search())
    board = task_queries.board(viewer, 1)
    with and_never_mind():
        for posting in (*board.asked, *board.running, *board.due):
            tasks.call_off_task(town.gm(), posting.task.id)
        for plight in board.plights:
            troubles.put_right(town.gm(), plight.id)
        assert not Task.objects.filter(state__in=OPEN_TASKS).exists()
        assert not Trouble.objects.filter(state="open").exists()


def test_whatever_happens_trust_stays_within_1_and_5_and_no_task_is_stuck(cast, town, game, table):
    clean, seen = game_state(), set()
    for seed in SEEDS:
        random = Random(seed)
        weights = moves(town, game, table, random)
        with and_never_mind():
            for npc in (cast.dray, cast.maelis, cast.hesk):
                town.grant(5, npc)
            for turn, move in enumerate(random.choices(list(weights), list(weights.values()), k=MOVES), 1):
                with suppress(Refusal, NotFound):
                    move()
                seen |= check_contacts()
                if turn % 10 == 0:
                    check_nothing_is_stuck(cast, town)
            # A test's transaction never commits, so a dangling reference would otherwise pass unseen.
            connection.check_constraints()
            for entry in reversed(live_entries()):
                game.undo(entry, seen=0)
            assert game_state() == clean
    assert seen == {
        *(("task", state) for state in Task.State.values),
        *(("trouble", state) for state in Trouble.State.values),
        *(("outcome", outcome) for outcome in ("", *Outcome)),
    }
