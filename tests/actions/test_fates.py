import pytest

from campaign.actions import fates, journal, pcs, requests
from campaign.models import Pick, Request, SheetChange
from campaign.queries.fates import loose_ends
from tests.actions.scenes import fresh, not_found, read_by, refused


def befall(cast, character, fate, *, announced=False):
    return fates.set_fate(cast.gm.act(), character.id, fate=fate, announced=announced)


@pytest.mark.parametrize(
    ("fate", "words"), [("dead", "is dead"), ("departed", "has departed"), ("hostile", "is hostile")]
)
def test_an_announced_fate_freezes_the_bond(cast, table, fate, words):
    table.level_up()
    befall(cast, cast.dray, fate, announced=True)
    for move in (table.send, table.ask, lambda: table.spend(cast.dray), lambda: table.deed(1)):
        with refused(f"Captain Dray {words}, so this bond is frozen"):
            move()
    assert read_by(cast.isaude_player)[0].data == {"fate": fate}


def test_a_dead_pcs_bonds_are_frozen_too(cast, table):
    befall(cast, cast.bren, "dead", announced=True)
    with refused("Bren is dead"):
        table.send()


def test_while_a_death_is_secret_the_player_can_still_ask_and_the_gm_cannot_answer(cast, table):
    befall(cast, cast.dray, "dead")
    table.send()
    assert [line.kind for line in read_by(cast.bren_player)] == ["request_sent"]
    with refused("Captain Dray is dead"):
        table.rate(20)


def test_a_secret_fate_that_is_lifted_leaves_no_trace_and_play_goes_on(cast, table):
    befall(cast, cast.dray, "hostile")
    table.send()
    befall(cast, cast.dray, "")
    table.rate(4)
    assert table.bond.points == 3
    assert [line.kind for line in read_by(cast.bren_player)] == ["gift", "request_sent"]


def test_a_secret_fate_takes_the_dice_back_without_saying_why(cast, table):
    table.rank_up(hand_over=True)
    befall(cast, cast.dray, "dead")
    assert table.request.status == "waiting"
    assert [line.kind for line in read_by(cast.bren_player)] == ["dice_taken_back", "dice_handed"]


def test_dice_that_an_undo_hands_back_cannot_move_a_secretly_frozen_bond(cast, table):
    table.rank_up(hand_over=True)
    fumbled = table.roll(1)
    befall(cast, cast.dray, "dead")
    journal.undo(cast.gm.act(), fumbled.id)
    with refused("waits for the GM") as refusal:
        table.roll(20)
    assert "dead" not in refusal.value.message


def test_a_gift_sent_back_is_not_sent_again_to_the_dead(cast, table):
    table.send()
    table.on_request(requests.send_back, cast.gm.act(), note="Say more.")
    befall(cast, cast.dray, "dead", announced=True)
    with refused("Captain Dray is dead"):
        table.on_request(requests.edit_request, cast.bren_player.act(), text="Lilies", check="Diplomacy")


def test_a_pick_spent_on_the_secretly_dead_comes_back_with_the_news(cast, table):
    table.level_up()
    befall(cast, cast.dray, "dead")
    table.spend(cast.dray)
    assert (table.bond.points, table.unspent()) == (4, [4])
    befall(cast, cast.dray, "dead", announced=True)
    assert (table.bond.points, table.unspent()) == (2, [4, 4])


def test_that_pick_also_comes_back_if_the_npc_is_archived_unannounced(cast, table):
    table.level_up()
    befall(cast, cast.dray, "dead")
    table.spend(cast.dray)
    fates.set_archived(cast.gm.act(), cast.dray.id, archived=True)
    assert (table.bond.points, table.unspent()) == (2, [4, 4])


def test_that_pick_stands_once_neither_of_the_pair_has_a_fate(cast, table):
    table.level_up()
    befall(cast, cast.dray, "departed")
    befall(cast, cast.bren, "dead")
    table.spend(cast.dray)
    befall(cast, cast.bren, "")
    assert Pick.objects.get(npc=cast.dray).in_vain is True
    befall(cast, cast.dray, "")
    befall(cast, cast.dray, "dead", announced=True)
    assert (table.bond.points, table.unspent()) == (4, [4])


def test_that_pick_stands_if_the_secret_was_a_slip_that_the_gm_undid(cast, table):
    table.level_up()
    slip = befall(cast, cast.dray, "dead")
    table.spend(cast.dray)
    journal.undo(cast.gm.act(), slip.id)
    befall(cast, cast.dray, "departed", announced=True)
    assert (table.bond.points, table.unspent()) == (4, [4])


def test_the_gm_is_shown_the_loose_ends_and_closes_the_requests(cast, table):
    table.write(1, reveal="He cannot swim.")
    table.write(5, reveal="He sank the Petrel.")
    table.rank_up(20)
    table.send(die=12)
    befall(cast, cast.dray, "dead")
    ends = loose_ends(cast.gm.look(), fresh(cast.dray))
    assert (ends.requests, [pair.rank for pair in ends.bonds], ends.untold_ranks) == (
        [table.request],
        [1],
        [5],
    )
    fates.withdraw_requests_of(cast.gm.act(), cast.dray.id)
    assert Request.objects.get(kind="gift").status == "withdrawn"


def test_archiving_withdraws_what_was_waiting_and_restoring_keeps_the_bond(cast, table):
    table.rank_up(20)
    table.send()
    pcs.edit_sheet(cast.bren_player.act(), cast.bren.id, level=4, charisma=14)
    fates.set_archived(cast.gm.act(), cast.bren.id, archived=True)
    assert (Request.objects.get(kind="gift").status, SheetChange.objects.count()) == ("withdrawn", 0)
    with not_found():
        table.send()
    fates.set_archived(cast.gm.act(), cast.bren.id, archived=False)
    table.send()
    assert (table.bond.rank, table.request.milestone) == (1, 1)


def test_only_a_gm_sets_a_fate_and_only_a_known_one(cast):
    with not_found():
        fates.set_fate(cast.bren_player.act(), cast.dray.id, fate="dead")
    with refused("not a valid choice", "fate"):
        befall(cast, cast.dray, "sleepy")
