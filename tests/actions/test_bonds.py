import pytest

from campaign.actions import bonds, npcs
from campaign.journal import Basis, Clash
from tests.actions.scenes import not_found, read_by, refused, said


def correct(table, **values):
    values = {"rank": 0, "points": 2, "failures": 0, "passed": 0, "reason": "From my notes"} | values
    return bonds.correct_bond(table.cast.gm.act(), *table.ids, **values)


def label(cast):
    pair = cast.pair(cast.bren, cast.dray)
    return pair.label, pair.label_agreed


def test_the_gm_sets_affinity_and_the_player_is_told(cast, table):
    bonds.set_terms(cast.gm.act(), *table.ids, affinity=2)
    assert [line.data for line in read_by(cast.bren_player)] == [{"affinity": "Good"}]
    with refused("not a valid choice", "affinity"):
        bonds.set_terms(cast.gm.act(), *table.ids, affinity=3)
    with not_found():
        bonds.set_terms(cast.bren_player.act(), *table.ids, affinity=5)


def test_setting_affinity_does_not_fix_where_a_reserved_npc_starts(cast, table):
    bonds.set_terms(cast.gm.act(), *table.ids, affinity=2)
    npcs.edit_npc(cast.gm.act(), cast.dray.id, track="reserved")
    assert table.bond.points == 0


def test_one_pc_can_know_an_npc_whom_the_party_has_not_met(cast):
    bonds.set_terms(cast.gm.act(), cast.bren.id, cast.hesk.id, met=True)
    bonds.set_label(cast.bren_player.act(), cast.bren.id, cast.hesk.id, text="old debts")
    assert cast.pair(cast.bren, cast.hesk).label == "old debts"
    with not_found():
        bonds.set_label(cast.isaude_player.act(), cast.isaude.id, cast.hesk.id, text="rivalry")


def test_one_pc_can_miss_an_npc_whom_the_party_has_met(cast, table):
    bonds.set_terms(cast.gm.act(), *table.ids, met=False)
    with not_found():
        table.send()


def test_an_npc_away_from_the_party_can_be_available_to_one_pc(cast, table):
    npcs.edit_npc(cast.gm.act(), cast.dray.id, available=False)
    bonds.set_terms(cast.gm.act(), *table.ids, available=True)
    table.give(4)
    assert (table.bond.points, cast.pair(cast.isaude, cast.dray).is_available) == (3, False)


def test_a_correction_shows_the_player_what_changed_and_why(cast, table):
    entry = correct(table, rank=3, points=13, failures=1, passed=2)
    assert said(entry, "corrected") == {
        "changes": [["rank", 0, 3], ["points", 2, 13], ["failed tries", 0, 1], ["steps passed", 0, 2]],
        "text": "From my notes",
    }
    assert (table.bond.rank, table.bond.surplus, table.xp()) == (3, 1, 0)
    assert [line.kind for line in read_by(cast.bren_player)] == ["corrected"]


@pytest.mark.parametrize(
    ("values", "words", "field"),
    [
        ({"rank": 11}, "A rank runs from 0 to 10", "rank"),
        ({"failures": -1}, "from 0 to 999", "failures"),
        ({"passed": 12}, "has no step 13", "passed"),
        ({"points": 3, "reason": ""}, "Give a reason", "reason"),
        ({}, "Change at least one value", ""),
    ],
)
def test_a_senseless_correction_is_refused(table, values, words, field):
    with refused(words, field):
        correct(table, **values)


def test_a_correction_typed_before_a_roll_does_not_wipe_the_roll_out(table):
    opened = Basis(table.deed(1).revision)
    table.give(9)
    with refused("Someone else changed this", kind=Clash) as clash:
        correct(table, points=4, basis=opened)
    assert clash.value.theirs == {"rank": 0, "points": 5}
    correct(table, points=4, basis=Basis(opened.seen, accepted=clash.value.revision))
    assert table.bond.points == 4


def test_the_gms_label_is_a_proposal_until_the_player_agrees(cast, table):
    bonds.set_label(cast.gm.act(), *table.ids, text="romance")
    assert label(cast) == ("romance", False)
    bonds.set_label(cast.bren_player.act(), *table.ids, text="romance")
    assert label(cast) == ("romance", True)
    bonds.set_label(cast.gm.act(), *table.ids, text="rivalry")
    assert label(cast) == ("rivalry", False)


def test_the_gm_can_vouch_for_a_label_and_the_player_can_always_drop_it(cast, table):
    cast.house_rule(party_sees_ranks=True)
    bonds.set_label(cast.gm.act(), *table.ids, text="romance", agreed=True)
    assert (label(cast), read_by(cast.isaude_player)) == (("romance", True), [])
    bonds.set_label(cast.bren_player.act(), *table.ids, text="")
    assert label(cast) == ("", False)


def test_correcting_only_the_rank_starts_that_rank_afresh(cast, table):
    table.stand_at(0, 4, failures=1)

    bonds.correct_bond(cast.gm.act(), *table.ids, rank=4, reason="From my notes.")

    assert (table.bond.rank, table.bond.points, table.bond.failures) == (4, 12, 0)


def test_a_step_that_the_rank_does_not_have_cannot_be_reached(cast, table):
    with refused("Rank 1 of Captain Dray has no step 5", "passed"):
        bonds.correct_bond(
            cast.gm.act(), *table.ids, rank=0, points=2, failures=0, passed=4, reason="A slip."
        )
