import pytest

from campaign import limits
from campaign.actions import honor_codes
from campaign.journal import Basis, Clash
from campaign.models import HonorCode
from campaign.queries.honor_codes import Codes
from rules.honor_codes import PRINTED, Event, Reason
from tests.actions.scenes import game_state, not_found, refused, said


def code(game, key):
    return Codes.of(game.cast.gm.look()).get(key)


def start(game, copy_of=""):
    entry = honor_codes.start_code(game.gm(), name="The Lantern Way", copy_of=copy_of)
    return said(entry, "code_written")["key"]


def write(game, key, events=None, **values):
    old = code(game, key)
    values = {"name": old.name, "tenets": old.tenets} | values
    return honor_codes.write_code(game.gm(), key, events=old.events if events is None else events, **values)


def test_a_code_of_the_gms_own_counts_for_its_followers_beside_the_general_events(cast, game):
    key = start(game)
    write(game, key, [Event("", "Light a beacon", 7)], tenets="Keep the light.")
    game.follow(key)
    game.record(code(game, key).events[0].id, "general_09", who=[cast.bren, cast.isaude])
    assert (game.scores, code(game, key).tenets) == ((25, 22), "Keep the light.")


def test_a_changed_amount_holds_from_now_on_and_only_in_this_campaign(game):
    game.record("general_01")
    first, *others = code(game, "general").events
    write(game, "general", [first._replace(points=3), *others])
    game.record("general_01")
    assert (game.posts(), PRINTED["general"].events[0].points) == ([(10, 10), (3, 3)], 10)


@pytest.mark.parametrize(("original", "position"), [("general", 4), ("samurai", 10)])
def test_a_copied_performance_replaces_the_general_one(game, original, position):
    key = start(game, original)
    copy = code(game, key).events[position]
    write(game, key, [copy._replace(points=6, family="")])
    game.follow(key)
    game.record("general_05", copy.id)
    assert game.posts() == [(6, 6)]


def test_moving_to_a_copy_of_ones_code_does_not_reset_its_limits(game):
    game.follow("criminal")
    game.record(Reason("criminal_02", subject="Vell"))
    game.follow(key := start(game, "criminal"))
    game.record(Reason(code(game, key).events[0].id, subject="Vell"))
    assert game.posts() == [(25, 25), (25, 25)]


def test_an_event_that_was_removed_cannot_be_recorded_from_an_old_form(game):
    write(game, "general", code(game, "general").events[1:])
    with refused("has been removed from its code"):
        game.record("general_01")


def test_saving_a_printed_code_unchanged_records_nothing(game):
    assert (write(game, "tribal"), HonorCode.objects.count()) == (None, 0)


def test_two_gms_rewriting_the_same_tenets_are_told(cast, game):
    key = start(game)
    basis = Basis(cast.gm.look().campaign.revision)
    write(game, key, tenets="Keep the light.")
    with refused("Someone else changed this", kind=Clash):
        write(game, key, tenets="Douse the light.", basis=basis)


def test_undoing_a_code_takes_its_followers_back_to_their_old_ones(cast, game):
    game.follow("tribal")
    before = game_state()
    started = honor_codes.start_code(game.gm(), name="The Lantern Way")
    for follower in (cast.bren, cast.dray):
        game.follow(said(started, "code_written")["key"], follower)
    after = game_state()
    with refused("Later entries rest on this one"):
        game.undo(started, seen=0)
    undone = game.undo(started)
    assert game_state() == before
    game.redo(undone)
    assert game_state() == after


def test_codes_have_limits_and_only_a_gm_writes_them(game, monkeypatch):
    with not_found():
        honor_codes.start_code(game.player(), name="Mine")
    with refused("no such code", "copy_of"):
        start(game, "pirate")
    with refused("at most 200 events"):
        write(game, "tribal", [Event("", "Boast", 1)] * 201)
    monkeypatch.setattr(limits, "CODES", len(PRINTED))
    with refused("at most 6 codes", "name"):
        start(game)


def test_two_codes_cannot_share_a_name(game):
    key = start(game)
    with refused("Another code has that name", "name"):
        honor_codes.start_code(game.gm(), name="the lantern WAY")
    with refused("Another code has that name", "name"):
        write(game, key, name=code(game, "samurai").name)
    write(game, key, name="The lantern way")
    assert code(game, key).name == "The lantern way"
