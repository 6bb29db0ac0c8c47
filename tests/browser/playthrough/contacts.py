from tests.browser.playthrough.group import card, open_tab, submit
from tests.browser.steps import dialog, fill, follow, press, sees, unfold

TAM, IVA = "Old Tam", "Sister Iva"


def interact(group, text):
    follow(card(group.dessa, TAM), "Log an interaction")
    fill(dialog(group.dessa), What_happened=text)
    submit(group.dessa, "Send to the GM")
    sees(group.inbox, text)
    press(group.inbox, "Profound")


def ask(group, npc, text, risk, *, entice=False):
    """Returns the GM's dialog of terms."""
    follow(card(group.dessa, npc), "Ask for something")
    fill(dialog(group.dessa), What_do_you_ask=text)
    dialog(group.dessa).get_by_label("Offer an enticement").set_checked(entice)
    submit(group.dessa, "Send to the GM")
    follow(group.inbox, "Set the terms")
    dialog(group.gm).get_by_role("radio", name=f"Risk {risk}").check()
    dialog(group.gm).get_by_label("They roll").select_option("Stealth")
    return dialog(group.gm)


def oppose(scope, own, theirs):
    unfold(scope, "Real dice")
    scope.get_by_label("PC’s d20").fill(str(own))
    fill(scope, Their_d20=theirs)


def a_fence_is_won_over(group):
    """C1 C2 C4"""
    dessa = group.dessa
    open_tab(dessa, "Contacts")
    interact(group, "I pull him from the tide.")
    sees(card(dessa, TAM), "Trust 1 Wary")
    interact(group, "I swear to his good name.")
    fill(card(dessa, TAM), A_real_d20=9)
    press(dessa, "Try to raise trust +11")
    sees(card(dessa, TAM), "Trust 2 Skeptical")

    cell = group.open_cell("Contacts", "Dessa", IVA)
    cell.get_by_label("Grant as a contact at").select_option("4")
    press(cell, "Grant")
    sees(card(dessa, IVA), "Trust 4 Trustworthy")
    press(cell, "Close")
    open_tab(group.gm, "Table")


def a_task_goes_badly(group):
    """C3 C5 C6 C7 C9 C10 C13"""
    gm, tam = group.gm, card(group.dessa, TAM)
    open_tab(group.dessa, "Contacts")
    terms = ask(group, TAM, "Lend me the price of a boat.", 1, entice=True)
    unfold(terms, "type and gear")
    terms.locator("[name=contact_type]").select_option("fence")
    sees(terms, "Through them it counts as risk 2")
    terms.get_by_role("radio", name="Risk 3").check()
    fill(terms, Level=9, Task=3)
    sees(terms, "A loan of up to 11,000 gp is a moderate risk.")
    sees(terms, "An enticement of 3,900 gp")
    oppose(terms, 15, 5)
    submit(gm, f"Put it to {TAM}")
    sees(tam, "Under way")

    group.pass_days(1)
    fill(group.inbox, A_real_d20=7)
    press(group.inbox, "Roll it")
    sees(group.toasts, "7 + 4 Stealth = 11 against DC 16")
    fill(group.inbox, What_they_report="The reeve has my ledger.")
    press(group.inbox, "Tell the player")
    sees(tam, "Pay 3,900 gp, or lose them.")
    sees(tam, "1 harder to persuade")

    follow(group.inbox, "It was not")
    submit(gm, "Close it as not put right")
    sees(card(group.dessa, IVA), "Trust 2 Skeptical")
    group.undo("did not put")
    press(group.inbox, "It was put right")
    sees(card(group.dessa, IVA), "Trust 4 Trustworthy")


def a_task_grows_riskier(group):
    """K2 C8"""
    gm = group.gm
    oppose(ask(group, IVA, "Hide the ledger in the crypt.", 2), 15, 5)
    submit(gm, f"Put it to {IVA}")
    follow(group.open_cell("Contacts", "Dessa", IVA), "Open")
    unfold(dialog(gm), "It has become riskier")
    dialog(gm).get_by_role("radio", name="Risk 5").check()
    oppose(dialog(gm), 10, 6)
    press(dialog(gm), "Raise the risk")
    sees(group.toasts, "10 + 6 Diplomacy = 16 against 6 + 5 Diplomacy + 5 risk = 16")
    press(dialog(gm), "Tell the player")
    sees(card(group.dessa, IVA), "Abandoned")
    gm.keyboard.press("Escape")


def a_month_at_sea(group):
    """C11 C12"""
    gm = group.gm
    group.pass_days(30)
    sees(group.inbox, "Time apart from 2 contacts")
    press(group.inbox, "Roll all")
    sees(group.toasts, f"After time apart, {IVA}’s trust in Dessa")

    cell = group.open_cell("Contacts", "Dessa", TAM)
    unfold(cell, "Correct a value")
    follow(cell, "End this contact")
    press(dialog(gm), "End it")
    sees(group.toasts, f"Dessa’s contact with {TAM} was ended")
