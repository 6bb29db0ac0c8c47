from playwright.sync_api import expect

from campaign.actions import calendar, contacts, interactions, tasks
from campaign.actions.tasks import Parley
from campaign.models import Contact, Task
from campaign.queries.negotiations import Terms
from rules.skills import Check
from rules.tasks import Job
from tests.browser.steps import dialog, fill, follow, press, sees, unfold


def trust_of(npc):
    contact = Contact.objects.get(npc=npc)
    return contact.state, contact.trust


def test_five_interactions_lead_to_an_enticed_task_a_critical_failure_and_trust_lost_elsewhere(cast, sit):
    contacts.grant_contact(cast.gm.act(), cast.bren.id, cast.maelis.id, trust=4)
    gm, player = sit(cast.gm), sit(cast.bren_player, "pc_contacts", cast.bren)
    dray, inbox = player.get_by_role("article", name="Captain Dray"), gm.locator(".inbox")

    for number in range(1, 6):
        sees(dray, f"{number - 1} of 5")
        follow(dray, "Log an interaction")
        fill(dialog(player), What_happened=f"Round {number} is on me")
        press(dialog(player), "Send to the GM")
        sees(inbox, f"Round {number} is on me")
        press(inbox, "Positive")
    sees(dray, "Trust 1 Wary")

    follow(dray, "Ask for something")
    fill(dialog(player), What_do_you_ask="Leave the customs shed unlocked")
    dialog(player).get_by_label("Offer an enticement").check()
    press(dialog(player), "Send to the GM")
    follow(inbox, "Set the terms")
    terms = dialog(gm)
    terms.get_by_role("radio", name="Risk 2").check()
    terms.get_by_label("They roll").select_option("Stealth")
    unfold(terms, "type and gear")
    fill(terms, Level=9, Task=3)
    expect(terms.get_by_label("An enticement of 3,900 gp")).to_be_checked()
    terms.get_by_label("Captain Dray’s Diplomacy").fill("2")
    terms.get_by_label("Captain Dray’s Stealth").fill("4")
    for chance in ("66% agrees", "50% succeeds", "30% fails badly"):
        sees(terms, chance)
    unfold(terms, "Real dice")
    terms.get_by_label("PC’s d20").fill("10")
    fill(terms, Their_d20=13)
    press(terms, "Put it to Captain Dray")
    sees(dray, "an enticement of 3,900 gp")

    follow(gm, "Move on")
    sees(dialog(gm), "Captain Dray is back from a task for Bren")
    press(dialog(gm), "Move the date")
    fill(inbox, A_real_d20=6)
    press(inbox, "Roll it")
    sees(inbox, "Failed badly")
    player.reload()
    sees(dray, "Under way")
    fill(inbox, What_they_report="The sergeant saw me.")
    press(inbox, "Tell the player")
    sees(dray, "The sergeant saw me.")
    sees(dray, "Pay 2,600 gp, or lose them.")

    follow(inbox, "It was not")
    sees(dialog(gm), "Maelis Orn: trust 4 → 3")
    press(dialog(gm), "Close it as not put right")

    sees(dray, "Captain Dray is lost as a contact.")
    sees(player, "granted contacts start 1 lower in trust")
    assert (trust_of(cast.dray), trust_of(cast.maelis)) == (("lost", 1), ("current", 3))


def test_a_contacts_gear_is_asked_for_before_the_player_is_told_to_pay(cast, sit):
    pair = cast.bren.id, cast.dray.id
    contacts.grant_contact(cast.gm.act(), *pair, trust=4)
    tasks.ask_task(cast.bren_player.act(), *pair, text="Open the shed")
    task, profile = Task.objects.get(), {"numbers": {"Diplomacy": 0, "Stealth": 0}}
    terms, parley = Terms(Job("9", 3), Check.named("Stealth")), Parley(die=20, their_die=1, profile=profile)
    tasks.negotiate(cast.gm.act(), task.id, terms=terms, parley=parley)
    tasks.roll_task(cast.gm.act(), task.id, die=1)
    gm = sit(cast.gm)
    fill(gm, What_they_report="They have me.")
    follow(gm, "Give their gear")
    fill(dialog(gm), Level=9)
    press(dialog(gm), "Save")
    expect(gm.get_by_role("link", name="Give their gear")).to_be_hidden()
    press(gm, "Tell the player")
    sees(gm, "Pay 3,900 gp")
    assert Task.objects.get().report == "They have me."


def test_a_task_asked_aloud_goes_from_its_cell_straight_to_the_terms(cast, sit):
    gm = sit(cast.gm, "contacts")

    gm.locator(".grid td a").first.click()
    press(dialog(gm), "Grant")
    follow(dialog(gm), "Ask for something")
    fill(dialog(gm), What_do_you_ask="Rob the mint")
    press(dialog(gm), "On to the terms")
    dialog(gm).get_by_role("radio", name="Risk 4").check()
    sees(dialog(gm), "They will refuse, with no roll")
    press(dialog(gm), "Put it to Captain Dray")

    sees(gm.locator("#toasts"), "it is too risky for their trust")
    assert Task.objects.get().state == "refused"


def test_a_player_rolls_the_attempt_that_an_interaction_earned(cast, sit):
    contacts.grant_contact(cast.gm.act(), cast.bren.id, cast.dray.id, trust=2)
    interactions.log_interaction(cast.gm.act(), cast.bren.id, cast.dray.id, text="Saved him.", profound=True)
    player = sit(cast.bren_player, "pc_contacts", cast.bren)

    fill(player, A_real_d20=2)
    press(player, "Try to raise trust +13")

    sees(player, "Trust 3 Reliable")
    sees(player, "Again next level.")


def test_a_year_apart_is_one_card(cast, sit):
    for npc in (cast.dray, cast.maelis):
        contacts.grant_contact(cast.gm.act(), cast.bren.id, npc.id, trust=3)
    calendar.move_date(cast.gm.act(), from_day=0, to_day=365)
    gm = sit(cast.gm)
    expect(gm.locator(".inbox > .card")).to_have_count(1)

    press(gm, "Skip all")

    sees(gm, "Nothing is waiting")
    assert [trust_of(npc) for npc in (cast.dray, cast.maelis)] == [("current", 3)] * 2
