"""Asking a contact for something, up to their answer (C3, C5, C6, H7)."""

import pytest

from campaign.actions import npcs, tasks
from campaign.actions.honor_spending import Pricing
from campaign.actions.tasks import Parley
from campaign.models import PC
from campaign.queries.negotiations import Assessment
from rules.skills import Check
from tests.actions.contact_scenes import terms
from tests.actions.scenes import not_found, read_by, refused, said, told


@pytest.fixture(autouse=True)
def _skeptical_dray_is_asked(town):
    town.grant(2)
    town.ask()


@pytest.mark.parametrize(("face", "state"), [(8, "declined"), (9, "running")])
def test_a_tie_goes_to_the_contact_and_losing_adds_no_frustration(town, face, state):
    entry = town.negotiate(face, 10, risk=2)
    assert entry.lines.get(kind="negotiation").secret["rating"]["against"]["total"] == 16
    assert (town.task.state, town.contact().frustration) == (state, 0)


def test_the_card_gives_the_chances_of_agreement_success_and_a_critical_failure(cast, town):
    found = Assessment(cast.gm.look(), town.tie(), terms(2, cr="3"))
    chances = found.contest.chance, found.challenge.chance, found.critical_chance
    assert chances == pytest.approx((229 / 400, 0.55, 0.25))


def test_the_player_reads_their_own_roll_and_the_price_but_not_the_contacts_side(cast, town):
    town.negotiate(20, 1, price="A bottle of brandy")
    roll, agreed = read_by(cast.bren_player)[:2]
    assert (list(roll.data), roll.data["roll"]["total"]) == (["roll"], 28)
    assert agreed.data == {
        "task": "Watch gate 0",
        "days": 1,
        "price": "A bottle of brandy",
        "enticement": None,
    }
    assert read_by(cast.isaude_player) == []


@pytest.mark.parametrize(("risk", "enticed", "hint"), [(3, False, 500), (4, False, None), (4, True, None)])
def test_a_risk_above_trust_is_refused_unrolled_and_only_one_step_can_be_bought(town, risk, enticed, hint):
    assert said(town.negotiate(risk=risk, enticed=enticed), "task_refused")["enticement"] == hint
    assert town.task.state == "refused"


def test_an_assassin_finds_even_an_errand_too_risky_for_a_skeptic(town):
    town.profile(contact_type="assassin")
    assert told(town.negotiate(risk=1)) == ["task_refused"]


@pytest.mark.parametrize(
    ("risk", "faces", "paid"), [(3, (20, 1), 500), (3, (1, 20), None), (2, (20, 1), None)]
)
def test_an_enticement_is_paid_only_if_it_is_needed_and_the_contact_agrees(town, risk, faces, paid):
    town.negotiate(*faces, risk=risk, enticed=True)
    assert (town.task.enticement_gp, town.trust()) == (paid, 2)


def test_troth_asks_for_each_number_that_it_lacks_and_keeps_what_the_gm_types(cast, town):
    town.profile(gear_gp=None)
    with refused("to price the enticement", "level"):
        town.negotiate(20, 1, risk=3, enticed=True)
    with refused("Give Captain Dray’s Bluff", "their:Bluff"):
        town.negotiate(20, 1, check=Check.named("Bluff"))
    PC.objects.update(numbers={})
    with refused("Diplomacy"):
        town.negotiate(20, 1)
    parley = Parley(numbers={"Diplomacy": 6}, profile={"level": 4, "heroic": True, "numbers": {"Bluff": 7}})
    town.negotiate(20, 1, risk=3, enticed=True, check=Check.named("Bluff"), parley=parley)
    assert town.task.enticement_gp == 1_200
    assert said(town.roll(10), "task_rolled")["roll"]["total"] == 17


def test_a_player_may_withdraw_a_request_unless_they_have_typed_its_die(cast, town):
    town.call_off(town.player())
    town.ask(die=3)
    with refused("Only the GM"):
        town.call_off(town.player())
    roll = said(town.negotiate(1), "negotiation")["roll"]
    assert (roll["die"], roll["typed"]) == (3, True)
    cast.house_rule(players_type_dice=False)
    with refused("Troth or the GM rolls", "die"):
        town.ask(die=20)


def test_a_favor_costs_a_die_for_each_level_of_effective_risk_and_replaces_only_the_asking(town, game):
    town.profile(contact_type="fence")
    assert "negotiation" not in told(town.negotiate(3, 4, risk=1, favor=Pricing()))
    assert (game.score, town.task.state) == (10, "running")
    town.roll(1)
    assert town.task.outcome == "critical"


def test_honor_does_not_buy_what_trust_refuses_unless_an_enticement_goes_with_it(town, game):
    town.negotiate(risk=3, favor=Pricing())
    assert (town.task.state, game.score) == ("refused", 17)
    town.ask(again=town.task)
    town.negotiate(1, 2, 3, risk=3, enticed=True, favor=Pricing())
    assert (town.task.state, town.task.enticement_gp, game.score) == ("running", 500, 11)


def test_overreaching_for_a_favor_leaves_bren_to_ask_the_plain_way_in_shame(town, game):
    game.adjust(score=5)
    town.negotiate(2, 2, 2, risk=3, enticed=True, favor=Pricing())
    assert (game.score, town.task.state, town.task.enticement_gp) == (0, "asked", None)
    with refused("spend is used"):
        town.negotiate(1, favor=Pricing())
    assert said(town.negotiate(20, 1), "negotiation")["roll"]["total"] == 26


def test_a_favor_shares_the_sessions_one_spend(town, game):
    game.buy(1)
    with refused("spend is used"):
        town.negotiate(1, favor=Pricing())
    game.next_session()
    town.negotiate(favor=Pricing(cost=4))
    assert game.score == 12
    with refused("spend is used"):
        game.ask()


def test_no_favor_is_bought_where_honor_is_switched_off(cast, town):
    cast.house_rule(uses_honor=False)
    with not_found():
        town.negotiate(1, favor=Pricing())


def test_a_contact_who_is_away_is_neither_asked_nor_bargained_with(cast, town):
    npcs.edit_npc(town.gm(), cast.dray.id, available=False)
    for step in (town.ask, town.negotiate):
        with refused("not available now"):
            step()


def test_a_player_neither_sets_the_terms_nor_touches_anothers_task(cast, town):
    with not_found():
        tasks.negotiate(town.player(20, 1), town.task.id, terms=terms(), parley=Parley())
    with not_found():
        town.call_off(cast.isaude_player.act())
