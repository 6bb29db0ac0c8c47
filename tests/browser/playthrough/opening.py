"""From the first page to a table with players at it."""

from playwright.sync_api import expect

from campaign.actions import accounts
from tests.browser.playthrough.group import PCS, open_tab, submit
from tests.browser.steps import dialog, fill, follow, make_account, press, sees, upload

BLOCK = """{}
Human {} 7
NG Medium humanoid (human)
hp {}
Str 12, Dex 12, Con 12, Int {}, Wis 14, Cha {}
Base Atk +{}
Skills {}
"""
SHEETS = (
    ("bard", 42, 12, 17, 5, "Diplomacy +10"),
    ("fighter", 60, 10, 8, 7, "Intimidate +5"),
    ("druid", 48, 10, 12, 5, "Diplomacy +4, Handle Animal +9"),
    ("wizard", 30, 18, 14, 3, "Diplomacy +6"),
)
PARTY = "\n".join(BLOCK.format(name, *sheet) for name, sheet in zip(PCS, SHEETS, strict=True))
NPCS = """Name;Title;CR;Diplomacy;Stealth;Rank 1
Captain Dray;Harbor watch;4;2;4;He cannot swim.
Maelis Orn;Lensgrinder;1;3;0;
Nan Hobb;Baker;1/2;1;0;
Old Tam;Dealer in salvage;3;2;4;
Reeve Pell;Tax collector;2;6;0;
Sister Iva;Almoner;2;5;0;
Wick;Lamplighter;1/3;0;2;
"""


def first_gift(group):
    """K1 R3"""
    gm = group.gm
    with group.counting("From the first page to a first rated gift") as effort:
        gm.goto(f"/setup/{accounts.setup_token()}/")
        make_account(gm, "greta")
        fill(gm, Campaign_name="The Salt Road")
        press(gm, "Start it")
        follow(gm, "import them")
        fill(gm, Or_paste_here=PARTY)
        press(gm, "Import")
        sees(gm, "Wizard 7")
        follow(gm, "Import")
        upload(gm, "town.csv", NPCS)
        press(gm, "Import")
        gm.get_by_role("checkbox", name="Tick Wick").check()
        press(gm, "Tick all")
        press(gm, "Do it")
        sees(group.toasts, "were introduced")
        sees(cell := group.open_cell("Table", "Anwen", "Wick"), "Rank 0 · 2/2")
        press(cell, "Good")
        sees(group.toasts, "against DC 12 (Good)")
    assert effort.seconds < 3 * 60


def invitations(group):
    gm = group.gm
    for name, player in group.players.items():
        open_tab(gm, "Members")
        gm.get_by_label("To play").select_option(label=name)
        press(gm, "Make an invitation")
        player.goto(gm.get_by_role("textbox", name="Link").input_value())
        make_account(player, f"plays-{name.lower()}")
        expect(player.get_by_role("heading", level=1)).to_have_text(name)


def a_calendar_of_our_own(group):
    """T3"""
    gm = group.gm
    open_tab(gm, "Table")
    follow(gm, "Move on")
    follow(dialog(gm), "Edit the calendar")
    fill(gm, Name_of_the_month="Saltmonth")
    press(gm, "Save the calendar")
    sees(group.toasts, "The calendar was edited")
    open_tab(gm, "Table")
    sees(gm, "1 Saltmonth")


def the_last_milestone(group):
    """T1 T2"""
    gm = group.gm
    open_tab(gm, "Table")
    sees(gm, "Chapter 2 · 5 of 5")
    follow(gm, "Next milestone")
    fill(dialog(gm), Name_the_new_milestone="Landfall")
    submit(gm, "Advance the milestone")
    sees(gm, "Chapter 3 · 1 of 5")
    sees(gm, "3 · in play")
    open_tab(group.anwen, "Journal")
    sees(group.anwen, "Chapter 3, milestone 1 began: Landfall")
