"""Shame and the bought +5, in the checks that they touch (K4, H8, H9)."""

import pytest

from campaign.actions import sessions
from campaign.models import Line
from tests.actions.scenes import step

DIPLOMACY, HONOR, SHAMED = ["Diplomacy", 8], ["honor", 5], ["shamed", -2]


def modifiers(entry):
    lines = Line.objects.filter(entry=entry).order_by("position")
    return [line.data["roll"]["modifiers"] for line in lines if line.data.get("roll")]


def test_a_player_overreaches_and_their_next_gift_fails_by_the_shame(game, table):
    game.adjust(score=2)
    game.buy(3)
    assert (modifiers(table.give(5)), table.bond.points) == ([[DIPLOMACY, SHAMED]], 2)
    game.adjust(1)
    table.advance()
    assert (modifiers(table.give(5)), table.bond.points) == ([[DIPLOMACY]], 3)


def test_spending_the_very_last_point_brings_both_the_bonus_and_the_shame(game, table):
    game.adjust(score=3)
    game.buy(3)
    assert modifiers(table.give(10)) == [[DIPLOMACY, HONOR, SHAMED]]


def test_each_step_of_a_rank_up_takes_only_what_touches_it(game, table):
    game.edit(numbers={"Diplomacy": 8, "Bluff": 6, "Will": 3, "Fortitude": 4})
    game.buy(1)
    game.adjust(-20)
    table.stand_at(0, 2)
    table.write(1, *(step((name, 10)) for name in ("Diplomacy", "Bluff", "Will", "Fortitude", "Charisma")))
    assert modifiers(table.rank_up(*[19] * 5)) == [
        [DIPLOMACY, HONOR, SHAMED],
        [["Bluff", 6], SHAMED],
        [["Will", 3], SHAMED],
        [["Fortitude", 4]],
        [["Charisma", 2], SHAMED],
    ]


@pytest.mark.parametrize("ending", ["end_session", "next_session", "renounce"])
def test_a_gift_that_is_rated_after_the_bonus_ended_goes_without(game, table, ending):
    game.buy(1)
    table.send()
    getattr(game, ending)()
    assert modifiers(table.rate(10)) == [[DIPLOMACY]]


def test_the_bonus_outlasts_a_milestone_a_new_day_and_a_renumbering(game, table):
    game.buy(1)
    table.advance()
    game.wait(3)
    sessions.label_session(game.gm(), label=40)
    assert modifiers(table.give(10)) == [[DIPLOMACY, HONOR]]


def test_a_session_ended_by_mistake_gets_its_bonus_back(game, table):
    game.buy(1)
    game.undo(game.end_session())
    assert modifiers(table.give(10)) == [[DIPLOMACY, HONOR]]


def test_with_honor_switched_off_neither_counts(cast, game, table):
    game.buy(1)
    game.adjust(-20)
    cast.house_rule(uses_honor=False)
    assert modifiers(table.give(10)) == [[DIPLOMACY]]
