from playwright.sync_api import expect

from campaign.actions import accounts
from campaign.models import Award, Relationship
from tests.browser.chromium import PHONE
from tests.browser.steps import (
    dialog,
    fill,
    follow,
    make_account,
    next_milestone,
    press,
    sees,
    top_card,
    unfold,
)


def set_the_table(gm):
    gm.goto(f"/setup/{accounts.setup_token()}/")
    make_account(gm, "greta")
    fill(gm, Campaign_name="The Salt Road")
    press(gm, "Start it")
    follow(gm, "Add the PCs")
    fill(gm, Name="Bren", Level=3, Charisma=14)
    press(gm, "Add")
    sees(gm, "Bren joined the party")
    follow(gm, "NPCs")
    follow(gm, "Add an NPC")
    fill(gm, Name="Captain Dray")
    gm.get_by_label("The party has met them").check()
    press(gm, "Add")
    follow(gm, "Write rank 4")
    for number, line in enumerate(("Read his silence.", "Say what you saw.", "Stand by him.")):
        press(gm, "Add a step")
        gm.get_by_label("What the player reads").nth(number).fill(line)
        gm.get_by_label("DC").nth(number).fill("20")
    fill(gm, What_is_revealed="He lit the false beacon himself.", Name_of_the_Skilled_Bond="Watch-sworn")
    gm.get_by_role("button", name="Save", exact=True).click()
    sees(gm, "Rank 4 of Captain Dray was written")


def invite(gm, player):
    follow(gm, "Members")
    gm.get_by_label("To play").select_option(label="Bren")
    press(gm, "Make an invitation")
    expect(gm.get_by_alt_text("QR code")).to_be_visible()
    player.goto(gm.get_by_role("textbox", name="Link").input_value())
    make_account(player, "paulo")
    follow(gm, "Table")


def send_gift(player, text, die, diplomacy=None):
    follow(player, "Give a gift")
    fill(dialog(player), What_do_you_give=text)
    dialog(player).get_by_label("Then rank up if ready").check()
    unfold(dialog(player), "I rolled a real die")
    fill(dialog(player), Your_d20=die)
    press(dialog(player), "Send to the GM")
    if diplomacy:
        fill(dialog(player), Diplomacy_total=diplomacy)
        press(dialog(player), "Send to the GM")
    sees(player, "Gift sent, waiting for the GM")


def rate_perfect(gm, text):
    sees(top_card(gm), text)
    gm.keyboard.press("5")
    expect(gm.locator(".inbox")).not_to_contain_text(text)


def roll_for_the_player(gm, rank, die):
    sees(top_card(gm), f"Rank-up to {rank}")
    unfold(top_card(gm), "Reply, modifier, dice")
    fill(top_card(gm), Step_1_d20=die)
    press(top_card(gm), "Roll it all")
    sees(gm, f"Bren reached rank {rank} with Captain Dray")


def roll_step(player, line, die):
    sees(player, line)
    fill(player, A_real_d20=die)
    press(player, "Roll Diplomacy")


def test_a_gm_and_a_player_take_a_bond_to_rank_4_through_a_failed_and_resumed_breakthrough(new_page):
    gm, player = new_page(), new_page(PHONE)
    set_the_table(gm)
    invite(gm, player)

    send_gift(player, "A tin of pipe weed", 20, diplomacy="+8")
    rate_perfect(gm, "A tin of pipe weed")
    roll_for_the_player(gm, 1, 10)
    sees(player, "Rank 1 with Captain Dray!")
    next_milestone(gm)

    send_gift(player, "A chart of the shoals", 20)
    rate_perfect(gm, "A chart of the shoals")
    roll_for_the_player(gm, 2, 10)
    next_milestone(gm)

    send_gift(player, "A night on his watch", 20)
    rate_perfect(gm, "A night on his watch")
    sees(player, "Rank 2 · 8/9")
    follow(gm, "Record a deed")
    dialog(gm).get_by_label("NPC").select_option(label="Captain Dray")
    press(dialog(gm), "Record it")
    press(player, "Ask to rank up")
    roll_for_the_player(gm, 3, 10)
    next_milestone(gm)

    send_gift(player, "His brother's compass", 20)
    rate_perfect(gm, "His brother's compass")
    press(top_card(gm), "Hand Bren the dice")
    roll_step(player, "Read his silence.", 15)
    roll_step(player, "Say what you saw.", 3)
    sees(player, "The next try has +2, and resumes at step 2.")
    sees(player, "Again next milestone.")
    assert "false beacon" not in player.content()
    next_milestone(gm)

    press(player, "Ask to rank up")
    sees(top_card(gm), "Read his silence. (passed)")
    press(top_card(gm), "Hand Bren the dice")
    roll_step(player, "Say what you saw.", 10)
    roll_step(player, "Stand by him.", 10)
    sees(player, "Rank 4 with Captain Dray!")
    follow(player, "See")
    sees(player, "10 + 8 Diplomacy + 2 retry = 20")
    sees(player, "He lit the false beacon himself.")
    sees(player, "Skilled Bond: Watch-sworn")
    sees(gm.locator(".grid"), "Rank 4 · 12/16")

    bond = Relationship.objects.get().bond
    assert (bond.rank, bond.points, bond.failures, bond.passed) == (4, 12, 0, 0)
    assert sorted(Award.objects.values_list("xp", flat=True)) == [135, 200, 800, 1_200]
