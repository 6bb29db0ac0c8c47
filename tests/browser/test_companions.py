from playwright.sync_api import expect

from campaign.actions import calendar, companions, levels
from campaign.models import NPC, PC, Companion, Contact
from campaign.queries.recruiting import Recruit
from rules.companions import Kind
from tests.browser.steps import dialog, fill, follow, press, sees, unfold

PASTED = """The docks:
Lars, male human expert 1, sailor
Gate guard ×3, human warrior 1
The temple:
Mira, female elf adept 1, acolyte"""


def open_tab(page, name):
    follow(page.get_by_role("navigation", name="Campaign"), name)


def a_wolf(cast):
    recruit = Recruit(Kind.ANIMAL_COMPANION, name="Ash", details={"race": "wolf"})
    companions.add_companion(cast.gm.act(), cast.bren.id, recruit=recruit)
    return NPC.objects.get(name="Ash")


def test_a_leader_recruits_loses_and_revives_a_cohort_and_then_promotes_a_follower(cast, sit):
    PC.objects.filter(id=cast.bren.id).update(level=9)
    gm = sit(cast.gm, "leadership", cast.bren)
    gm.get_by_label("alignment").select_option("LG")
    press(gm, "Grant Leadership")
    sees(gm, "A cohort of up to level 7.")

    follow(gm, "Recruit a cohort")
    gm.get_by_label("Who").select_option(label="Captain Dray")
    fill(gm, Class="fighter", Level=8)
    sees(gm, "level 7 is the most")
    fill(gm, Level=6)
    gm.get_by_label("Alignment").select_option("CG")
    sees(gm, "That alignment opposes Bren’s")
    press(gm, "Add")
    sees(gm, "Bren’s cohort · fighter 6")

    player = sit(cast.bren_player, "followers", cast.bren)
    fill(player, One_on_each_line=PASTED)
    sees(player, "5 followers will be added")
    press(player, "Add them")
    expect(player.get_by_role("group", name="The docks").get_by_role("checkbox")).to_have_count(4)
    sees(player, "1 free")

    follow(gm, "Death or parting")
    fill(dialog(gm), How_it_happened="Bren sent him first over the bridge.")
    dialog(gm).get_by_label("Bren caused this death").check()
    press(dialog(gm), "Record it")
    sees(gm, "Died on")
    follow(gm, "Revive")
    sees(dialog(gm), "2 negative levels")
    dialog(gm).get_by_label("What is left").select_option(label="Part of it")
    sees(dialog(gm), "Raise dead needs the whole body")
    dialog(gm).get_by_role("radio", name="Resurrection · 10,000 gp").check()
    dialog(gm).get_by_label("fair and generous").check()
    press(dialog(gm), "Bring Captain Dray back")
    sees(gm, "for 10,000 gp, with 1 negative level")
    sees(player, "Follower score 12")

    follow(gm, "Death or parting")
    dialog(gm).get_by_label("Was dismissed").check()
    press(dialog(gm), "Record it")
    sees(gm, "Dismissed on")
    open_tab(gm, "Companions")
    follow(gm, "5 followers")
    follow(gm, "Lars")
    follow(gm, "Promote to cohort")
    fill(gm, Level=4)
    press(gm, "Make it so")
    sees(gm, "Bren’s cohort · male human expert 4")

    sees(player, "4 free")
    lars = Companion.objects.get(npc__name="Lars")
    assert (lars.kind, lars.npc.background, Contact.objects.get(npc=lars.npc).trust) == ("cohort", False, 4)


def test_a_player_proposes_what_a_level_brings_and_the_gm_approves_it(cast, sit):
    wolf = a_wolf(cast)
    levels.level_up(cast.gm.act(), from_levels={cast.bren.id: 3})
    gm, player = sit(cast.gm), sit(cast.bren_player, "pc", cast.bren)

    sees(player, "Hit Dice 3 → 4")
    follow(player.locator(f"#due-{wolf.id}"), "Choose")
    fill(dialog(player), Feat_1="Cleave", Skill="stealth", Ranks=2)
    press(dialog(player), "Send to the GM")
    sees(dialog(player), "Cleave is not an animal feat")
    dialog(player).get_by_label("Ability increase").select_option("Intelligence")
    press(dialog(player), "Send to the GM")
    sees(gm.locator(".inbox"), "Cleave; ranks in Stealth 2; +1 Intelligence")
    press(gm.locator(".inbox"), "Approve")

    sees(player, "Ash advanced")
    assert Companion.objects.get().intelligence == 3


def test_a_trick_takes_its_week_and_is_then_a_command(cast, sit):
    wolf = a_wolf(cast)
    gm, player = sit(cast.gm), sit(cast.bren_player, "companion", wolf)

    follow(player, "Teach")
    fill(dialog(player), Which_trick="Fetch")
    press(dialog(player), "Send to the GM")
    fill(dialog(player), Handle_Animal_total=6)
    press(dialog(player), "Send to the GM")
    press(gm, "Begin it")
    sees(player, "a check on 4 Frost")
    calendar.move_date(cast.gm.act(), from_day=0, to_day=7)
    fill(player, A_real_d20=5)
    press(player, "Roll Handle Animal")
    sees(player, "learned the trick “fetch”")

    follow(player, "Handle Animal")
    fill(dialog(player), A_real_d20=1)
    press(dialog(player), "Roll")
    sees(player, "1 + 6 Handle Animal + 4 link = 11")


def test_a_spectator_is_handed_a_companion_and_fills_in_its_rest(cast, sit):
    wolf = a_wolf(cast)
    gm, guest = sit(cast.gm, "companion", wolf), sit(cast.spectator, "companions")
    fill(gm, A_new_hook="It was raised by the enemy.")
    press(gm.locator("#new-hook"), "Add")
    sees(gm, "It was raised by the enemy.")
    gm.get_by_label("Handed to").select_option(label=cast.spectator.user.username)
    press(gm, "Hand over")
    follow(guest, "Ash")

    gm.goto(cast.gm.url("rests"))
    gm.get_by_label("Ash").check()
    press(gm, "Call a short rest")
    follow(guest, "Fill it in")
    fill(dialog(guest), Current_hp=4, Maximum=20)
    press(dialog(guest), "Finish the rest")

    sees(guest, "Short rest: 7 temporary hp")
    expect(guest.get_by_text("raised by the enemy")).to_have_count(0)


def test_ticked_followers_move_to_another_base_or_die_together(cast, sit):
    PC.objects.filter(id=cast.bren.id).update(level=9)
    cast.gm.post("grant_leadership", cast.bren)
    cast.gm.post("followers", cast.bren, text=PASTED)
    gm = sit(cast.gm, "followers", cast.bren)

    gm.get_by_role("checkbox", name="Lars").check()
    fill(gm, Move_those_ticked_to="The temple")
    press(gm, "Move")
    sees(gm.get_by_role("group", name="The temple"), "Lars")
    press(gm.get_by_role("group", name="The docks"), "Tick all")
    unfold(gm, "record their death")
    gm.get_by_label("Bren caused this death").check()
    press(gm, "Record it")

    sees(gm, "The 3 dead or gone")
    sees(gm, "Follower score 10")
