from campaign.actions import deeds, fates
from campaign.models import Request
from tests.actions.scenes import not_found, read_by, refused, said


def claim(cast, text="I held the gate."):
    return deeds.claim_deed(cast.bren_player.act(), cast.bren.id, cast.dray.id, text=text)


def test_a_claimed_deed_is_worth_what_the_gm_says(cast, table):
    claim(cast)
    assert table.bond.points == 2
    entry = table.on_request(deeds.answer_deed, cast.gm.act(), points=2, reply="I won’t forget it.")
    assert said(entry, "deed") == {"text": "I held the gate.", "gained": 2, "asked": 2}
    assert (table.bond.points, read_by(cast.bren_player)[0].reply) == (4, "I won’t forget it.")


def test_a_claim_can_be_answered_with_no_points(cast, table):
    claim(cast)
    table.on_request(deeds.answer_deed, cast.gm.act(), points=0)
    assert (table.bond.points, Request.objects.get().status) == (2, "answered")


def test_deeds_use_no_try(cast, table):
    claim(cast)
    claim(cast, "And I found his dog.")
    table.send()
    assert Request.objects.filter(status="waiting").count() == 3


def test_one_deed_by_two_pcs_pleases_one_npc_and_offends_another(cast):
    party, points = [cast.bren, cast.isaude], {cast.dray.id: 2, cast.maelis.id: -1}
    deeds.record_deed(cast.gm.act(), pc_ids=[pc.id for pc in [*party, cast.bren]], points=points)
    totals = [cast.pair(pc, npc).bond.points for pc in party for npc in (cast.dray, cast.maelis)]
    assert totals == [4, 1, 4, 1]


def test_an_outrage_stops_at_no_points_and_costs_no_rank(table):
    table.stand_at(3, 10)
    assert said(table.deed(-25), "deed") == {"text": "", "gained": -10, "asked": -25}
    assert (table.bond.rank, table.bond.points) == (3, 0)


def test_a_deed_for_a_stranger_counts_without_giving_them_away(cast):
    deeds.record_deed(cast.gm.act(), pc_ids=[cast.bren.id], points={cast.hesk.id: 1})
    assert (cast.pair(cast.bren, cast.hesk).bond.points, read_by(cast.bren_player)) == (3, [])


def test_a_deed_needs_a_doer_and_an_npc(cast):
    with refused("Choose who did it", "pc_ids"):
        deeds.record_deed(cast.gm.act(), pc_ids=[], points={cast.dray.id: 1})
    with refused("at least one NPC", "points"):
        deeds.record_deed(cast.gm.act(), pc_ids=[cast.bren.id], points={})


def test_one_frozen_bond_refuses_the_whole_deed(cast):
    fates.set_fate(cast.gm.act(), cast.maelis.id, fate="departed")
    with refused("Maelis Orn has departed"):
        deeds.record_deed(cast.gm.act(), pc_ids=[cast.bren.id], points={cast.dray.id: 1, cast.maelis.id: 1})


def test_a_player_cannot_award_points(cast):
    with not_found():
        deeds.record_deed(cast.bren_player.act(), pc_ids=[cast.bren.id], points={cast.dray.id: 9})
