from playwright.sync_api import expect

from tests.browser.playthrough.group import card, open_tab, submit
from tests.browser.steps import dialog, fill, follow, press, sees, top_card, unfold

TOWN = ("Maelis Orn", "Nan Hobb", "Old Tam", "Reeve Pell", "Sister Iva")
DRAY = "Captain Dray"


def give(player, npc, text, die=None):
    follow(card(player, npc), "Give a gift")
    fill(dialog(player), What_do_you_give=text)
    if die:
        unfold(dialog(player), "I rolled a real die")
        fill(dialog(player), Your_d20=die)
    submit(player, "Send to the GM")


def rank_up(group, player, die):
    press(card(player, DRAY), "Ask to rank up")
    unfold(top_card(group.gm), "Reply, modifier, dice")
    fill(top_card(group.gm), Step_1_d20=die)
    press(top_card(group.gm), "Roll it all")


def roll_step(player, step, die):
    sees(player, f"step {step} of 3")
    fill(player, A_real_d20=die)
    press(player, "Roll Diplomacy")


def twenty_gifts(group):
    """K3 R7"""
    follow(card(group.berrit, TOWN[0]), "Give a gift")
    fill(dialog(group.berrit), What_do_you_give="I carry the crates.")
    press(dialog(group.berrit), "Send to the GM")
    dialog(group.berrit).get_by_label("Diplomacy is untrained").check()
    submit(group.berrit, "Send to the GM")
    with group.counting("A player's gift") as effort:
        give(group.anwen, TOWN[0], "I sing of her first lens.")
    assert (effort.taps, effort.fields, effort.keys) == (2, 1, 0)
    for player in group.players.values():
        for npc in TOWN[player in (group.anwen, group.berrit) :]:
            give(player, npc, "I stop by with a pie.")

    expect(group.inbox).to_have_attribute("data-waiting", "20")
    with group.counting("Rating 20 gifts") as effort:
        group.gm.keyboard.type("34523" * 4)
        sees(group.inbox, "Nothing is waiting")
    assert effort.steps == effort.keys == 20
    expect(card(group.dessa, TOWN[0]).get_by_role("link", name="Give a gift")).to_have_count(0)


def a_first_rank_after_a_slip_of_the_finger(group):
    """K2 K5 R1 R2 R4 R11 R15 R16"""
    gm, anwen = group.gm, group.anwen
    open_tab(gm, "Table")
    give(anwen, DRAY, "His brother's compass.", die=7)
    sees(top_card(gm), "The player rolled 7")
    gm.keyboard.press("1")
    group.undo("(Terrible)")
    sees(top_card(gm), "His brother's compass.")
    gm.keyboard.press("5")
    sees(group.toasts, "7 + 10 Diplomacy = 17 against DC 7 (Perfect) · beat it by 10 · real die")
    sees(card(anwen, DRAY), "Rank 0 · 5/2")

    rank_up(group, anwen, 2)
    sees(anwen, f"Rank 1 with {DRAY}!")
    follow(anwen, "See")
    for text in ("2 + 10 Diplomacy + 3 surplus = 15", "135 XP", "He cannot swim.", "Rank 1 · 2/5"):
        sees(anwen, text)
    expect(anwen.get_by_role("button", name="Ask to rank up")).to_have_count(0)


def the_fighter_repeats_himself(group):
    """R8 R9 R10"""
    gm, berrit = group.gm, group.berrit
    give(berrit, DRAY, "I carry the crates again.", die=18)
    unfold(top_card(gm), "Reply, repetition")
    fill(top_card(gm), Steps_down=1)
    sees(top_card(gm).get_by_role("button", name="Good"), "DC 16")
    press(top_card(gm), "Good")
    sees(group.toasts, "(Acceptable, down from Good for repetition)")
    sees(group.toasts, "key ability in place of Diplomacy")

    cell = group.open_cell("Table", "Berrit", DRAY)
    unfold(cell, "Affinity, met and available")
    cell.locator("[name=affinity]").select_option(label="Good +2")
    press(cell, "Save")
    sees(card(berrit, DRAY), "+2 affinity")
    press(cell, "Close")
    rank_up(group, berrit, 9)
    sees(berrit, f"Rank 1 with {DRAY}!")


def a_deed_and_a_level(group):
    """R5 R6 H2"""
    gm, anwen = group.gm, group.anwen
    for points in (20, 2):
        follow(gm, "Record a deed")
        dialog(gm).get_by_label("NPC").select_option(label=DRAY)
        fill(dialog(gm), What_happened="Kept the beacon lit.", Points=points)
        submit(gm, "Record it")
        if points == 20:
            group.undo("+20 points")
    open_tab(anwen, "Bonds")
    sees(card(anwen, DRAY), "Rank 1 · 4/5")

    follow(gm, "Level up")
    submit(gm, "Level up")
    sees(anwen, "You have 3 picks")
    sees(anwen, "25 honor")
    follow(anwen, "Choose")
    anwen.get_by_role("checkbox", name=DRAY).check()
    press(anwen, "Spend picks")
    sees(anwen, f"spent a level 8 pick on {DRAY}")
    open_tab(anwen, "Bonds")
    sees(card(anwen, DRAY), "Rank 1 · 6/5")


def a_breakthrough_fails(group):
    """R12 R13"""
    gm, anwen = group.gm, group.anwen
    follow(group.open_cell("Table", "Anwen", DRAY), "History and corrections")
    fill(gm.locator("#correction"), Rank=3, Points=12, Reason="Two sessions on paper.")
    press(gm.locator("#correction"), "Correct")
    sees(card(anwen, DRAY), "Ready for 4")
    open_tab(gm, "Table")
    press(card(anwen, DRAY), "Ask to rank up")
    press(top_card(gm), "Hand Anwen the dice")
    roll_step(anwen, 1, 8)
    roll_step(anwen, 2, 7)
    sees(anwen, "The next try has +2, and resumes at step 2.")


def the_breakthrough_resumes(group):
    """R14"""
    gm, anwen = group.gm, group.anwen
    press(card(anwen, DRAY), "Ask to rank up")
    press(top_card(gm), "Hand Anwen the dice")
    roll_step(anwen, 2, 6)
    roll_step(anwen, 3, 6)
    sees(anwen, f"Rank 4 with {DRAY}!")
    follow(anwen, "See")
    sees(anwen, "6 + 10 Diplomacy + 2 retry = 18")
    sees(anwen, "Skilled Bond")
