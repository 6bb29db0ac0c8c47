from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from campaign.actions import gifts, honor, honor_spending
from campaign.actions.honor_spending import Pricing
from campaign.models import ShortRest, Spend
from rules.honor_spending import Purchase
from tests.browser.steps import dialog, fill, follow, press, sees, top_card, unfold


def scores(cast):
    return [pc.honor.score for pc in cast.gm.look().party]


def test_a_player_overreaches_is_shamed_and_takes_minus_two_on_their_next_gift(cast, sit):
    honor.set_honor_terms(cast.gm.act(), cast.bren.id, code="chivalric", institution="The Harbor Watch")
    gm, player = sit(cast.gm), sit(cast.bren_player)

    follow(player, "Honor")
    follow(player, "Spend honor")
    dialog(player).get_by_label("On what").select_option("gift")
    fill(dialog(player), and_from_whom="A ship, from Dray", Value_in_gp="40,000")
    expect(dialog(player).get_by_role("row").last).to_have_text("20d620 to 120100%")
    press(dialog(player), "Ask the GM")
    press(top_card(gm), "Approve: 20d6")

    sees(player, "overreached")
    sees(player, "At 0 honor")
    sees(gm, "The Harbor Watch may punish them")
    follow(player, "Bonds")
    follow(player, "Give a gift")
    fill(dialog(player), What_do_you_give="An apology")
    unfold(dialog(player), "I rolled a real die")
    fill(dialog(player), Your_d20=11)
    press(dialog(player), "Send to the GM")
    press(top_card(gm), "Good")

    sees(player, "11 + 8 Diplomacy − 2 shamed = 17")
    assert scores(cast) == [0, 21]


def test_a_party_event_takes_a_click_a_search_enter_and_a_click(cast, sit):
    gm = sit(cast.gm)

    follow(gm, "Honor event")
    expect(dialog(gm).get_by_label("Find an event")).to_be_focused()
    gm.keyboard.type("very hard\n")
    sees(dialog(gm), "honor 21 → 22")
    press(dialog(gm), "Record it")

    sees(gm.locator(".grid"), "honor 18")
    assert scores(cast) == [18, 22]


def test_news_that_travels_is_previewed_and_lands_when_the_date_moves(cast, sit):
    gm, player = sit(cast.gm), sit(cast.bren_player, "pc_honor", cast.bren)
    follow(gm, "Honor event")
    dialog(gm).get_by_role("checkbox", name="Bren", exact=True).check()
    fill(dialog(gm), What_happened="Sold the mule twice", Own_points="−3")
    dialog(gm).get_by_label("News travels").check()
    fill(dialog(gm), Days_until=40)
    press(dialog(gm), "Record it")
    sees(gm, "in 40 days")

    follow(gm, "Move on")
    sees(dialog(gm), "Nothing falls due")
    dialog(gm).get_by_label("To a date").check()
    dialog(gm).get_by_label("Month").select_option(label="Thaw")
    sees(dialog(gm), "10 Sleet, year 1: word of Bren gets out")
    assert scores(cast) == [17, 21]
    press(dialog(gm), "Move the date")

    sees(player, "Sold the mule twice")
    assert scores(cast) == [14, 21]


def test_ending_a_session_warns_of_the_gift_that_would_lose_a_bought_bonus(cast, sit):
    honor_spending.ask_to_spend(
        cast.bren_player.act(), cast.bren.id, purchase=Purchase.SKILL, skill="Diplomacy"
    )
    honor_spending.grant_purchase(cast.gm.act(3), Spend.objects.get().id, pricing=Pricing())
    gifts.send_gift(cast.bren_player.act(), cast.bren.id, cast.dray.id, text="A lantern", check="Diplomacy")
    gm = sit(cast.gm)
    sees(top_card(gm), "Rolls Diplomacy +13")

    follow(gm, "End session")
    sees(dialog(gm), "1 waiting request would lose it: the gift for Captain Dray")
    press(dialog(gm), "End the session")

    sees(top_card(gm), "Rolls Diplomacy +8")


def test_a_player_asks_for_a_rest_and_regains_slots_within_their_budget(cast, sit):
    gm, player = sit(cast.gm), sit(cast.bren_player)
    unfold(player, "More")
    follow(player.locator(".more"), "Rest")
    press(player, "Ask for a short rest")
    press(gm, "Allow it")

    fill(player, Current_hp=10, Maximum=30, Base_attack=3)
    sees(player, "You gain 10 temporary hit points")
    player.get_by_label("Wisdom").check()
    fill(player, Wisdom_score=16, Level_2_slots=2)
    press(player, "Finish the rest")
    sees(player, "That is 4 spell levels, and this rest gives back 3.")
    fill(player, Level_2_slots=1, Level_1_slots=1)
    press(player, "Finish the rest")

    sees(player, "Regained: 1 slot of level 1, 1 slot of level 2")
    sees(player, "Again tomorrow")
    assert ShortRest.objects.get().temporary_hp == 10


def test_a_late_preview_leaves_a_refusal_standing(cast, sit):
    gm, player = sit(cast.gm), sit(cast.bren_player, "pc_rest", cast.bren)
    press(player, "Ask for a short rest")
    press(gm, "Allow it")
    fill(player, Current_hp=10, Maximum=30, Base_attack=3)
    player.get_by_label("Wisdom").check()
    fill(player, Wisdom_score=16)
    sees(player, "0 of 3 spell levels")

    player.clock.pause_at(datetime.now(UTC) + timedelta(minutes=1))
    fill(player, Level_2_slots=2)
    press(player, "Finish the rest")
    sees(player, refusal := "That is 4 spell levels")
    player.clock.resume()

    sees(player, "4 of 3 spell levels")
    sees(player, refusal)


def test_a_secret_that_was_left_half_typed_comes_back_still_secret_and_can_be_discarded(cast, sit):
    gm = sit(cast.gm)
    follow(gm, "Honor event")
    dialog(gm).get_by_label("Unwitnessed").check()
    fill(dialog(gm), What_happened="Poisoned the duke")
    press(dialog(gm), "Close")

    follow(gm, "Honor event")
    expect(dialog(gm).get_by_label("What happened")).to_have_value("Poisoned the duke")
    expect(dialog(gm).get_by_label("Unwitnessed")).to_be_checked()
    press(dialog(gm), "Start afresh")

    expect(dialog(gm).get_by_label("What happened")).to_have_value("")


def test_a_problem_goes_away_once_the_form_is_put_right(cast, sit):
    gm = sit(cast.gm, "pc_honor", cast.bren)
    fill(gm, Points=3)
    press(gm, "Adjust")
    sees(gm, "Give a reason for the journal.")

    fill(gm, Reason="Kept his word")
    press(gm, "Adjust")

    sees(gm.locator("#toasts"), "+3 honor")
    expect(gm.locator(".problem")).to_have_count(0)
