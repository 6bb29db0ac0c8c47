"""Becoming a contact, and raising trust (C2, C4)."""

from collections.abc import Iterable
from uuid import UUID

from campaign import access
from campaign.access import Tie
from campaign.actions import pcs, rolls
from campaign.journal import Change, action, gm_action
from campaign.models import Audience, Contact, Interaction, Line, Relationship, Topic
from campaign.queries import contacts as queries
from campaign.queries.troubles import Troubles
from rules import contacts
from rules.checks import Modifier, Roll, situational
from rules.refusals import Refusal
from rules.skills import DIPLOMACY


@action("logging an interaction", player_may_undo=True)
def log_interaction(
    change: Change,
    pc_id: UUID,
    npc_id: UUID,
    *,
    text: str,
    profound: bool = False,
    then_raise: bool = False,
    numbers: pcs.Numbers | None = None,
) -> None:
    """A GM's counts at once, and a player's waits for them."""
    tie = access.tie(change.viewer, pc_id, npc_id)
    require_open(change, tie)
    pcs.remember(change, tie.pair.pc, numbers)
    if then_raise and not queries.why_no_attempt(tie.contact, tie.pair.pc):
        tie.pair.pc.sheet.require(DIPLOMACY)
    if change.viewer.is_gm:
        _count_and_roll(change, tie, text, profound=profound, then_raise=then_raise)
        return
    if not text:
        raise Refusal("Say what happened.", field="text")
    row = Interaction(pc_id=pc_id, npc_id=npc_id, text=text, profound=profound, then_raise=then_raise)
    change.add(row).sequence = change.revision
    tell(change, "interaction_logged", tie, text=text, profound=profound)


@gm_action("counting an interaction")
def count_interaction(
    change: Change, interaction_id: UUID, *, profound: bool, die: int | None = None, reply: str = ""
) -> None:
    row, tie = access.about_contact(change.viewer, Interaction, interaction_id)
    require_open(change, tie)
    change.remove(row)
    then_raise = row.then_raise and not tie.pair.pc.sheet.lacking([DIPLOMACY])
    line = _count_and_roll(change, tie, row.text, profound=profound, then_raise=then_raise, die=die)
    rolls.add_reply(change, line, reply)


@action("dropping an interaction")
def drop_interaction(change: Change, interaction_id: UUID, *, note: str = "") -> None:
    row, tie = access.about_contact(change.viewer, Interaction, interaction_id)
    change.remove(row)
    gm = change.viewer.is_gm
    tell(
        change, "interaction_dropped", tie, outcome="declined" if gm else "withdrawn", text=note if gm else ""
    )


@action("an attempt to raise trust")
def raise_trust(
    change: Change,
    pc_id: UUID,
    npc_id: UUID,
    *,
    die: int | None = None,
    modifier: int = 0,
    reason: str = "",
    numbers: pcs.Numbers | None = None,
) -> None:
    tie = access.tie(change.viewer, pc_id, npc_id)
    require_open(change, tie)
    if not queries.has_earned(tie.contact, tie.pair.pc):
        why = queries.why_no_attempt(tie.contact, tie.pair.pc)
        raise Refusal(why or "An attempt to raise trust needs a new interaction first.", rule="C4")
    if modifier:
        rolls.require_gm_to_modify(change)
    pcs.remember(change, tie.pair.pc, numbers)
    _roll(change, tie, die, situational(modifier, reason))


def follow_bond(change: Change, pairs: list[Relationship], *, counts: bool) -> None:
    """A gift keeps a contact warm (C11), and a gift or deed that `counts` is a positive interaction too."""
    if not change.campaign.uses_contacts:
        return
    for pair, contact in zip(pairs, access.contacts_of(pairs), strict=True):
        tie = Tie(pair, contact)
        if counts and (why := queries.why_closed(change.viewer, tie)):
            change.tell("not_counted", Topic.CONTACTS, Audience.GM, pair, why=why)
        elif counts:
            _count(change, tie, "", profound=False)
        elif contact.is_current:
            keep_warm(change, contact)


def keep_warm(change: Change, contact: Contact) -> None:
    change.edit(contact).quiet_since = change.campaign.days.elapsed


def require_open(change: Change, tie: Tie) -> None:
    if why := queries.why_closed(change.viewer, tie):
        raise Refusal(why)


def tell(change: Change, kind: str, tie: Tie, **data: object) -> Line:
    return change.tell(kind, Topic.CONTACTS, Audience.PC, tie.pair, secret=None, **data)


def _count_and_roll(
    change: Change, tie: Tie, text: str, *, profound: bool, then_raise: bool, die: int | None = None
) -> Line:
    line = _count(change, tie, text, profound=profound)
    return _roll(change, tie, die) if then_raise and queries.has_earned(tie.contact, tie.pair.pc) else line


def _count(change: Change, tie: Tie, text: str, *, profound: bool) -> Line:
    contact, pc = tie.contact, tie.pair.pc
    keep_warm(change, contact)
    change.rely_on(contact)
    if contact.is_current:
        if not queries.why_no_attempt(contact, pc):
            profound_before = queries.holds_profound(contact, pc)
            earned = Contact.Earned.PROFOUND if profound or profound_before else Contact.Earned.POSITIVE
            contact.earned, contact.earned_level = earned.value, pc.level
        return tell(change, "interaction", tie, text=text, profound=profound, count=None)
    contact.interactions += 1
    line = tell(
        change,
        "interaction",
        tie,
        text=text,
        profound=profound,
        count=None if profound else contact.interactions,
    )
    if contacts.makes_a_contact(contact.interactions, profound=profound):
        contact.state = Contact.State.CURRENT.value
        contact.trust = contacts.LEAST_TRUST
        contact.interactions = 0
        change.tell("contact_gained", Topic.CONTACTS, Audience.STANDING, tie.pair, trust=contact.trust)
    return line


def _roll(change: Change, tie: Tie, die: int | None, extras: Iterable[Modifier] = ()) -> Line:
    contact, pc = change.edit(tie.contact), tie.pair.pc
    profound = contact.earned == Contact.Earned.PROFOUND
    challenge = queries.challenge(contact, pc, Troubles.of([pc.id]), profound=profound, extras=extras)
    roll = Roll(challenge, change.d20(die))
    contact.trust, contact.earned = contacts.trust_after_raising(contact.trust, roll), ""
    if not contact.faded:
        contact.tried_level = pc.level
    elif roll.passed:
        contact.faded -= 1
    return rolls.tell_roll(change, "trust_attempt", Topic.CONTACTS, tie.pair, roll, {}, trust=contact.trust)
