from tests.browser.steps import dialog, fill, follow, press, sees
from tests.discord.mock import PARTY, Discord


def test_a_gm_sets_up_the_channel_tests_it_and_shares_a_recap(cast, sit):
    discord = Discord()
    cast.gm.post("switch_npc", cast.hesk, set="met")
    gm = sit(cast.gm, "settings")
    follow(gm.get_by_role("main"), "Discord")
    party = gm.get_by_role("region", name="The party’s channel")
    fill(party, Webhook_address="https://example.com/hook")
    press(party, "Save")
    sees(party, "Copy Webhook URL")
    fill(party, Webhook_address=PARTY)
    press(party, "Save")
    press(party, "Send a test")
    sees(party, "Sending a test")
    assert len(discord.after()) == 1
    sees(party, "Working.")

    gm.goto(cast.gm.url("recap"))
    follow(gm, "Share…")
    press(gm, "Share, and post to Discord")
    sees(gm, "The GM shared a recap")
    assert discord.after(61) == ["**Recap: Game session 1**\n__The party__\n- The party met Hesk."]

    player = sit(cast.bren_player, "journal")
    player.context.grant_permissions(["clipboard-read"])
    follow(player, "Copy")
    press(dialog(player), "Copy")
    assert player.evaluate("navigator.clipboard.readText()") == "The GM shared a recap: Game session 1."
