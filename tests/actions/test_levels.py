import pytest

from campaign.actions import bonds, levels, pcs
from campaign.models import SheetChange
from tests.actions.scenes import fresh, not_found, refused, said


def ask_for(cast, **values):
    return pcs.edit_sheet(cast.bren_player.act(), cast.bren.id, **values)


def answer(cast, *, approve, version=None):
    version = version or SheetChange.objects.get().version
    return levels.answer_sheet_change(cast.gm.act(), cast.bren.id, version=version, approve=approve)


def test_the_party_levels_up_with_a_pick_for_each_point_of_charisma_bonus(cast, table):
    table.level_up(cast.bren, cast.isaude)
    assert (fresh(cast.bren).level, table.unspent(), table.unspent(cast.isaude)) == (4, [4, 4], [4] * 4)


def test_charisma_raised_with_the_level_counts_for_its_picks(cast, table):
    table.level_up(charisma={cast.bren.id: 16})
    assert (fresh(cast.bren).charisma, table.unspent()) == (16, [4, 4, 4])


@pytest.mark.parametrize(("least", "picks"), [(0, []), (1, [4])])
def test_a_charmless_pc_gets_a_pick_only_by_house_rule(cast, table, least, picks):
    cast.house_rule(least_picks=least)
    table.level_up(charisma={cast.bren.id: 7})
    assert table.unspent() == picks


def test_two_gms_who_both_level_the_party_raise_it_once(cast, table):
    table.level_up()
    with refused("Bren is already level 4"):
        levels.level_up(cast.gm.act(), from_levels={cast.isaude.id: 3, cast.bren.id: 3})


def test_a_level_up_needs_a_gm_a_pc_and_a_level_to_reach(cast, table):
    with not_found():
        levels.level_up(cast.bren_player.act(), from_levels={cast.bren.id: 3})
    with refused("Choose who", "pc_ids"):
        levels.level_up(cast.gm.act(), from_levels={})
    pcs.edit_sheet(cast.gm.act(), cast.bren.id, level=20)
    with refused("the highest"):
        table.level_up()


def test_picks_keep_until_spent_and_give_two_points_each(cast, table):
    table.level_up()
    table.advance()
    table.spend(cast.dray, cast.maelis)
    assert (table.bond.points, cast.pair(cast.bren, cast.maelis).bond.points, table.unspent()) == (4, 4, [])
    with refused("with 0 to spend", "npc_ids"):
        table.spend(cast.dray)


def test_one_levels_picks_go_to_different_npcs(cast, table):
    table.level_up()
    with refused("has had this level’s pick", "npc_ids"):
        table.spend(cast.dray, cast.dray)
    table.spend(cast.dray)
    with refused("has had this level’s pick", "npc_ids"):
        table.spend(cast.dray)
    table.level_up()
    table.spend(cast.dray)
    assert (table.bond.points, table.unspent()) == (6, [4, 5])


def test_picks_stack_by_house_rule(cast, table):
    cast.house_rule(picks_stack=True)
    table.level_up()
    table.spend(cast.dray, cast.dray)
    assert (table.bond.points, table.unspent()) == (6, [])


def test_picks_left_from_two_levels_go_where_each_is_allowed(cast, table):
    table.level_up()
    table.spend(cast.maelis)
    table.level_up(charisma={cast.bren.id: 12})
    table.spend(cast.dray, cast.maelis)
    assert (table.bond.points, cast.pair(cast.bren, cast.maelis).bond.points, table.unspent()) == (4, 6, [])


def test_a_pick_needs_an_npc_who_is_known_and_available(cast, table):
    table.level_up()
    bonds.set_terms(cast.gm.act(), cast.bren.id, cast.maelis.id, available=False)
    with refused("Maelis Orn is not available", "npc_ids"):
        table.spend(cast.dray, cast.maelis)
    with refused("Choose at least one", "npc_ids"):
        table.spend()
    with not_found():
        table.spend(cast.hesk)


def test_a_level_lost_and_won_back_gives_no_second_picks(cast, table):
    table.level_up()
    pcs.edit_sheet(cast.gm.act(), cast.bren.id, level=3)
    assert said(table.level_up(), "level_gained") == {"level": 4, "picks": 0}
    assert table.unspent() == [4, 4]


def test_the_gm_corrects_the_picks_in_hand_with_a_reason(cast, table):
    levels.correct_picks(cast.gm.act(), cast.bren.id, unspent=3, reason="Owed from before")
    entry = levels.correct_picks(cast.gm.act(), cast.bren.id, unspent=1, reason="Miscounted")
    assert said(entry, "corrected") == {"changes": [["unspent picks", 3, 1]], "text": "Miscounted"}
    assert table.unspent() == [3]
    with refused("Give a reason", "reason"):
        levels.correct_picks(cast.gm.act(), cast.bren.id, unspent=5, reason="")


def test_an_approved_jump_of_two_levels_gives_the_picks_of_both(cast, table):
    ask_for(cast, level=5, charisma=12)
    answer(cast, approve=True)
    assert (fresh(cast.bren).level, fresh(cast.bren).charisma, table.unspent()) == (5, 12, [4, 5])


def test_a_declined_change_leaves_the_sheet_alone(cast, table):
    ask_for(cast, level=5, charisma=20)
    answer(cast, approve=False)
    assert (fresh(cast.bren).level, fresh(cast.bren).charisma, SheetChange.objects.count()) == (3, 14, 0)


def test_the_gm_approves_only_the_change_that_they_saw(cast):
    seen = ask_for(cast, level=4, charisma=14).revision
    ask_for(cast, level=9, charisma=14)
    with refused("has changed since you saw it"):
        answer(cast, approve=True, version=seen)


def test_a_party_level_up_settles_a_players_request_for_that_level(cast, table):
    ask_for(cast, level=4, charisma=14)
    table.level_up()
    assert (SheetChange.objects.count(), table.unspent()) == (0, [4, 4])


def test_approving_an_old_request_takes_away_no_level_gained_since(cast, table):
    ask_for(cast, level=4, charisma=16)
    table.level_up()
    table.level_up()
    answer(cast, approve=True)
    assert (fresh(cast.bren).level, fresh(cast.bren).charisma) == (5, 16)
