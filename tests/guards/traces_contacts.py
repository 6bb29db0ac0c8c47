"""The secrets of contacts, played as in `test_traces.py`."""

from dataclasses import replace

from campaign.actions import calendar, contacts, fates, interactions, tasks, troubles
from campaign.actions.absences import settle_absences
from campaign.actions.tasks import Parley
from campaign.models import Campaign, Contact
from rules.contact_tables import ContactType
from tests.guards.errands import CRITICAL, SUCCESS, UNMOVED, agree, report, roll, terms
from tests.guards.roles import OTHER_PLAYER, PLAYER, SPECTATOR
from tests.guards.scene import OWN_TYPES, TODAY


def open_the_settings():
    Campaign.objects.update(party_sees_ranks=True, players_see_dcs=True)


def an_outcome_before_its_report(s, secret):
    open_the_settings()
    done, abandoned = agree(s, s.bren, s.dray), agree(s, s.bren, s.dray)
    if secret:
        roll(s, s.running, CRITICAL)
        roll(s, done, SUCCESS)
        tasks.raise_risk(s.gm.act(), abandoned.id, risk=5, parley=replace(UNMOVED, reply="Not for gold."))
    calendar.move_date(s.gm.act(), from_day=TODAY, to_day=TODAY + 40)


def a_tasks_terms_and_the_npcs_side_of_the_roll(s, secret):
    asked = terms("9", 3, "Bluff", modifier=-4) if secret else terms("1/2", 1)
    for die, their_die in ((20, 3 if secret else 1), (1, 17 if secret else 20)):
        agree(s, s.bren, s.dray, asked, Parley(die, their_die))
    report(s, roll(s, agree(s, s.bren, s.dray, asked), SUCCESS))
    tasks.raise_risk(s.gm.act(), s.running.id, risk=4 if secret else 3, parley=Parley(20, 2 if secret else 1))


def an_npcs_profile_and_the_gms_own_types(s, secret):
    """Those in trouble keep their gear, since the player is told its price."""
    open_the_settings()
    if secret:
        types = [*OWN_TYPES, ContactType("poisoner", 4, "Doses the soup.")]
        contacts.set_contact_types(s.gm.act(), types=types, first_level_wealth=900)
        profile = {"contact_type": "poisoner", "minimum_risk": 5, "numbers": {"Diplomacy": 30, "Swim": 3}}
        for npc in (s.dray, s.maelis):
            contacts.edit_profile(s.gm.act(), npc.id, level=19, heroic=True, **profile)
        contacts.edit_profile(s.gm.act(), s.tam.id, **profile)


def a_contacts_unannounced_fate(s, secret):
    """One has tasks that fall due, and the other is owed absence checks."""
    open_the_settings()
    for npc in (s.dray, s.maelis) if secret else ():
        fates.set_fate(s.gm.act(), npc.id, fate="dead")
    calendar.move_date(s.gm.act(), from_day=TODAY, to_day=TODAY + 40)


def _dealings(s):
    gm, bren = s.gm.act, s.bren.id
    interactions.count_interaction(gm(), s.interaction.id, profound=True, die=20, reply="Cheers.")
    interactions.log_interaction(gm(), s.pip.id, s.dray.id, text="Shared a pipe.")
    settle_absences(gm(), day=TODAY, roll=True, only=[s.absent.id], dice={s.absent.id: 1})
    agree(s, s.bren, s.dray)
    report(s, s.decided)
    troubles.put_right(gm(), s.trouble.id, text="Paid the fine.")
    troubles.lift_penalty(gm(), s.fallen.id, future=False, dc=True)
    contacts.correct_contact(gm(), bren, s.dray.id, frustration=7, reason="From my notes.")


def another_pcs_contacts(s, secret):
    if secret:
        _dealings(s)
        contacts.grant_contact(s.gm.act(), s.pip.id, s.maelis.id, trust=4)
        contacts.end_contact(s.gm.act(), s.bren.id, s.dray.id, others_lose=1)


def all_but_trust_when_the_party_sees_it(s, secret):
    open_the_settings()
    current = Contact.objects.filter(pc=s.bren, npc__in=[s.dray, s.maelis])
    trusts = {(each.pc_id, each.npc_id): each.trust for each in current}
    if secret:
        _dealings(s)
        contacts.set_trusts(s.gm.act(), trusts=trusts)
        # Nobody else has met her.
        contacts.grant_contact(s.gm.act(), s.bren.id, s.hesk.id, trust=4)


TRACES = {
    an_outcome_before_its_report: [PLAYER],
    a_tasks_terms_and_the_npcs_side_of_the_roll: [PLAYER],
    an_npcs_profile_and_the_gms_own_types: [PLAYER],
    a_contacts_unannounced_fate: [PLAYER, SPECTATOR],
    another_pcs_contacts: [OTHER_PLAYER, SPECTATOR],
    all_but_trust_when_the_party_sees_it: [OTHER_PLAYER, SPECTATOR],
}
