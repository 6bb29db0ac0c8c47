from playwright.sync_api import expect

from campaign.models import NPC, OPEN, PC, Campaign, Request
from tests.browser.steps import fill, follow, press, sees, top_card, upload

PARTY = """Anwen Reed
Female human bard 4
CG Medium humanoid (human)
hp 25 (4d8+4)
Str 10, Dex 14, Con 12, Int 12, Wis 9, Cha 17
Base Atk +3; CMB +3; CMD 15
Skills Diplomacy +10, Perform (sing) +12, Sailing +4

Berrit CR 2
Male dwarf fighter 3
LN Medium humanoid (dwarf)
hp 30 (3d10+9)
Str 16, Dex 12, Con 16, Int 10, Wis 13, Cha 8
Base Atk +3; CMB +6; CMD 17
Skills Intimidate +5
"""


def test_a_gm_imports_a_party_and_plays_a_gift_with_it(cast, sit):
    gm = sit(cast.gm, "party")
    follow(gm, "Import")
    fill(gm, Or_paste_here=PARTY)
    sees(gm, "“Sailing +4” is not a skill that Troth knows")
    gm.get_by_label("What Berrit becomes").select_option(label="A PC")
    press(gm, "Import")
    sees(gm, "Imported Anwen Reed, Berrit")
    anwen = PC.objects.get(name="Anwen Reed")
    assert PC.objects.get(name="Berrit").charisma == 8

    PC.objects.filter(id=anwen.id).update(player=cast.bren_player.member)
    player = sit(cast.bren_player, "send_gift", anwen, cast.dray)
    player.get_by_role("textbox").first.fill("A song about his ship.")
    press(player, "Send")
    gm.goto(cast.gm.url("table"))
    sees(top_card(gm), "Diplomacy +10")
    press(top_card(gm), "Good")
    expect(top_card(gm)).to_have_count(0)
    assert Request.objects.get(pc=anwen).status not in OPEN


def test_a_guess_at_a_column_is_corrected_and_a_second_import_shows_the_differences(cast, sit):
    gm = sit(cast.gm, "import")
    upload(gm, "npcs.csv", "Our people\nName;Looks;CR\nZoë;Tall;2-Jan\n")
    sees(gm, "Cell C3, the CR of Zoë, holds the date")
    upload(gm, "fixed.csv", "Our people\nName;Looks;CR\nZoë;Tall;1/2\n")
    sees(gm, "1 new")
    gm.get_by_label("Looks").select_option(label="Public description")
    press(gm, "Import")
    sees(gm, "Imported Zoë")
    assert NPC.objects.values_list("description", "met").get(name="Zoë") == ("Tall", False)

    follow(gm, "Import")
    fill(gm, Or_paste_here="Name,CR\nZoe,3")
    sees(gm, "CR: 1/2 → 3")


def test_a_campaign_is_downloaded_and_imported_by_someone_else(cast, sit):
    gm = sit(cast.gm, "export")
    with gm.expect_download() as download:
        follow(gm, "Download the campaign")
    other = sit(cast.spectator)
    other.goto("/")
    other.get_by_text("Import a campaign").click()
    other.locator("[type=file]").set_input_files(download.value.path())
    press(other, "Import")
    sees(other, "The campaign is here")
    copy = Campaign.objects.exclude(id=cast.campaign.id).get()
    assert [member.user for member in copy.members.all()] == [cast.spectator.user]
    assert NPC.objects.filter(campaign=copy).count() == 3
