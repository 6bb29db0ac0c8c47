"""Guard 4: every action, then its undo, gives back the state before, and its redo the state after."""

import pkgutil
from importlib import import_module

import pytest
from django.db import connection

from campaign import actions
from campaign.actions import journal
from campaign.journal import ACTIONS
from campaign.journal.undo import REDO, UNDO
from campaign.models import Entry, Line, Portrait, Touch
from tests.guards.database import game_models, rolled_back, rows_of, snapshot
from tests.guards.roles import GM, OTHER_PLAYER, OWNER, PLAYER
from tests.guards.table import POSTS

# These only ever grow. Any other table that an action writes has to be put back.
KEPT = (Entry, Line, Touch, Portrait)
WRITES = [call for call in POSTS if call.writes and "campaign_id" in call.arguments]


def state():
    # Foreign keys are checked on commit, which a test never reaches.
    connection.check_constraints()
    # Who has been handed a companion is a right, which a redo must not give back.
    unjournaled = {"Campaign.revision", "Companion.handler"}
    return snapshot([model for model in game_models() if model not in KEPT], without=unjournaled)


def changes_rows(entry):
    return entry.touches.exclude(effect=Touch.Effect.REFERRED).exists()


def play(world, who, call):
    """The entry that a call makes, if it makes one."""
    reply = world.send(who, call)
    assert reply.status < 400, f"{call}: {reply.text}"
    return rows_of(Entry, world.scene.campaign).filter(revision__gt=world.scene.undoing.revision).first()


def test_every_action_is_played_by_a_line_of_the_table(world):
    for module in pkgutil.walk_packages(actions.__path__, "campaign.actions."):
        import_module(module.name)
    played = set()
    for call in WRITES:
        with rolled_back():
            if entry := play(world, max(call.allowed), call):
                played.add(entry.action)
    missing = sorted(ACTIONS.keys() - played)
    assert not missing, f"Add a post(…) that plays each of these to tests/guards/table.py: {missing}"


@pytest.mark.parametrize("call", WRITES, ids=str)
def test_an_action_can_be_undone_and_redone(world, call):
    seats, before = world.scene.seats, state()
    # A player's action may take another path than the GM's, as a change of level does.
    for who in {OTHER_PLAYER, PLAYER, GM} & call.allowed:
        with rolled_back():
            entry = play(world, who, call)
            if entry is None or entry.action in (UNDO, REDO):
                continue
            after = state()
            # A roll or a note is recorded though it changes no row.
            assert (after != before) == changes_rows(entry)
            undoer = who if ACTIONS[entry.action].player_may_undo else OWNER
            undoing = journal.undo(seats[undoer].act(), entry.id)
            assert state() == before
            journal.redo(seats[OWNER].act(), undoing.id)
            assert state() == after


def test_any_past_entry_can_be_undone_with_all_that_rests_on_it_and_redone(world):
    gm, before = world.scene.gm, state()
    for entry in Entry.objects.filter(undone_by=None).exclude(action=UNDO):
        with rolled_back():
            undoing = journal.undo(gm.act(), entry.id, seen=world.scene.undoing.revision)
            assert (state() != before) == changes_rows(entry), entry.action
            journal.redo(gm.act(), undoing.id)
            assert state() == before, entry.action
