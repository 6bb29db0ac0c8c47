import pytest

from campaign.actions import fates, honor_spending
from campaign.actions.honor_spending import Pricing
from campaign.models import Spend
from campaign.queries import honor_spending as queries
from rules.honor_spending import Purchase
from tests.actions.scenes import game_state, not_found, refused, said, told


def test_the_gm_sees_the_odds_then_rolls_a_die_for_each_2000_gp(cast, game):
    game.ask(Purchase.GIFT, gp=4_001)
    viewer = cast.gm.look()
    [quote] = queries.purse(viewer, viewer.pcs[cast.bren.id]).quotes
    assert (quote.price.least, quote.price.most, quote.overreach, game.score) == (3, 18, 1 / 216, 17)
    assert said(game.grant(2, 3, 6, reply="Ride her well."), "spend") == {
        "granted": True,
        "what": "a gift worth 4,001 gp",
        "text": "Dray’s warhorse",
        "reply": "Ride her well.",
        "cost": 11,
        "dice": {"count": 3, "faces": [2, 3, 6], "total": 11, "typed": False},
    }
    assert game.score == 6


@pytest.mark.parametrize(
    ("faces", "pricing", "score"),
    [
        ([4, 5], {"risk": 2}, 8),
        ([1, 1, 2], {"dice": 3}, 13),
        ([], {"dice": 2, "total": 12}, 5),
        ([], {"cost": 7}, 10),
        ([], {"cost": 0}, 17),
    ],
)
def test_the_gm_prices_a_favor(game, faces, pricing, score):
    game.ask(Purchase.FAVOR)
    game.grant(*faces, **pricing)
    assert game.score == score


@pytest.mark.parametrize(
    ("pricing", "words"),
    [
        ({}, "Choose the dice"),
        ({"dice": 2, "total": 13}, "2d6 comes to 2 to 12, not 13."),
        ({"dice": 2, "total": 0}, "not 0."),
        ({"total": 5, "cost": 5}, "not both"),
        ({"cost": -5}, "below 0"),
    ],
)
def test_a_price_that_makes_no_sense_is_refused(game, pricing, words):
    game.ask(Purchase.FAVOR)
    with refused(words):
        game.grant(**pricing)


@pytest.mark.parametrize(
    ("wish", "field"),
    [
        ({"skill": "Stealth"}, "skill"),
        ({"purchase": Purchase.FAVOR, "text": ""}, "text"),
        ({"purchase": Purchase.LOAN}, "gp"),
        ({"purchase": Purchase.GIFT, "gp": 0}, "gp"),
    ],
)
def test_a_request_must_say_what_it_is_for(game, wish, field):
    with refused("", field):
        game.ask(**wish)


def test_overreaching_takes_everything_buys_nothing_and_uses_the_spend(game):
    game.adjust(score=5)
    entry = game.buy(6)
    assert (told(entry), game.posts()[-1]) == (["spend", "honor", "shame"], (-6, -5))
    assert (game.sheet.shamed, game.sheet.honor_skill) == (True, None)
    with refused("spend is used"):
        game.ask()


def test_one_request_waits_at_a_time_and_one_is_granted_each_session(game):
    game.ask()
    with refused("waiting already"):
        game.ask(skill="Bluff")
    spend_id = game.spend().id
    game.grant(1)
    with refused("already been answered"):
        honor_spending.grant_purchase(game.gm(1), spend_id, pricing=Pricing())
    with refused("This game session’s spend is used. Again next game session."):
        game.ask(Purchase.FAVOR)
    game.next_session()
    game.buy(2)
    assert game.score == 14


def test_a_refusal_or_a_withdrawal_costs_nothing(cast, game):
    for act, outcome in ((game.gm, "refused"), (game.player, "withdrawn")):
        game.ask()
        with not_found():
            honor_spending.drop_spend(cast.isaude_player.act(), game.spend().id)
        assert said(honor_spending.drop_spend(act(), game.spend().id), "spend_dropped")["outcome"] == outcome
    game.buy(1)
    assert game.score == 16


def test_a_request_between_sessions_waits_for_the_next_one(game):
    game.buy(1)
    game.end_session()
    game.ask(skill="Bluff")
    with refused("No game session is in play."):
        game.grant(1)
    game.next_session()
    game.grant(1)
    assert (game.score, game.sheet.honor_skill) == (15, "Bluff")


def test_the_gm_allows_one_more_spend(game):
    with refused("Bren still has this game session’s spend."):
        game.allow_spend()
    game.buy(1)
    game.allow_spend()
    game.buy(2, purchase=Purchase.GIFT, gp=100)
    assert (game.score, game.sheet.honor_skill) == (14, "Diplomacy")
    with refused("spend is used"):
        game.ask()


def test_a_second_bonus_takes_the_place_of_the_first_and_says_so(game):
    game.buy(1)
    game.allow_spend()
    assert said(game.buy(1, skill="Bluff"), "bonus_ended") == {"skill": "Diplomacy"}
    assert game.sheet.honor_skill == "Bluff"


def test_undoing_a_waiver_takes_along_the_spend_that_it_allowed(game):
    game.buy(1)
    waiver = game.allow_spend()
    game.buy(2, purchase=Purchase.GIFT, gp=100)
    after = game_state()
    with refused("Later entries rest on this one"):
        game.undo(waiver, seen=0)
    undone = game.undo(waiver)
    assert (game.score, game.spend().purchase) == (16, "gift")
    game.redo(undone)
    assert game_state() == after


def test_a_loan_costs_half_and_as_much_again_each_session_until_it_is_returned(game):
    game.borrow(4, 5)
    game.next_session()
    with refused("until the loan is returned: Dray’s warhorse"):
        game.ask()
    game.next_session()
    game.give_back()
    with refused("spend is used"):
        game.ask()
    game.next_session()
    game.ask()
    assert game.posts() == [(-4, -4)] * 3


def test_a_loan_returned_in_time_is_paid_for_once(game):
    game.borrow(1)
    loan = game.spend(Spend.State.ON_LOAN)
    game.give_back()
    game.next_session()
    assert game.score == 16
    with refused("not out on loan"):
        honor_spending.return_loan(game.gm(), loan.id)


def test_a_charge_that_cannot_be_met_shames_the_borrower_and_the_loan_stays_open(game):
    game.borrow(6, 6, 6, 6)
    assert told(game.next_session()) == ["session", "session", "honor", "shame"]
    assert (game.posts(), game.spend(Spend.State.ON_LOAN).cost) == ([(-12, -12), (-12, -5)], 12)


def test_a_loan_that_was_out_of_reach_is_never_charged(game):
    game.borrow(*[6] * 6)
    assert told(game.next_session()) == ["session", "session"]


def test_no_loan_is_charged_with_honor_switched_off_or_the_code_renounced(cast, game):
    game.borrow(6)
    cast.house_rule(uses_honor=False)
    game.next_session()
    cast.house_rule(uses_honor=True)
    game.renounce()
    game.next_session()
    assert game.posts() == [(-3, -3), (-14, -14)]


def test_a_session_that_is_started_over_does_not_charge_its_own_loan(game):
    started = game.next_session()
    game.borrow(6)
    game.undo(started)
    game.next_session()
    assert game.score == 14
    game.next_session()
    assert game.score == 11


def test_a_pc_whose_death_is_announced_spends_no_honor(cast, game):
    fates.set_fate(game.gm(), cast.bren.id, fate="dead")
    game.ask()
    fates.set_fate(game.gm(), cast.bren.id, fate="dead", announced=True)
    for step in (game.ask, lambda: game.grant(1)):
        with refused("Bren is out of play"):
            step()
