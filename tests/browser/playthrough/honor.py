from playwright.sync_api import expect

from tests.browser.playthrough.bonds import give
from tests.browser.playthrough.group import open_tab, submit
from tests.browser.steps import dialog, fill, follow, press, sees, top_card, unfold


def honor_page(group, name):
    open_tab(group.gm, "Honor")
    follow(group.gm, name)


def buy(group, player, purchase, total, **fields):
    open_tab(player, "Honor")
    follow(player, "Spend honor")
    dialog(player).get_by_label("On what").select_option(purchase)
    fill(dialog(player), **fields)
    submit(player, "Ask the GM")
    unfold(top_card(group.gm), "Reply, other dice")
    fill(top_card(group.gm), Real_dice_came_to=total)
    top_card(group.gm).get_by_role("button", name="Approve", exact=True).click()


def the_party_wins_a_hard_fight(group):
    """H3 H4 H5"""
    gm = group.gm
    honor_page(group, "Berrit")
    gm.locator("[name=code]").select_option("chivalric")
    fill(gm, **{"Honor-bound institution": "The Harbor Watch"})
    press(gm, "Save")
    sees(group.toasts, "bound to The Harbor Watch")
    honor_page(group, "Captain Dray")
    sees(gm, "20 of 100")

    open_tab(gm, "Table")
    with group.counting("A party honor event") as effort:
        follow(gm, "Honor event")
        expect(dialog(gm).get_by_label("Find an event")).to_be_focused()
        gm.keyboard.type("very hard\n")
        sees(dialog(gm), "honor 25 → 26")
        submit(gm, "Record it")
    assert effort.steps <= 5
    sees(group.berrit, "17 honor")


def a_bonus_and_a_loan(group):
    """K4 H7 H8"""
    gm, cale = group.gm, group.cale
    buy(group, cale, "skill", 4)
    sees(cale, "+5 on Diplomacy")
    open_tab(cale, "Bonds")
    give(cale, "Captain Dray", "A salve for his knee.", die=10)
    press(top_card(gm), "Good")
    sees(cale, "10 + 4 Diplomacy + 5 honor = 19")

    buy(group, group.anwen, "loan", 8, and_from_whom="A boat, from Dray", Value_in_gp=4000)
    sees(group.anwen, "It costs 4 honor at the start of each game session")
    group.next_session()
    sees(group.anwen, "= 18")
    press(group.inbox, "Returned")
    sees(group.toasts, "Anwen returned a loan")


def a_secret_gets_out(group):
    """H1 H6 H9 H10"""
    gm, berrit = group.gm, group.berrit
    open_tab(berrit, "Honor")
    open_tab(gm, "Table")
    follow(gm, "Honor event")
    dialog(gm).get_by_role("checkbox", name="Berrit", exact=True).check()
    fill(dialog(gm), What_happened="Sold the watchword.", Own_points=-30)
    dialog(gm).get_by_label("Unwitnessed").check()
    submit(gm, "Record it")
    berrit.reload()
    assert "watchword" not in berrit.content()

    open_tab(gm, "Honor")
    press(gm, "Make it known now")
    sees(berrit, "−30 asked, but honor stops at 0")
    sees(berrit, "At 0 honor, Will saves and Charisma-based checks take −2.")
    follow(berrit, "Renounce this code")
    submit(berrit, "Renounce it")
    open_tab(gm, "Table")
    follow(group.inbox, "Rule on it")
    sees(dialog(gm), "The Harbor Watch now counts them an enemy")
    expect(dialog(gm).get_by_label("Captain Dray")).to_be_checked()
    submit(gm, "Done")
    sees(berrit, "With no code there is no shame")


def a_short_rest(group):
    """S1 S2 S3 S4"""
    gm, dessa = group.gm, group.dessa
    follow(gm, "Short rest")
    press(gm, "Call a short rest")
    press(gm, "Interrupt it")
    sees(gm, "was interrupted")
    press(gm, "Call a short rest")
    open_tab(dessa, "Rest")
    fill(dessa, Current_hp=22)
    dessa.get_by_label("Intelligence").check()
    fill(dessa, Level_2_slots=2, Newly_prepared="Web, twice")
    sees(dessa, "You gain 8 temporary hit points")
    sees(dessa, "4 of 4 spell levels")
    press(dessa, "Finish the rest")
    sees(dessa, "Again tomorrow")
    open_tab(gm, "Table")
    follow(gm, "Short rest")
    press(gm, "Long rest")
    sees(group.toasts, "Dessa’s temporary hit points from a short rest are gone")
