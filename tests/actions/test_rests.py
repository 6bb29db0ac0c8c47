import pytest

from campaign.actions import rests
from campaign.models import ShortRest
from campaign.queries import rests as queries
from rules.refusals import MissingNumbers
from tests.actions.scenes import fresh, game_state, not_found, read_by, refused, said, told


def ask(game):
    return rests.ask_for_rest(game.player(), game.cast.bren.id)


@pytest.mark.parametrize(("current_hp", "temporary_hp"), [(10, 9), (-3, 9), (26, 4), (30, 0)])
def test_a_rest_gives_a_quarter_of_the_maximum_plus_bab_up_to_the_maximum(game, current_hp, temporary_hp):
    game.call_rest()
    game.finish_rest(current_hp=current_hp)
    assert (game.rest.state, game.rest.temporary_hp) == ("rested", temporary_hp)


def test_a_multiclass_caster_has_one_budget_from_their_best_ability(cast, game):
    game.call_rest()
    casting = {"casts_with": ["Wisdom", "Charisma"], "slots": {2: 1, 1: 2, 3: 0}, "prepared": "Bless"}
    with refused("Wisdom", kind=MissingNumbers):
        game.finish_rest(**casting)
    with refused("That is 4 spell levels, and this rest gives back 3.", "slots"):
        game.finish_rest({"Wisdom": 17}, **casting)
    line = said(game.finish_rest({"Wisdom": 18}, **casting), "rested")
    assert (line["slots"], line["text"]) == ([[1, 2], [2, 1]], "Bless")
    bren = fresh(cast.bren)
    assert (bren.max_hp, bren.bab, bren.numbers["Wisdom"]) == (30, 2, 18)


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ({"current_hp": 31}, "above the maximum of 30"),
        ({"slots": {1: 1}}, "gives back no spell levels"),
        ({"casts_with": ["Charisma"], "slots": {1: -7, 9: 1}}, "levels 1 to 9"),
        ({"casts_with": ["Charisma"], "slots": {0: 4}}, "levels 1 to 9"),
    ],
)
def test_figures_that_cannot_be_are_refused(game, condition, words):
    game.call_rest()
    with refused(words):
        game.finish_rest(**condition)


def test_a_player_asks_and_rests_once_the_gm_calls_it(cast, game):
    ask(game)
    with refused("asked already"):
        ask(game)
    with refused("Bren is not resting now."):
        game.finish_rest()
    game.call_rest(cast.bren, cast.isaude)
    with refused("Bren is resting already."):
        ask(game)
    game.finish_rest()
    assert [each.state for each in queries.under_way(cast.gm.look())] == ["rested", "resting"]
    assert [line.kind for line in read_by(cast.isaude_player)] == ["rest_called"]


def test_a_request_that_is_declined_or_withdrawn_leaves_the_days_rest(cast, game):
    for act, how in ((game.gm, "declined"), (game.player, "withdrawn")):
        ask(game)
        assert said(rests.drop_rest(act(), cast.bren.id), "rest_ended") == {"how": how}
    game.call_rest()
    with refused("already been answered"):
        rests.drop_rest(game.player(), cast.bren.id)


def test_there_is_one_rest_a_day_whatever_the_session(cast, game):
    game.take_rest()
    game.next_session()
    for move in (lambda: ask(game), game.finish_rest, lambda: game.call_rest(cast.isaude, cast.bren)):
        with refused("Bren has had today’s short rest. Again tomorrow."):
            move()
    assert said(game.wait(), "rest_over") == {"temporary_hp": 9}
    game.take_rest()


def test_an_ambush_spoils_the_rest_for_all_in_it_and_leaves_them_the_days_rest(cast, game):
    call = game.call_rest(cast.bren, cast.isaude).revision
    game.finish_rest()
    assert told(rests.interrupt_rest(game.gm(), call=call)) == ["rest_ended"] * 2
    assert not ShortRest.objects.exists()
    game.take_rest()
    with refused("That rest is over."):
        rests.interrupt_rest(game.gm(), call=call)


def test_a_long_rest_takes_the_temporary_hit_points_but_gives_no_second_rest_that_day(cast, game):
    game.call_rest(cast.bren, cast.isaude)
    game.finish_rest()
    assert told(rests.take_long_rest(game.gm())) == ["rest_over", "rest_ended"]
    assert rests.take_long_rest(game.gm()) is None
    with refused("has had today’s short rest"):
        game.call_rest()
    game.call_rest(cast.isaude)


def test_the_gm_allows_one_more_rest(game):
    with refused("Bren still has today’s short rest."):
        game.allow_rest()
    game.take_rest()
    game.allow_rest()
    game.take_rest()
    with refused("has had today’s short rest"):
        game.call_rest()


def test_undoing_a_waiver_takes_along_the_rest_that_it_allowed(game):
    game.take_rest()
    before = game_state()
    waiver = game.allow_rest()
    game.take_rest()
    after = game_state()
    with refused("Later entries rest on this one"):
        game.undo(waiver, seen=0)
    undone = game.undo(waiver)
    assert game_state() == before
    game.redo(undone)
    assert game_state() == after


def test_an_interruption_cannot_be_undone_into_a_second_rest(game):
    interrupted = rests.interrupt_rest(game.gm(), call=game.call_rest().revision)
    game.take_rest()
    with refused("clashes with something that has happened since"):
        game.undo(interrupted)


def test_only_the_gm_calls_a_rest_and_for_somebody(cast, game):
    with refused("Choose who rests.", "pc_ids"):
        rests.call_rest(game.gm(), pc_ids=[])
    with not_found():
        rests.call_rest(game.player(), pc_ids=[cast.bren.id])
    with not_found():
        rests.ask_for_rest(game.player(), cast.isaude.id)


def test_with_rests_switched_off_they_vanish_and_a_new_day_still_ends_the_last(cast, game):
    game.take_rest()
    cast.house_rule(uses_rests=False)
    for move in (lambda: ask(game), game.call_rest, game.allow_rest, lambda: rests.take_long_rest(game.gm())):
        with not_found():
            move()
    game.wait()
    assert [line.kind for line in read_by(cast.bren_player)] == ["date"]
    assert ShortRest.objects.get().state == "over"
