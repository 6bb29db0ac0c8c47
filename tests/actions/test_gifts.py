import pytest

from campaign.actions import bonds, gifts, npcs, requests
from campaign.actions.gifts import Rating
from campaign.models import OPEN, Reply, Request, RequestKind
from rules.gifts import Quality
from rules.refusals import MissingNumbers
from tests.actions.scenes import fresh, not_found, read_by, refused, said, told


def test_a_gift_waits_for_the_gm_and_scores_once_it_is_rated(table):
    table.send()
    request = table.request
    assert (request.status, request.milestone, table.bond.points) == ("waiting", 1, 2)

    line = table.rate(4, reply="He sniffs it, and nods.").lines.get()

    assert (fresh(request).status, table.bond.points) == ("answered", 3)
    assert line.data["roll"] == {
        "die": 4,
        "typed": False,
        "instead_of": "",
        "modifiers": [["Diplomacy", 8]],
        "total": 12,
        "passed": True,
    }
    assert line.secret == {"rating": {"dc": 12, "margin": 0, "quality": "Good", "lowered_from": ""}}
    assert Reply.objects.get(line=line).text == "He sniffs it, and nods."


@pytest.mark.parametrize(("die", "points"), [(3, 2), (8, 3), (9, 4)])
def test_a_good_gift_fails_scores_or_scores_double_by_its_margin(table, die, points):
    table.give(die)
    assert table.bond.points == points


def test_a_failed_gift_uses_the_try_until_the_next_milestone(table):
    table.give(1)
    with refused("This milestone’s gift has been tried"):
        table.send()
    with refused("This milestone’s gift has been tried"):
        table.give(20)
    table.advance()
    table.send()
    assert table.request.milestone == 2


def test_each_pair_has_a_try_of_its_own(cast, table):
    table.send()
    gifts.send_gift(cast.bren_player.act(), cast.bren.id, cast.maelis.id, text="Ink", check="Diplomacy")
    gifts.send_gift(cast.isaude_player.act(), cast.isaude.id, cast.dray.id, text="Rum", check="Diplomacy")
    assert Request.objects.filter(milestone=1, status="waiting").count() == 3


def test_repetition_lowers_the_quality_and_then_the_roll(table):
    line = table.give(20, quality=Quality.POOR, repetition=3).lines.get()
    assert line.data["roll"]["modifiers"] == [["Diplomacy", 8], ["repetition", -10]]
    assert line.secret["rating"] == {"dc": 27, "margin": -9, "quality": "Terrible", "lowered_from": "Poor"}


def test_a_clumsy_talker_rolls_charisma_against_a_lower_dc(table):
    table.stand_at(4, 12)
    line = table.give(13, check="bluff", numbers={"Bluff": 6}).lines.get(kind="gift")
    assert (line.data["roll"]["instead_of"], line.data["roll"]["modifiers"]) == ("Bluff", [["Charisma", 2]])
    assert (line.secret["rating"]["dc"], table.bond.points) == (15, 13)


@pytest.mark.parametrize(("counts", "total"), [(False, 10), (True, 15)])
def test_a_gift_takes_no_surplus_or_retry_and_affinity_only_by_house_rule(cast, table, counts, total):
    cast.house_rule(affinity_on_gifts=counts)
    table.stand_at(0, 6, affinity=5, failures=2)
    assert said(table.give(2), "gift")["roll"]["total"] == total


def test_a_situational_modifier_needs_a_reason_and_is_shown_under_it(table):
    with refused("Give the modifier a reason", "reason"):
        table.give(10, modifier=-2)
    roll = said(table.give(10, modifier=-2, reason="muddy boots"), "gift")["roll"]
    assert roll["modifiers"] == [["Diplomacy", 8], ["muddy boots", -2]]


def test_the_players_real_die_is_used_and_recorded_as_typed(table):
    table.send(die=9)
    roll = said(table.rate(), "gift")["roll"]
    assert (roll["die"], roll["typed"], table.bond.points) == (9, True, 4)


def test_the_gm_can_overrule_a_mistyped_die(table):
    table.send(die=19)
    assert said(table.rate(die=1), "gift")["roll"]["die"] == 1


@pytest.mark.parametrize("die", [0, 21])
def test_a_face_that_no_d20_has_is_refused(table, die):
    with refused("A d20 shows 1 to 20", "die"):
        table.send(die=die)
    with refused("A d20 shows 1 to 20", "die"):
        table.give(die=die)


def test_where_players_may_not_type_dice_the_gm_still_may(cast, table):
    cast.house_rule(players_type_dice=False)
    with refused("Troth or the GM rolls the dice", "die"):
        table.send(die=20)
    table.send()
    assert said(table.rate(die=7), "gift")["roll"]["typed"] is True


def test_numbers_not_on_the_sheet_are_asked_for_once_and_kept(cast, table):
    with refused("Craft (scrimshaw) and Intelligence", kind=MissingNumbers):
        table.send(check="craft (Scrimshaw)")
    table.send(check="craft (Scrimshaw)", numbers={"Craft (scrimshaw)": 5, "Intelligence": 12})
    assert fresh(cast.bren).numbers == {"Diplomacy": 8, "Craft (scrimshaw)": 5, "Intelligence": 12}


def test_numbers_sent_with_a_gift_cannot_overwrite_the_sheet(cast, table):
    table.send(numbers={"diplomacy": 30, "Charisma": 30})
    assert fresh(cast.bren).sheet.numbers == {"Diplomacy": 8, "Charisma": 14}


@pytest.mark.parametrize(
    ("check", "words"), [("Will", "not a save"), ("Juggling", "is not a skill"), ("Perform", "which kind")]
)
def test_a_gift_names_a_skill(table, check, words):
    with refused(words, "check"):
        table.send(check=check)


@pytest.mark.parametrize(
    ("values", "words"), [({"available": False}, "is not available"), ({"track": "none"}, "no bond track")]
)
def test_an_npc_out_of_reach_takes_no_gift(cast, table, values, words):
    npcs.edit_npc(cast.gm.act(), cast.dray.id, **values)
    with refused(words):
        table.send()


def test_a_bond_at_the_top_rank_takes_no_gift(table):
    table.stand_at(10, 40)
    with refused("highest rank"):
        table.send()


def test_a_stranger_is_unknown_to_the_player_and_out_of_reach_for_the_gm(cast):
    ids = cast.bren.id, cast.hesk.id
    with not_found():
        gifts.send_gift(cast.bren_player.act(), *ids, text="Ink", check="Diplomacy")
    with refused("Bren has not met Hesk"):
        gifts.give_gift(cast.gm.act(9), *ids, check="Diplomacy", rating=Rating(Quality.GOOD))


def test_nobody_gives_for_anothers_pc_or_rates_their_own_gift(cast, table):
    for seat in (cast.isaude_player, cast.spectator):
        with not_found():
            gifts.send_gift(seat.act(), *table.ids, text="Ink", check="Diplomacy")
    table.send()
    with not_found():
        table.on_request(gifts.rate_gift, cast.bren_player.act(20), rating=Rating(Quality.PERFECT))


def test_the_player_reads_the_rating_only_where_the_campaign_shows_dcs(cast, table):
    table.give(4)
    assert "rating" not in read_by(cast.bren_player)[0].data
    cast.house_rule(players_see_dcs=True)
    assert read_by(cast.bren_player)[0].data["rating"]["dc"] == 12
    assert read_by(cast.isaude_player) == []


def test_a_gift_sent_before_the_npc_left_town_is_still_rated(cast, table):
    table.send()
    bonds.set_terms(cast.gm.act(), *table.ids, available=False)
    table.rate(4)
    assert table.bond.points == 3


def test_a_gift_that_makes_the_pair_ready_is_followed_by_the_rank_up(table):
    table.stand_at(1, 4)
    table.send(then_rank_up=True)
    assert told(table.rate(6)) == ["gift", "request_sent"]
    table.answer(6)
    assert (table.bond.rank, table.bond.points) == (2, 5)


def test_a_gift_that_falls_short_keeps_the_rank_up_for_later(table):
    table.stand_at(1, 2)
    table.send(then_rank_up=True)
    assert said(table.rate(6), "not_ready") == {"short": 2}
    table.deed(2)
    table.ask()
    assert (table.request.kind, table.request.milestone) == ("rank_up", 1)


def test_a_late_answer_spends_the_old_milestones_tries_and_keeps_its_place_in_line(table):
    table.send(then_rank_up=True)
    table.advance()
    table.send("A whetstone")
    table.rate(4)
    assert (table.request.kind, table.request.milestone) == ("rank_up", 1)
    table.answer(1)
    table.rate(1)
    table.ask()
    assert table.request.milestone == 2


def test_a_gift_brings_no_second_rank_up_in_one_milestone(table):
    table.rank_up(1)
    table.send(then_rank_up=True)
    table.rate(4)
    assert not Request.objects.filter(status__in=OPEN).exists()


def test_a_late_answer_does_not_spend_the_new_milestones_rank_up(table):
    table.rank_up(1)
    table.send(then_rank_up=True)
    table.advance()
    table.rate(4)
    assert not Request.objects.filter(status__in=OPEN).exists()


def test_a_carried_gift_is_followed_by_whichever_rank_up_is_left(cast, table):
    table.rank_up(1)
    table.advance(cast.bren)
    table.send(then_rank_up=True)
    table.rate(4)
    assert (table.request.kind, table.request.milestone) == ("rank_up", 2)


def test_a_granted_rank_up_can_follow_a_gift(cast, table):
    table.rank_up(1)
    requests.grant_try(cast.gm.act(), *table.ids, kind=RequestKind.RANK_UP, reason="A cocked die")
    table.send(then_rank_up=True)
    table.rate(4)
    assert (table.request.kind, table.request.milestone) == ("rank_up", 1)
