"""Becoming a contact, and raising trust (C2, C4)."""

import pytest

from campaign.actions import deeds, interactions
from campaign.actions.journal import undo
from campaign.models import Contact, Interaction
from tests.actions.contact_scenes import dc
from tests.actions.scenes import not_found, refused, said, told


def waiting():
    return Interaction.objects.get().id


def test_the_fifth_interaction_makes_a_wary_contact_and_brings_no_roll(cast, town):
    assert [said(town.interact(), "interaction")["count"] for _ in range(4)] == [1, 2, 3, 4]
    assert town.standing.why_no_task == "Captain Dray is not a contact."
    assert told(town.interact(20)) == ["interaction", "contact_gained"]
    assert (town.contact().state, town.trust(), town.standing.attempt) == ("current", 1, None)
    assert town.contact(pc=cast.isaude).state == "acquainted"


def test_saving_his_life_makes_a_contact_at_once(town):
    assert told(town.interact(20, profound=True)) == ["interaction", "contact_gained"]
    with refused("needs a new interaction"):
        town.raise_trust(20)


def test_a_players_interaction_waits_for_the_gm_who_decides_how_much_it_meant(town):
    town.log(profound=True)
    row = waiting()
    assert town.contact().interactions == 0
    interactions.count_interaction(town.gm(), row, profound=False)
    assert (town.contact().state, town.contact().interactions) == ("acquainted", 1)
    with not_found():
        interactions.count_interaction(town.gm(), row, profound=False)


def test_a_logged_interaction_is_declined_withdrawn_or_undone_and_counts_for_nothing(town):
    for act, outcome in ((town.gm, "declined"), (town.player, "withdrawn")):
        town.log()
        entry = interactions.drop_interaction(act(), waiting())
        assert said(entry, "interaction_dropped")["outcome"] == outcome
    undo(town.player(), town.log().id)
    assert (Interaction.objects.count(), Contact.objects.count()) == (0, 0)


def test_an_interaction_needs_words_and_someone_that_the_pc_has_met(cast, town):
    with refused("Say what happened", "text"):
        town.log("")
    with refused("Bren has not met Hesk"):
        town.interact(npc=cast.hesk)
    with not_found():
        interactions.log_interaction(town.player(), cast.bren.id, cast.hesk.id, text="Hello")


@pytest.mark.parametrize(("trust", "wanted"), [(1, 20), (2, 15), (3, 10), (4, 15)])
def test_bren_misses_the_dc_by_one_and_meets_it_a_level_later(town, table, trust, wanted):
    town.grant(trust)
    assert (dc(town.interact(wanted - 9), "trust_attempt"), town.trust()) == (wanted, trust)
    assert told(town.interact(20)) == ["interaction"]
    with refused("This level’s attempt to raise trust is used"):
        town.raise_trust(20)
    table.level_up()
    town.interact(wanted - 8)
    assert town.trust() == trust + 1
    assert told(town.interact(20)) == ["interaction"]


def test_each_contact_has_an_attempt_of_its_own_and_a_confidant_has_none(cast, town):
    town.grant(2), town.grant(2, cast.maelis), town.grant(5, cast.hesk)
    for npc in (cast.dray, cast.maelis):
        town.interact(20, npc=npc)
    assert (town.trust(), town.trust(cast.maelis)) == (3, 3)
    assert told(town.interact(20, npc=cast.hesk)) == ["interaction"]


def test_a_profound_moment_keeps_its_5_through_a_lesser_one_and_frustration_raises_the_dc(town):
    town.grant(2)
    town.correct(frustration=2)
    town.interact(profound=True)
    town.interact()
    assert town.standing.attempt == ([], 13, None)
    entry = town.raise_trust(4)
    assert said(entry, "trust_attempt")["roll"]["modifiers"] == [["Diplomacy", 8], ["profound", 5]]
    assert (dc(entry, "trust_attempt"), town.trust()) == (17, 3)


def test_an_attempt_earned_and_not_rolled_does_not_keep_into_the_next_level(town, table):
    town.grant(2)
    town.interact()
    table.level_up()
    with refused("needs a new interaction"):
        town.raise_trust(20)


def test_the_player_asks_to_roll_as_soon_as_it_counts_and_the_gm_types_the_die(town):
    town.grant(2)
    town.log(then_raise=True)
    entry = interactions.count_interaction(town.gm(), waiting(), profound=False, die=7)
    assert (said(entry, "trust_attempt")["roll"]["typed"], town.trust()) == (True, 3)


def test_only_the_gm_adds_a_modifier_and_must_say_why(town):
    town.grant(2)
    town.interact()
    with refused("Only a GM", "modifier"):
        town.raise_trust(5, modifier=2, reason="Charm")
    with refused("reason", "reason"):
        interactions.raise_trust(town.gm(5), *town.ids, modifier=2)
    interactions.raise_trust(town.gm(5), *town.ids, modifier=2, reason="Wine")
    assert town.trust() == 3


def test_a_gift_counts_as_an_interaction_only_with_the_tick(town, table):
    table.give(15)
    assert town.contact().interactions == 0
    table.advance()
    assert told(table.give(15, interaction=True)) == ["gift", "interaction"]
    assert town.contact().interactions == 1


def test_a_ticked_deed_counts_for_each_doer_with_the_npc_it_pleased_not_the_one_it_offended(cast, town):
    party, points = [cast.bren, cast.isaude], {cast.dray.id: 2, cast.maelis.id: -1}
    deeds.record_deed(town.gm(), pc_ids=[pc.id for pc in party], points=points, interaction=True)
    counts = [town.contact(npc, pc).interactions for npc in (cast.dray, cast.maelis) for pc in party]
    assert counts == [1, 1, 0, 0]


def test_a_claimed_deed_with_the_tick_earns_the_attempt_to_raise_trust(town, table):
    town.grant(2)
    deeds.claim_deed(town.player(), *town.ids, text="I found his dog")
    table.on_request(deeds.answer_deed, town.gm(), points=1, interaction=True)
    town.raise_trust(7)
    assert town.trust() == 3


def test_shame_and_the_bought_bonus_touch_each_of_brens_checks_and_not_the_contacts_own(town, game):
    town.grant(3)
    game.adjust(score=3)
    game.buy(3)
    own = [["Diplomacy", 8], ["honor", 5], ["shamed", -2]]
    assert said(town.interact(10), "trust_attempt")["roll"]["modifiers"] == own
    assert said(town.agree(), "negotiation")["roll"]["modifiers"] == own
    assert said(town.raise_risk(2, 20, 1), "risk_raised")["roll"]["modifiers"] == own
    assert said(town.roll(20), "task_rolled")["roll"]["modifiers"] == [["Stealth", 5]]
    town.report()
    game.wait(30)
    assert said(town.settle(10), "absence")["modifiers"] == own


def test_a_deed_ticked_as_an_interaction_counts_with_those_it_can_and_says_whom_it_left_out(cast):
    points = {cast.dray.id: 1, cast.hesk.id: 1}

    entry = deeds.record_deed(cast.gm.act(), pc_ids=[cast.bren.id], points=points, interaction=True)

    assert said(entry, "not_counted") == {"why": "Bren has not met Hesk."}
    assert list(Contact.objects.values_list("npc", "interactions")) == [(cast.dray.id, 1)]
