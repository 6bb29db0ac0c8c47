"""The search box, the web, the forecast, recaps, bulk edits and viewing as a player."""

from playwright.sync_api import expect

from campaign.actions import bonds, deeds, npc_ties
from campaign.models import NPC, Request
from tests.browser.steps import dialog, fill, follow, press, sees
from tests.factories import NPCFactory, RelationshipFactory


def test_ctrl_k_finds_a_name_without_its_accents_and_starts_an_action(cast, sit):
    NPCFactory(campaign=cast.campaign, name="Éowyn Ørsted")
    gm = sit(cast.gm)

    gm.keyboard.press("Control+k")
    gm.keyboard.type("eowyn orst\n")
    expect(gm.get_by_role("heading", level=1)).to_have_text("Éowyn Ørsted")

    gm.keyboard.press("/")
    gm.keyboard.type("dray bren gift")
    sees(dialog(gm), "Bren → Captain Dray: forecast")
    gm.keyboard.press("ArrowDown")
    gm.keyboard.press("Enter")
    sees(dialog(gm), "Perfect")


def test_a_question_mark_lists_the_shortcuts_which_can_be_switched_off(cast, sit):
    gm = sit(cast.gm)
    gm.keyboard.press("?")
    sees(dialog(gm), "Rate the top gift")
    dialog(gm).get_by_label("Use the shortcuts").uncheck()
    gm.keyboard.press("Escape")

    gm.keyboard.press("/")
    expect(dialog(gm)).to_have_count(0)
    gm.keyboard.press("Control+k")
    sees(dialog(gm), "Record a deed")


def test_the_gm_looks_as_a_player_and_can_change_nothing(cast, sit):
    gm = sit(cast.gm, "party")
    follow(gm, "View as")
    sees(gm, "You are seeing what Bren’s player sees")
    expect(gm.get_by_text("Hesk")).to_have_count(0)

    follow(gm, "Give a gift")
    fill(dialog(gm), What_do_you_give="A forgery")
    press(dialog(gm), "Send")
    sees(dialog(gm), "nothing can be changed from it")
    assert not Request.objects.exists()


def test_the_web_is_drawn_filtered_and_kept_current(cast, sit):
    for npc in (cast.dray, cast.maelis):
        RelationshipFactory(pc=cast.bren, npc=npc, rank=2)
    gm = sit(cast.gm, "graph")
    sees(gm, "2 NPCs.")
    npc_ties.add_tie(cast.gm.act(), cast.hesk.id, other_id=cast.dray.id, label="", secret_label="spy")
    sees(gm, "3 NPCs.")

    fill(gm, Find_an_NPC="hesk")
    sees(gm, "2 NPCs.")
    gm.locator("#graph").click(
        position=gm.evaluate(f"cy.getElementById('{cast.hesk.id}').renderedPosition()")
    )
    sees(gm, "Hesk → Captain Dray: secretly spy")
    follow(gm, "As a list")
    sees(gm, "GM only: spy")


def test_no_two_of_600_npcs_are_drawn_on_top_of_each_other(cast, sit):
    for number, npc in enumerate(NPCFactory.create_batch(600, campaign=cast.campaign)):
        RelationshipFactory(pc=cast.bren if number % 5 else cast.isaude, npc=npc, rank=1 + number % 10)
    gm = sit(cast.gm, "graph")
    sees(gm, "600 NPCs. Only each one’s closest PC is drawn.")
    places = gm.evaluate("cy.nodes().map((node) => node.position())")
    points = [complex(place["x"], place["y"]) for place in places]
    assert min(abs(one - other) for at, one in enumerate(points) for other in points[:at]) > 80


def test_the_forecast_follows_its_assumptions(cast, sit):
    gm = sit(cast.gm, "forecast", cast.bren, cast.dray)
    fill(gm, Milestones_left=3)
    sees(gm, "Rank 10 by chapter 1, milestone 4: <1%")
    for mistake in (0, "abc"):
        fill(gm, Milestones_left=mistake)
        expect(gm.locator("#assumptions .problem")).to_have_text("Enter a whole number from 1 to 100.")
    fill(gm, Milestones_left=100)
    sees(gm, "Rank 10 by chapter 21, milestone 1: >99%")
    expect(gm.locator(".problem")).to_have_count(0)

    gm.goto(cast.gm.url("forecast", cast.bren, cast.hesk))
    sees(gm, "Today they have not met.")
    expect(gm.get_by_label("Milestones left")).to_have_value("100")


def test_a_recap_is_copied_as_markdown(cast, sit):
    deeds.record_deed(cast.gm.act(), pc_ids=[cast.bren.id], points={cast.dray.id: 2}, text="Saved the *ship*")
    bonds.set_terms(cast.gm.act(), cast.bren.id, cast.dray.id, affinity=5)
    gm = sit(cast.gm, "recap")
    gm.context.grant_permissions(["clipboard-read"])
    press(gm, "Copy as Markdown")
    assert gm.evaluate("navigator.clipboard.readText()").splitlines()[-3:] == [
        "## Bren",
        "",
        r"- Bren’s deed, with Captain Dray: +2 points “Saved the \*ship\*”",
    ]


def test_ticked_npcs_are_tagged_together_and_one_undo_takes_it_back(cast, sit):
    gm = sit(cast.gm, "npcs")
    gm.get_by_label("Tick Hesk").check()
    press(gm, "Tick all")
    gm.get_by_label("What to do with them").select_option("tag")
    gm.get_by_role("textbox", name="Tag").fill("docks")
    press(gm, "Do it")
    expect(gm.get_by_role("link", name="docks")).to_have_count(3)

    press(gm.locator("#toasts"), "Undo")
    expect(gm.get_by_role("link", name="docks")).to_have_count(0)
    assert not NPC.objects.exclude(tag_terms="").exists()


def test_ticks_outlast_a_search_and_a_rows_switch(cast, sit):
    gm = sit(cast.gm, "npcs")
    gm.get_by_label("Tick Hesk").check()
    fill(gm, Find_an_NPC="dray")
    expect(gm.get_by_label("Tick Maelis")).to_have_count(0)
    gm.get_by_label("Tick Captain Dray").check()
    for pressed in ("false", "true"):
        press(gm, "Available: Captain Dray")
        expect(gm.get_by_label("Available: Captain Dray")).to_have_attribute("aria-pressed", pressed)
    gm.get_by_label("What to do with them").select_option("tag")
    gm.get_by_role("textbox", name="Tag").fill("docks")
    gm.keyboard.press("Enter")
    sees(gm.locator("#toasts"), "docks")
    assert {npc.name for npc in NPC.objects.exclude(tag_terms="")} == {"Hesk", "Captain Dray"}


def test_a_digit_typed_in_the_search_box_rates_no_gift(cast, sit):
    cast.bren_player.post("send_gift", cast.bren, cast.dray, text="A compass.", check="Diplomacy")
    gm = sit(cast.gm)
    gm.keyboard.press("Control+k")
    gm.keyboard.type("hesk")
    sees(dialog(gm), "Characters")
    gm.keyboard.press("ArrowDown")
    gm.keyboard.press("2")
    expect(dialog(gm).get_by_role("searchbox")).to_have_value("hesk2")
    assert Request.objects.get().quality is None
