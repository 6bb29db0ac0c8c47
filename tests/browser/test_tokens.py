from playwright.sync_api import expect

from tests.api.manual import example
from tests.browser.steps import dialog, fill, follow, press, sees


def test_a_player_makes_a_token_that_the_manuals_macro_uses_from_another_site(cast, sit, new_page, server):
    player = sit(cast.bren_player, "journal")
    player.locator("#account-menu summary").click()
    follow(player, "API tokens")
    fill(player, What_will_use_it="Tabletop")
    player.get_by_label("It may take actions too").check()
    press(player, "Make it")
    token = dialog(player).get_by_label("Token", exact=True).input_value()
    sees(player, "Reads and acts")

    tabletop = new_page()
    tabletop.goto(server.url.replace("localhost", "127.0.0.1") + "/static/icon.svg")
    macro = f"async ([troth, token, pc, npc]) => {{ {example('js')} return result; }}"
    arguments = [server.url, token, str(cast.bren.id), str(cast.dray.id)]
    assert "I held the gate" in tabletop.evaluate(macro, arguments)["entry"]["lines"][0]["text"]
    sees(player, "last used")
    expect(dialog(player).get_by_label("Token", exact=True)).to_have_value(token)

    press(dialog(player), "Close")
    player.evaluate("window.confirm = () => true; 0")
    press(player, "Revoke")
    sees(player, "no longer works")
    assert tabletop.evaluate(macro, arguments)["errors"][0]["code"] == "unauthorized"
