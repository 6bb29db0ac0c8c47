from playwright.sync_api import expect

from campaign.actions import npcs
from campaign.models import NPC, RankScript
from tests.browser.steps import dialog, fill, follow, press, sees
from tests.password import PASSWORD


def test_each_problem_shows_beside_its_field_and_the_rest_of_the_form_is_kept(cast, sit):
    gm = sit(cast.gm, "add_npc")
    fill(gm, GM_notes="Owes the harbor guild.")
    gm.get_by_label("Portrait").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"no"})

    press(gm, "Add")

    expect(gm.get_by_label("Name")).to_have_accessible_description("Give a name.")
    expect(gm.get_by_label("Name")).to_be_focused()
    sees(gm, "That is not a picture.")
    expect(gm.get_by_label("GM notes")).to_have_value("Owes the harbor guild.")
    assert NPC.objects.count() == 3


def test_a_gift_sent_with_no_network_is_kept_and_goes_through_on_the_next_try(cast, sit):
    player = sit(cast.bren_player)
    follow(player, "Give a gift")
    fill(dialog(player), What_do_you_give="A lantern")

    player.context.set_offline(True)
    press(dialog(player), "Send to the GM")
    sees(player, "Troth could not be reached")
    player.context.set_offline(False)
    press(dialog(player), "Send to the GM")

    sees(player, "Gift sent, waiting for the GM")
    assert cast.open_request(cast.bren, cast.dray).text == "A lantern"


def test_a_save_that_clashes_with_another_gms_is_shown_theirs_and_can_then_overwrite_it(cast, sit):
    gm = sit(cast.gm, "edit_npc", cast.dray)
    fill(gm, GM_notes="Mine")
    npcs.edit_npc(cast.gm.act(), cast.dray.id, notes="Theirs", likes="Maps")

    press(gm, "Save")
    sees(gm, "Now saved as: Theirs")
    press(gm, "Save")

    sees(gm, "Captain Dray was edited")
    cast.dray.refresh_from_db()
    assert (cast.dray.notes, cast.dray.likes) == ("Mine", "Maps")


def test_steps_are_added_reordered_and_saved_on_the_way_to_the_next_rank(cast, sit):
    gm = sit(cast.gm, "rank", cast.dray, 1)
    press(gm, "Add a step")
    press(gm, "Add a step")
    second = gm.locator(".step-editor > li").nth(1)
    fill(second, What_the_player_reads="Sing for him.")
    press(second, "Offer another check")
    second.get_by_role("combobox").nth(1).select_option("Perform")
    second.get_by_label("Which?").nth(1).fill("Sing")
    press(second, "Move up")

    press(gm, "Save and go to rank 2")

    expect(gm.get_by_role("heading", level=1)).to_have_text("Rank 2")
    steps = RankScript.objects.get().written_steps
    assert [(step.line, [option.check.name for option in step.options]) for step in steps] == [
        ("Sing for him.", ["Diplomacy", "Perform (sing)"]),
        ("", ["Diplomacy"]),
    ]


def test_a_block_of_cells_is_pasted_into_the_starting_positions(cast, sit):
    gm = sit(cast.gm, "pc_positions", cast.bren)
    paste = """(field, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }"""

    gm.get_by_label("Captain Dray: rank").evaluate(paste, "3\t10\tGood\r\n11\t\t\r\n")
    press(gm, "Set these positions")
    expect(gm.get_by_label("Hesk: rank")).to_have_attribute("aria-invalid", "true")
    gm.get_by_label("Hesk: rank").fill("1")
    press(gm, "Set these positions")

    sees(gm, "Starting position of Bren and Captain Dray")
    dray, hesk = (cast.pair(cast.bren, npc).bond for npc in (cast.dray, cast.hesk))
    assert (dray.rank, dray.points, dray.affinity, hesk.rank) == (3, 10, 2, 1)


def test_an_npc_is_found_by_typing_and_introduced_from_the_list(cast, sit):
    gm, player = sit(cast.gm, "npcs"), sit(cast.bren_player)

    fill(gm, Find_an_NPC="hésk")
    expect(gm.get_by_role("link", name="Captain Dray")).to_be_hidden()
    press(gm, "Met: Hesk")

    sees(player, "Hesk")
    expect(gm.get_by_label("Find an NPC")).to_have_value("hésk")


def test_back_closes_a_dialog_and_its_draft_is_there_when_it_is_reopened(cast, sit):
    player = sit(cast.bren_player)
    follow(player, "Give a gift")
    fill(dialog(player), What_do_you_give="A long poem about")

    player.go_back()
    expect(dialog(player)).to_be_hidden()
    follow(player, "Give a gift")

    expect(dialog(player).get_by_label("What do you give")).to_have_value("A long poem about")


def test_a_filled_in_form_outlasts_signing_in_again_from_another_tab(cast, sit):
    gm = sit(cast.gm, "add_npc")
    fill(gm, Name="Wick")
    gm.context.clear_cookies(name="troth_session")
    press(gm, "Add")
    sees(gm, "You have been signed out")

    (other := gm.context.new_page()).goto("/accounts/login/")
    fill(other, User_name=cast.gm.user.username, Password=PASSWORD)
    press(other, "Sign in")
    sees(other, "Your campaigns")
    press(gm, "Add")

    sees(gm, "Wick was added")
