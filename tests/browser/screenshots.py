"""Takes the manual's pictures from the sample campaign: `python -m tests.browser.screenshots`."""

import json
import os
import subprocess
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.benchmarks import server
from tests.browser import chromium
from tests.browser.steps import dialog, fill, follow, press, sees, unfold

PICTURES = Path(__file__).parents[2] / "docs/pictures"
GUTTER = 24
STAT_BLOCK = """Marit the Ferrier CR 3
Female human expert 5
LN Medium humanoid (human)
hp 22 (5d8)
Fort +1, Ref +2, Will +5
Str 9, Dex 12, Con 10, Int 13, Wis 12, Cha 14
Base Atk +3; CMB +2; CMD 13
Skills Diplomacy +10, Knowledge (local, nobility) +9, Rowing +7"""


def sign_in(browser, address, demo, login, device):
    page = browser.new_context(base_url=address, reduced_motion="reduce", **device).new_page()
    page.goto(f"/accounts/login/?next={demo['campaign_url']}")
    fill(page, User_name=login["username"], Password=login["password"])
    press(page, "Sign in")
    return page


def take(subject):
    return Image.open(BytesIO(subject.screenshot()))


def save(name, *shots):
    width, height = shots[0].size
    sheet = Image.new("RGB", (len(shots) * (width + GUTTER) - GUTTER, height), "#8d8376")
    for index, shot in enumerate(shots):
        sheet.paste(shot, (index * (width + GUTTER), 0))
    sheet.quantize(dither=Image.Dither.NONE, method=Image.Quantize.FASTOCTREE).save(
        PICTURES / name, optimize=True
    )


def photograph(gm, player):
    sees(gm, "Waiting for you")
    save("table.png", take(gm))

    follow(gm, "Set the terms")
    dialog(gm).get_by_role("radio", name="Risk 2").check()
    sees(dialog(gm), "An enticement of")
    save("terms.png", take(dialog(gm)))
    press(dialog(gm), "Close")

    sees(player, "Give a gift")
    bonds = take(player)
    follow(player, "Give a gift")
    fill(dialog(player), What_do_you_give="I resole her slippers with the good felt.")
    gift = take(player)
    press(dialog(player), "Close")

    card = gm.locator(".request", has_text="Rank-up to")
    follow(gm, "more waiting")
    unfold(card, "Reply, modifier, dice")
    for die in card.get_by_label("d20").all():
        die.fill("17")
    press(card, "Roll it all")
    follow(player.locator(".triumph", has_text="Dunya"), "See")
    sees(player, "What you have learned")
    save("phone.png", bonds, gift, take(player))


def photograph_honor(player):
    follow(player.get_by_role("navigation"), "Honor")
    sees(player, "Ledger")
    ledger = take(player)
    follow(player, "Spend honor")
    dialog(player).get_by_label("On what").select_option("favor")
    sees(dialog(player), "5d6")
    save("honor.png", ledger, take(player))


def photograph_preparing(gm, home):
    gm.goto(f"{home}web/")
    sees(gm, "NPCs. Choose")
    save("web.png", take(gm))
    for name, words, link, title in (
        ("forecast.png", "pia odile", "forecast", "Rank 10 by"),
        ("companion.png", "deacon", "Deacon", "Plot hooks"),
    ):
        gm.keyboard.press("Control+k")
        gm.keyboard.type(words)
        follow(dialog(gm), link)
        sees(gm, title)
        save(name, take(gm))

    gm.goto(f"{home}import/")
    fill(gm, Or_paste_here=STAT_BLOCK)
    sees(gm, "1 new")
    save("import.png", take(gm))


def main():
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TROTH_DATA_DIR"] = folder
        os.environ.pop("DATABASE_URL", None)
        demo = json.loads(subprocess.check_output([*server.MANAGE, "demo", "--json"]))
        with server.serving() as port, sync_playwright() as playwright:
            browser, address = chromium.launch(playwright), f"http://127.0.0.1:{port}"
            gm = sign_in(browser, address, demo, demo["gm"], chromium.LAPTOP)
            player = sign_in(browser, address, demo, demo["players"][0], chromium.PHONE)
            photograph(gm, player)
            photograph_honor(sign_in(browser, address, demo, demo["players"][2], chromium.PHONE))
            photograph_preparing(gm, demo["campaign_url"])


if __name__ == "__main__":
    main()
