from campaign.actions import bonds, fates, journal, xp
from campaign.queries.xp import earnings
from tests.actions.scenes import not_found, read_by
from tests.factories import PCFactory


def correct_to(table, rank, points, *, pay_xp=False):
    values = {"rank": rank, "points": points, "failures": 0, "passed": 0, "reason": "From my notes"}
    return bonds.correct_bond(table.cast.gm.act(), *table.ids, pay_xp=pay_xp, **values)


def test_a_ranks_xp_goes_to_the_pc_who_gained_it(cast, table):
    table.rank_up(20)
    assert (table.xp(), table.xp(cast.isaude)) == (135, 0)


def test_split_xp_rounds_down_and_does_not_say_whose_bond_it_came_from(cast, table):
    cast.house_rule(xp_mode="split")
    table.rank_up(20)
    assert (table.xp(), table.xp(cast.isaude)) == (67, 67)
    assert [(line.kind, line.npc) for line in read_by(cast.isaude_player)] == [("xp", "")]


def test_a_secretly_dead_pc_shares_in_xp_but_the_mourned_and_the_archived_do_not(cast, table):
    cast.house_rule(xp_mode="split")
    mourned, retired = PCFactory.create_batch(2, campaign=cast.campaign)
    fates.set_fate(cast.gm.act(), cast.isaude.id, fate="dead")
    fates.set_fate(cast.gm.act(), mourned.id, fate="dead", announced=True)
    fates.set_archived(cast.gm.act(), retired.id, archived=True)
    table.rank_up(20)
    assert [table.xp(pc) for pc in (cast.bren, cast.isaude, mourned, retired)] == [67, 67, 0, 0]


def test_whoever_earned_split_xp_shares_in_it_even_once_archived(cast, table):
    cast.house_rule(xp_mode="split")
    for pc in (cast.bren, cast.isaude):
        fates.set_archived(cast.gm.act(), pc.id, archived=True)
    correct_to(table, 1, 2, pay_xp=True)
    assert table.xp() == 135


def test_a_campaign_without_xp_pays_none(cast, table):
    cast.house_rule(xp_mode="unused")
    table.rank_up(20)
    assert (table.bond.rank, table.xp()) == (1, 0)


def test_a_rank_taken_away_and_won_again_pays_once_even_under_a_new_setting(cast, table):
    table.rank_up(20)
    correct_to(table, 0, 2)
    cast.house_rule(xp_mode="split")
    table.advance()
    table.rank_up(20)
    assert (table.bond.rank, table.xp(), table.xp(cast.isaude)) == (1, 135, 0)


def test_a_correction_can_pay_for_the_ranks_that_it_adds(table):
    table.rank_up(20)
    correct_to(table, 0, 2)
    correct_to(table, 10, 40, pay_xp=True)
    assert table.xp() == 66_335


def test_xp_that_arrived_after_the_player_looked_is_still_to_be_copied(cast, table):
    table.rank_up(20)
    correct_to(table, 2, 5, pay_xp=True)
    xp.mark_copied(cast.bren_player.act(), cast.bren.id, total=135)
    assert earnings([cast.bren])[cast.bren.id] == (335, 200)
    assert xp.mark_copied(cast.bren_player.act(), cast.bren.id, total=135) is None
    with not_found():
        xp.mark_copied(cast.isaude_player.act(), cast.bren.id, total=99)


def test_correcting_a_rank_down_takes_back_its_xp_which_can_then_be_earned_again(cast, table):
    correct_to(table, 2, 5, pay_xp=True)
    correct_to(table, 3, 9, pay_xp=True)
    correct_to(table, 1, 2, pay_xp=True)
    assert table.xp() == 135
    assert [line.data for line in read_by(cast.bren_player) if line.kind == "xp_taken_back"] == [{"xp": 1000}]
    correct_to(table, 2, 5, pay_xp=True)
    assert table.xp() == 335


def test_what_is_on_the_character_sheet_outlasts_every_correction_and_undo(cast, table):
    def still_to_copy():
        return earnings([cast.bren])[cast.bren.id].uncopied

    correct_to(table, 4, 14, pay_xp=True)
    xp.mark_copied(cast.bren_player.act(), cast.bren.id, total=2_335)
    mistake = correct_to(table, 2, 5, pay_xp=True)
    assert still_to_copy() == -2_000
    assert "take <b>2,000</b> off" in cast.bren_player.client.get(cast.bren_player.url("xp", cast.bren)).text

    xp.mark_copied(cast.bren_player.act(), cast.bren.id, total=335)
    assert still_to_copy() == 0
    journal.undo(cast.gm.act(), mistake.id)
    assert still_to_copy() == 2_000


def test_split_xp_is_taken_back_from_everyone_without_saying_whose_bond_it_was(cast, table):
    cast.house_rule(xp_mode="split")
    correct_to(table, 1, 2, pay_xp=True)
    correct_to(table, 0, 2, pay_xp=True)
    assert (table.xp(), table.xp(cast.isaude)) == (0, 0)
    assert [(line.kind, line.npc) for line in read_by(cast.isaude_player)] == [
        ("xp_taken_back", ""),
        ("xp", ""),
    ]
