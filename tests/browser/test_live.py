from django.db import OperationalError
from playwright.sync_api import expect

from campaign.actions import gifts, members, npcs
from campaign.actions.gifts import Rating
from campaign.models import Member
from campaign.queries import live as queries
from campaign.web import live
from rules.gifts import Quality
from tests.browser.steps import dialog, fill, follow, press, sees, top_card, unfold, until

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def send(cast, npc, text):
    gifts.send_gift(cast.bren_player.act(), cast.bren.id, npc.id, text=text, check="Diplomacy")


def give(cast, reply):
    rating = Rating(Quality.GOOD, die=20, reply=reply)
    gifts.give_gift(cast.gm.act(), cast.bren.id, cast.dray.id, check="Diplomacy", rating=rating)


def test_two_browsers_follow_each_other_without_polling_and_keep_what_is_half_typed(cast, sit):
    send(cast, cast.dray, "A lantern")
    gm, player = sit(cast.gm), sit(cast.bren_player)
    expect(gm).to_have_title("(1) Table · The Salt Road")
    unfold(top_card(gm), "Reply, repetition")
    fill(top_card(gm), Captain_Dray_replies="It is very")
    follow(player.get_by_role("article", name="Maelis Orn"), "Give a gift")
    fill(dialog(player), What_do_you_give="A lens")
    asked = []
    gm.on("request", lambda request: asked.append(request.url))

    press(dialog(player), "Send")
    expect(gm).to_have_title("(2) Table · The Salt Road")
    # A card in use asks for its odds again after a refresh.
    assert [url for url in asked if not url.endswith("/odds/")] == [gm.url]
    player.get_by_role("article", name="Captain Dray").get_by_role("link", name="Captain Dray").click()
    fill(player, Your_notes="He seems to")
    gm.keyboard.type(" bright.")
    press(top_card(gm), "Good")

    sees(player, "It is very bright.")
    player.keyboard.type(" like me.")
    expect(player.get_by_label("Your notes")).to_have_value("He seems to like me.")


def test_ten_open_tabs_share_one_stream_which_outlives_the_tab_that_holds_it(cast, sit, server):
    tabs = [first := sit(cast.gm)]
    for _ in range(9):
        tabs.append(first.context.new_page())
        tabs[-1].goto(first.url)
    until(first, lambda: server.streams == 1)
    send(cast, cast.dray, "A lantern")
    for tab in tabs:
        sees(tab, "A lantern")

    tabs.pop().goto("about:blank")
    send(cast, cast.maelis, "A lens")
    for tab in tabs:
        sees(tab, "A lens")
    until(first, lambda: server.streams == 1)


def test_a_page_says_that_the_server_is_away_and_catches_up_after_its_restart(cast, sit, server):
    player = sit(cast.bren_player, "bond", cast.bren, cast.dray)
    fill(player, Your_notes="Half a thou")
    until(player, lambda: server.streams == 1)

    server.stop()
    try:
        sees(player, "Offline. This page will catch up by itself.")
        give(cast, "While you were out.")
    finally:
        server.start()

    sees(player, "While you were out.")
    expect(player.locator("#offline")).to_be_hidden()
    expect(player.get_by_label("Your notes")).to_have_value("Half a thou")


def test_a_phone_that_lost_its_network_says_so_and_catches_up(cast, sit):
    player = sit(cast.bren_player)
    player.context.set_offline(True)
    sees(player, "Offline.")
    give(cast, "Where were you?")
    player.context.set_offline(False)
    sees(player, "Where were you?")
    expect(player.locator("#offline")).to_be_hidden()


def test_a_phone_that_slept_holds_no_stream_counts_its_news_and_wakes_to_it(cast, sit, server):
    npcs.edit_npc(cast.gm.act(), cast.hesk.id, title="A stranger")
    player = sit(cast.bren_player, "party")
    until(player, lambda: Member.objects.get(id=cast.bren_player.member.id).read_at)
    player.evaluate(HIDE, True)
    until(player, lambda: server.streams == 0)

    give(cast, "Sleep well?")
    player.evaluate("countInTitle()")
    expect(player).to_have_title("(1) Party · The Salt Road")
    player.evaluate(HIDE, False)

    sees(player.get_by_role("region", name="Since your last visit"), "Sleep well?")
    expect(player).to_have_title("Party · The Salt Road")
    follow(player.get_by_role("navigation"), "Bonds")
    sees(player, "Give a gift")
    expect(player.get_by_text("Since your last visit")).to_have_count(0)


def test_a_removed_member_stops_receiving_and_is_told(cast, sit, server):
    player = sit(cast.bren_player)
    until(player, lambda: server.streams == 1)
    members.remove_member(cast.gm.act(), cast.bren_player.member.id)
    sees(player, "no longer in this campaign")
    assert server.streams == 0


def test_a_stream_that_has_run_its_time_is_renewed_unnoticed(cast, sit, monkeypatch):
    monkeypatch.setattr(live, "LIFETIME_SECONDS", (0.05, 0.05))
    gm, opened = sit(cast.gm), []
    gm.on("request", lambda request: opened.append(request.url.endswith("/live/")))
    until(gm, lambda: sum(opened) > 2)
    expect(gm.locator("#offline")).to_be_hidden()
    send(cast, cast.dray, "A lantern")
    sees(gm, "A lantern")


def test_the_watcher_outlasts_a_database_that_was_away(cast, sit, monkeypatch):
    def refuse(told):
        refused.append(told)
        raise OperationalError

    refused, gm = [], sit(cast.gm)
    with monkeypatch.context() as patch:
        patch.setattr(queries, "news", refuse)
        until(gm, lambda: refused)
        send(cast, cast.dray, "A lantern")
    sees(gm, "A lantern")
