from playwright.sync_api import expect

from campaign.actions import gifts, rank_ups, requests
from campaign.models import Line, Request
from tests.browser.steps import dialog, fill, follow, press, sees, top_card, unfold
from tests.factories import NPCFactory


def send(cast, npc, text):
    gifts.send_gift(cast.bren_player.act(), cast.bren.id, npc.id, text=text, check="Diplomacy")


def test_keys_that_are_pressed_the_moment_that_the_page_is_ready_all_count(cast, sit):
    for number in range(3):
        send(cast, NPCFactory(campaign=cast.campaign), f"Present {number}")
    gm = sit(cast.gm, "party")
    gm.add_init_script(
        """addEventListener("DOMContentLoaded", () => {
            if (!document.querySelector("form.rating") || sessionStorage.pressed) return;
            sessionStorage.pressed = true;
            for (const key of "345")
                document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        })"""
    )
    follow(gm, "Table")
    sees(gm, "Nothing is waiting")


def test_twenty_gifts_are_rated_in_twenty_key_presses_however_fast_they_come(cast, sit):
    for number in range(20):
        send(cast, NPCFactory(campaign=cast.campaign), f"Present {number}")
    gm = sit(cast.gm)

    gm.keyboard.type("12345" * 4)

    sees(gm, "Nothing is waiting")
    assert list(Request.objects.order_by("sequence").values_list("quality", flat=True)) == [1, 2, 3, 4, 5] * 4


def test_with_real_dice_a_gift_takes_a_rating_key_a_number_and_enter(cast, sit):
    cast.house_rule(real_dice=True)
    send(cast, cast.dray, "A lantern")
    send(cast, cast.maelis, "A lens")
    gm = sit(cast.gm)

    gm.keyboard.type("413\n")
    sees(gm, "13 + 8 Diplomacy = 21 against DC 12 (Good)")
    gm.keyboard.type("221\n")
    sees(top_card(gm), "Enter a whole number from 1 to 20.")
    fill(top_card(gm), d20=2)
    gm.keyboard.press("Enter")

    sees(gm, "2 + 8 Diplomacy = 10 against DC 22 (Poor)")


def test_a_gift_said_aloud_is_played_from_its_cell_then_undone_and_redone(cast, sit):
    gm = sit(cast.gm)

    gm.locator(".grid td a").first.click()
    sees(dialog(gm), "Bren → Captain Dray")
    unfold(dialog(gm), "Reply, repetition")
    fill(dialog(gm), A_real_d20=20, Captain_Dray_replies="You remembered.")
    press(dialog(gm), "Perfect")
    sees(gm.locator("#toasts"), "+3 points")
    press(gm.locator("#toasts"), "Undo")
    sees(gm.locator("#toasts"), "Undid rating a gift")
    assert cast.pair(cast.bren, cast.dray).bond.points == 2
    press(gm.locator("#toasts"), "Redo")

    sees(gm.locator("#toasts"), "Redid rating a gift")
    assert cast.pair(cast.bren, cast.dray).bond.points == 5


def test_the_odds_follow_repetition_and_modifiers_as_they_are_typed(cast, sit):
    send(cast, cast.dray, "Another lantern")
    gm = sit(cast.gm)
    good = top_card(gm).get_by_role("button", name="Good")
    expect(good).to_contain_text("DC 12 · 85%")

    unfold(top_card(gm), "Reply, repetition")
    fill(top_card(gm), Steps_down=1, Modifier="−2")

    expect(good).to_contain_text("DC 17 · 50%")


def test_a_refresh_leaves_a_half_typed_reply_and_its_focus_alone(cast, sit):
    send(cast, cast.dray, "A lantern")
    gm = sit(cast.gm)
    unfold(top_card(gm), "Reply, repetition")
    fill(top_card(gm), Captain_Dray_replies="It is very")

    send(cast, cast.maelis, "A lens")
    sees(gm.locator(".inbox"), "A lens")
    gm.keyboard.type(" bright.")

    expect(top_card(gm).get_by_label("Captain Dray replies")).to_have_value("It is very bright.")


def test_a_gift_that_was_reworded_under_the_gms_finger_is_not_rated_unseen(cast, sit):
    send(cast, cast.dray, "A lantern")
    gm = sit(cast.gm)
    gm.route(gm.url, lambda route: route.abort())
    asked = cast.open_request(cast.bren, cast.dray)
    requests.edit_request(
        cast.bren_player.act(), asked.id, version=asked.version, text="A dead rat", check="Diplomacy"
    )

    gm.keyboard.press("5")

    sees(gm, "This request has changed since you saw it")
    assert not Line.objects.filter(kind="gift").exists()


def test_a_gift_that_is_sent_back_is_reworded_and_sent_again(cast, sit):
    send(cast, cast.dray, "Something nice")
    gm, player = sit(cast.gm), sit(cast.bren_player)

    unfold(top_card(gm), "Send back")
    fill(top_card(gm), Note_to_the_player="What, exactly?")
    press(top_card(gm), "Send back")
    sees(player, "What, exactly?")
    follow(player, "Edit and send again")
    fill(dialog(player), What_do_you_give="A brass spyglass")
    press(dialog(player), "Send it again")

    sees(top_card(gm), "A brass spyglass")


def test_a_new_gift_joins_the_end_of_the_inbox_and_moves_no_card(cast, sit):
    rank_ups.ask_rank_up(cast.isaude_player.act(), cast.isaude.id, cast.dray.id)
    gm = sit(cast.gm)
    roll = gm.get_by_role("button", name="Roll it all")
    before = roll.bounding_box()

    for number in range(5):
        send(cast, NPCFactory(campaign=cast.campaign), f"Present {number}")
    sees(gm.locator(".inbox h2"), "6")

    assert roll.bounding_box() == before
    expect(roll).to_be_enabled()


def test_a_gift_withdrawn_during_the_reply_keeps_the_text_and_passes_no_key_on(cast, sit):
    send(cast, cast.dray, "A lantern")
    send(cast, cast.maelis, "A lens")
    gm = sit(cast.gm)
    unfold(top_card(gm), "Reply, repetition")
    fill(top_card(gm), Captain_Dray_replies="It is worth")

    asked = cast.open_request(cast.bren, cast.dray)
    requests.withdraw_request(cast.bren_player.act(), asked.id, version=asked.version)
    sees(top_card(gm), "settled elsewhere, or withdrawn")
    gm.keyboard.type(" 1 copper")
    expect(top_card(gm).get_by_label("Captain Dray replies")).to_have_value("It is worth 1 copper")
    gm.get_by_role("heading", name="Waiting for you").click()
    gm.keyboard.press("5")
    press(top_card(gm), "Dismiss")
    gm.keyboard.press("3")

    sees(gm.locator("#toasts"), "(Acceptable)")
    assert Line.objects.filter(kind="gift").count() == 1


def test_a_slow_double_click_rates_one_gift(cast, sit):
    send(cast, cast.dray, "A lantern")
    send(cast, cast.maelis, "A lens")
    gm = sit(cast.gm)

    press(top_card(gm), "Terrible")
    sees(top_card(gm), "A lens")
    gm.mouse.down(click_count=2)
    gm.mouse.up(click_count=2)
    gm.keyboard.press("4")

    sees(gm, "Nothing is waiting")
    assert list(Request.objects.order_by("sequence").values_list("quality", flat=True)) == [1, 4]
    expect(gm.locator(".toast")).to_have_count(2)
