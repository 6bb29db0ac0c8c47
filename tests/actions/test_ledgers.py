"""Honor follows the sheet, and a corrected typo leaves it as if the number had always been right."""

import pytest

from campaign.actions import levels, pcs
from campaign.actions.ledgers import Reading
from campaign.models import PC, SheetChange
from tests.actions.scenes import fresh, refused, said, told


@pytest.mark.parametrize(("charisma", "score"), [(13, 18), (99, 100)])
def test_a_new_pc_starts_at_charisma_plus_level(game, charisma, score):
    pcs.add_pc(game.gm(), name="Odo", level=5, charisma=charisma)
    assert game.ledger(PC.objects.get(name="Odo")).score == score


def test_a_level_and_a_point_of_charisma_each_post_themselves(cast, game, table):
    entry = table.level_up(cast.bren, cast.isaude, charisma={cast.bren.id: 15})
    labels = entry.lines.filter(kind="honor").order_by("position").values_list("data__label", flat=True)
    assert (game.scores, list(labels)) == ((19, 22), ["Charisma 14 → 15", "Level 3 → 4", "Level 3 → 4"])


def test_a_level_lifts_shame(game, table):
    game.adjust(-30)
    assert said(table.level_up(), "shame") == {"shamed": False}
    assert game.posts() == [(-30, -17), (1, 1)]


def test_a_typo_that_met_no_limit_is_put_right_without_a_question(game):
    game.edit(charisma=41)
    game.adjust(5)
    game.edit(charisma=14)
    assert game.score == 22


@pytest.mark.parametrize(("reading", "score"), [(Reading.MISTAKE, 87), (Reading.PLAY, 73)])
def test_a_typo_that_pushed_honor_to_100_makes_troth_ask_why_it_changes(game, reading, score):
    game.edit(charisma=41)
    game.adjust(70)
    with refused("Honor becomes 87 if this fixes a mistake, and 73 if it happened in play.", "reading"):
        game.edit(charisma=14)
    game.edit(charisma=14, reading=reading)
    assert game.score == score


def test_shame_that_only_a_typo_caused_ends_with_its_correction(game):
    game.edit(charisma=4, reading=Reading.MISTAKE)
    game.adjust(-10)
    entry = game.edit(charisma=14, reading=Reading.MISTAKE)
    assert (game.score, told(entry)) == (7, ["sheet_edited", "honor", "shame"])
    assert said(entry, "honor")["label"] == "Corrected: Charisma 4 → 14"


def test_a_correction_does_not_lift_shame_that_was_earned_either_way(game):
    game.adjust(-30)
    game.edit(charisma=16, level=4, reading=Reading.MISTAKE)
    assert (game.score, game.sheet.shamed) == (0, True)


def test_a_level_given_by_mistake_at_100_takes_nothing_away(game, table):
    game.adjust(90)
    table.level_up()
    game.edit(level=3, reading=Reading.MISTAKE)
    assert game.score == 100


def test_a_score_that_the_gm_set_outright_survives_an_older_typo(game):
    game.adjust(score=60)
    game.edit(charisma=16, reading=Reading.MISTAKE)
    assert game.score == 60


def test_a_players_new_charisma_moves_honor_only_once_the_gm_agrees(cast, game):
    game.adjust(-30)
    pcs.edit_sheet(game.player(), cast.bren.id, charisma=16)
    answer = {"version": SheetChange.objects.get().version, "approve": True}
    with refused("Say why it changed", "reading"):
        levels.answer_sheet_change(game.gm(), cast.bren.id, **answer)
    assert game.score == 0
    levels.answer_sheet_change(game.gm(), cast.bren.id, reading=Reading.PLAY, **answer)
    assert game.score == 2


def test_the_ledger_keeps_up_unasked_while_honor_is_switched_off(cast, game, table):
    game.adjust(-30)
    cast.house_rule(uses_honor=False)
    game.edit(charisma=16)
    table.level_up()
    assert game.score == 1


def test_undoing_a_renunciation_never_leaves_honor_a_level_behind(cast, game, table):
    renounced = game.renounce()
    table.level_up()
    assert game.score == 0
    with refused("Later entries rest on this one"):
        game.undo(renounced, seen=0)
    game.undo(renounced)
    assert (fresh(cast.bren).level, game.score) == (3, 17)
