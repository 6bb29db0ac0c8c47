from tests.browser.playthrough.group import open_tab, submit
from tests.browser.steps import dialog, fill, follow, press, sees


def household(group, pc):
    open_tab(group.gm, "Companions")
    return group.gm.get_by_role("region", name=pc)


def add_animal(group, name):
    follow(household(group, "Cale"), "Add a companion")
    group.gm.get_by_label("Kind").select_option("animal_companion")
    group.gm.locator("[name=name]").fill(name)
    fill(group.gm, Race_or_species="wolf")


def a_wolf_joins(group):
    """P1 P2"""
    gm, cale = group.gm, group.cale
    add_animal(group, "Ash")
    press(gm, "Add")
    sees(gm, "Played by the GM")
    fill(gm, A_new_hook="It knows the smugglers' cave.")
    press(gm.locator("#new-hook"), "Add")
    sees(group.toasts, "A plot hook for Ash was saved")

    open_tab(cale, "Companions")
    follow(cale, "Ash")
    follow(cale, "Handle Animal")
    fill(dialog(cale), A_real_d20=12)
    submit(cale, "Roll")
    sees(cale, "12 + 9 Handle Animal + 4 link = 25")
    open_tab(cale, "Bonds")
    open_tab(gm, "Table")


def the_wolf_grows(group):
    """P3"""
    cale = group.cale
    follow(cale.locator("[id^=due-]"), "Choose")
    fill(dialog(cale), Feat_1="Cleave")
    press(dialog(cale), "Send to the GM")
    sees(dialog(cale), "Cleave is not an animal feat")
    fill(dialog(cale), Feat_1="Toughness")
    submit(cale, "Send to the GM")
    press(group.inbox, "Approve")
    sees(cale, "Ash advanced")


def the_bard_gathers_a_following(group):
    """P4 P5 P6"""
    gm, anwen = group.gm, group.anwen
    follow(household(group, "Anwen"), "Leadership")
    press(gm, "Grant Leadership")
    sees(gm, "A cohort of up to level 6.")
    follow(gm, "Recruit a cohort")
    gm.get_by_label("Who").select_option(label="Wick")
    fill(gm, Class="rogue", Level=7)
    sees(gm, "level 6 is the most")
    fill(gm, Level=6)
    press(gm, "Add")
    sees(gm, "Anwen’s cohort")

    open_tab(anwen, "Companions")
    follow(anwen, "0 followers")
    fill(anwen, One_on_each_line="The docks:\nLars, male human expert 1, sailor\nRower ×3")
    sees(anwen, "4 followers will be added")
    press(anwen, "Add them")
    sees(anwen, "2 free")


def a_death_and_a_parting(group):
    """P7 P8 P9"""
    gm = group.gm
    group.next_session()
    cale = household(group, "Cale")
    sees(gm, "Not seen lately")
    sees(gm, "It knows the smugglers' cave.")
    follow(cale, "Ash")
    follow(gm, "Death or parting")
    submit(gm, "Record it")
    follow(gm, "Revive")
    dialog(gm).get_by_role("radio", name="Raise animal companion").check()
    submit(gm, "Bring Ash back")
    sees(gm, "for 1,000 gp, with 2 Constitution drain")

    follow(gm, "Death or parting")
    dialog(gm).get_by_label("Was released").check()
    submit(gm, "Record it")
    group.pass_days(1)
    add_animal(group, "Ember")
    sees(gm, "This replaces Ash")
    press(gm, "Add")
    sees(gm, "after a ritual of 24 hours")
