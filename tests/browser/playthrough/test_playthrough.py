"""Two chapters, played from an empty server. Each scene's docstring names the rules that it shows."""

import re
from pathlib import Path

from tests.browser.playthrough import bonds, companions, contacts, honor, opening
from tests.browser.playthrough.group import Group, open_tab
from tests.browser.steps import next_milestone

MILESTONES = [
    [opening.first_gift, opening.invitations, opening.a_calendar_of_our_own, bonds.twenty_gifts],
    [bonds.a_first_rank_after_a_slip_of_the_finger, companions.a_wolf_joins],
    [bonds.the_fighter_repeats_himself, bonds.a_deed_and_a_level, companions.the_wolf_grows],
    [bonds.a_breakthrough_fails, contacts.a_fence_is_won_over],
    [bonds.the_breakthrough_resumes, honor.the_party_wins_a_hard_fight, honor.a_short_rest],
    [contacts.a_task_goes_badly, contacts.a_task_grows_riskier],
    [honor.a_bonus_and_a_loan, companions.the_bard_gathers_a_following],
    [honor.a_secret_gets_out, contacts.a_month_at_sea],
    [companions.a_death_and_a_parting],
    [opening.the_last_milestone],
]


def test_a_new_gm_and_four_players_play_two_chapters(new_page):
    group = Group(new_page)
    for number, scenes in enumerate(MILESTONES):
        if number:
            open_tab(group.gm, "Table")
            next_milestone(group.gm)
        for scene in scenes:
            scene(group)


def test_every_rule_in_the_manual_has_a_scene():
    manual = (Path(__file__).parents[3] / "docs/rulings.md").read_text("utf-8")
    played = {rule for scenes in MILESTONES for scene in scenes for rule in (scene.__doc__ or "").split()}
    assert played == set(re.findall(r"^\| ([A-Z]\d+) \|", manual, re.MULTILINE))
