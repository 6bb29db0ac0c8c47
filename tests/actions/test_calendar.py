import pytest

from campaign import limits
from campaign.actions import calendar
from campaign.actions.honor_events import forget_deed
from campaign.journal import Basis
from campaign.queries.calendar import due
from rules.calendar import Calendar, Date, Month
from tests.actions.honor_scenes import UNSEEN, in_days
from tests.actions.scenes import game_state, not_found, refused, said

TWO_MOONS = Calendar((Month("Wax", 10), Month("Wane", 10)), Date(4712, 2, 9))


def test_the_date_moves_to_any_later_day(game):
    assert said(game.wait(31), "date") == {"date": "1 Sleet, year 1", "days": 31}
    with not_found():
        calendar.move_date(game.player(), from_day=31, to_day=32)


@pytest.mark.parametrize(
    ("from_day", "to_day", "words"),
    [(0, 9, "already moved on"), (5, 5, "after today"), (5, 2, "undo"), (5, limits.DAYS + 1, "at most")],
)
def test_the_date_never_goes_back_or_moves_from_a_stale_page(game, from_day, to_day, words):
    game.wait(5)
    with refused(words):
        calendar.move_date(game.gm(), from_day=from_day, to_day=to_day)


def test_a_jump_of_90_days_equals_90_single_days_and_its_preview(cast, game):
    game.follow("general", institution="The Watch")
    for points, days in ((95, 60), (-40, 3), (10, 90), (-7, 60), (5, 91)):
        game.record(who=[cast.bren], points=points, text="News", news=in_days(days))
    game.record("general_14", news=UNSEEN)
    game.call_rest(cast.bren, cast.isaude)
    game.finish_rest()
    preview = [(each.day, each.kind) for each in due(cast.gm.look(), 90)]
    assert preview == [(1, "rest"), (1, "rest"), (3, "news"), (60, "news"), (60, "news"), (90, "news")]
    before = game_state()

    jump = game.wait(90)
    jumped = game_state()
    assert game.posts() == [(-40, -17), (95, 95), (-7, -7), (10, 10)]
    game.undo(jump)
    assert game_state() == before

    for day in range(90):
        calendar.move_date(game.gm(), from_day=day, to_day=day + 1)
    assert game_state() == jumped


def test_a_new_calendar_renames_the_days_and_moves_no_deadline(game):
    game.record("general_01", news=in_days(3))
    calendar.set_calendar(game.gm(), calendar=TWO_MOONS)
    assert (said(game.wait(2), "date")["date"], game.score) == ("1 Wax, 4713", 17)
    game.wait()
    assert game.score == 27


def test_two_edits_that_would_merge_into_no_calendar_are_refused(cast, game):
    basis = Basis(cast.gm.look().campaign.revision)
    calendar.set_calendar(game.gm(), calendar=Calendar(TWO_MOONS.months))
    with refused("There are 2 months"):
        calendar.set_calendar(game.gm(), calendar=Calendar(start=Date(1, 12, 1)), basis=basis)
    with refused("at most 40 months"):
        calendar.set_calendar(game.gm(), calendar=Calendar((Month("Blink", 1),) * 41))


def test_news_that_was_brought_back_after_its_day_lands_at_the_next_move(game):
    forgotten = forget_deed(game.gm(), game.record("general_01", news=in_days(2)).revision)
    game.wait(5)
    game.undo(forgotten)
    game.wait()
    assert (game.score, game.day) == (27, 6)


def test_undoing_a_move_leaves_what_was_done_on_that_day_standing(game):
    moved = game.wait(4)
    game.record("general_01")
    game.record("general_06", news=in_days(1))
    game.undo(moved, seen=0)
    assert (game.day, game.score) == (0, 27)
    game.wait(5)
    assert game.score == 28
