"""What the GM sets on a contact rather than rolls for."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from campaign import access, limits
from campaign.access import Tie
from campaign.actions import corrections, interactions, troubles
from campaign.journal import Basis, Change, gm_action, revise
from campaign.journal.merge import require_untouched
from campaign.models import NPC, Audience, Contact, Part, Topic
from campaign.queries import negotiations
from campaign.queries.troubles import Troubles
from rules import contacts
from rules.contact_tables import PARIAH, TRUST, TYPES, ContactType
from rules.refusals import Refusal
from rules.sheets import checked_number


@gm_action("granting a contact")
def grant_contact(change: Change, pc_id: UUID, npc_id: UUID, *, trust: int) -> None:
    tie = access.tie(change.viewer, pc_id, npc_id)
    if tie.contact.is_current:
        raise Refusal(f"{tie.pair.npc.name} is a contact already.")
    if trust not in TRUST:
        raise Refusal(f"Trust runs from {min(TRUST)} to {max(TRUST)}.", rule="C1", field="trust")
    granted, penalty = _granted(pc_id, trust)
    _place(change, tie, granted)
    change.tell("contact_gained", Topic.CONTACTS, Audience.STANDING, tie.pair, trust=tie.contact.trust)
    if tie.contact.trust != trust:
        interactions.tell(change, "contact_lowered", tie, asked=trust, penalty=penalty)


@gm_action("setting starting trust")
def set_trusts(
    change: Change, *, trusts: Mapping[tuple[UUID, UUID], int], basis: Basis | None = None
) -> None:
    """By PC and NPC. These are where things stand, so no penalty is taken off."""
    access.require_part(change.viewer, Part.CONTACTS)
    npcs = {npc.id: npc for npc in access.these_npcs(change.viewer, {npc_id for _, npc_id in trusts})}
    ties = access.ties(change.viewer, [(access.pc(change.viewer, pc), npcs[npc]) for pc, npc in trusts])
    require_untouched(change, [tie.contact for tie in ties], basis)
    for tie, trust in zip(ties, trusts.values(), strict=True):
        if not tie.contact.is_current or tie.contact.trust != trust:
            _place(change, tie, trust)
            interactions.tell(change, "trust_placed", tie, trust=trust)


@gm_action("correcting a contact")
def correct_contact(
    change: Change,
    /,
    pc_id: UUID,
    npc_id: UUID,
    *,
    reason: str,
    another_attempt: bool = False,
    basis: Basis | None = None,
    **values: Any,
) -> None:
    """Trust, frustration, interactions so far, and how often absence is checked."""
    tie = access.tie(change.viewer, pc_id, npc_id)
    contact = tie.contact
    before = revise(
        change, contact, {name: value for name, value in values.items() if value is not None}, basis
    )
    changes = [[name, old, getattr(contact, name)] for name, old in before.items()]
    if before.keys() & {"trust", "cadence"}:
        interactions.keep_warm(change, contact)
    if "trust" in before:
        contact.faded = 0
    if another_attempt and contact.tried_level == tie.pair.pc.level:
        change.edit(contact).tried_level = 0
        changes.append(["this level’s attempt", "used", "open"])
    if not changes:
        raise Refusal("Change at least one value.")
    corrections.tell(change, "corrected", tie.pair, reason, changes=changes)


@gm_action("ending a contact")
def end_contact(
    change: Change,
    pc_id: UUID,
    npc_id: UUID,
    *,
    others_lose: int = 0,
    text: str = "",
    seen: int | None = None,
) -> None:
    """Ending one who is in trouble counts as not putting it right (C10)."""
    tie = access.tie(change.viewer, pc_id, npc_id)
    if not tie.contact.is_current:
        raise Refusal(f"{tie.pair.npc.name} is not a contact.", rule="C12")
    interactions.tell(change, "contact_ended", tie, text=text)
    troubles.part_with(change, tie, Troubles.of([pc_id]).open_with(tie.contact), others_lose, seen=seen)


@gm_action("editing a contact’s profile")
def edit_profile(change: Change, /, npc_id: UUID, *, basis: Basis | None = None, **values: Any) -> None:
    access.require_part(change.viewer, Part.CONTACTS)
    remember(change, access.npc(change.viewer, npc_id), values, basis)


@gm_action("editing the contact types")
def set_contact_types(
    change: Change,
    *,
    types: Sequence[ContactType],
    first_level_wealth: int | None,
    basis: Basis | None = None,
) -> None:
    """The GM's own types, beside the printed ones."""
    access.require_part(change.viewer, Part.CONTACTS)
    names = [each.name for each in types]
    if len(types) > limits.CONTACT_TYPES:
        raise Refusal(f"A campaign adds at most {limits.CONTACT_TYPES} types.")
    if repeated := next((name for name in names if name in TYPES or names.count(name) > 1), None):
        raise Refusal(f"There is a type called “{repeated}” already.", rule="C3")
    orphans = NPC.objects.filter(campaign=change.campaign).exclude(contact_type__in=["", *TYPES, *names])
    if orphan := orphans.first():
        raise Refusal(f"{orphan.name} is a {orphan.contact_type}. Change that before you remove the type.")
    values = {"contact_types": [list(each) for each in types], "first_level_wealth": first_level_wealth}
    revise(change, change.campaign, values, basis)
    change.tell("contact_types", Topic.CONTACTS, Audience.GM)


def remember(change: Change, npc: NPC, values: Mapping[str, Any], basis: Basis | None = None) -> None:
    """Keep what the GM typed about an NPC as a contact. `numbers` adds to theirs, less any `forgotten`."""
    values, types = dict(values), negotiations.contact_types(change.campaign)
    forgotten = values.pop("forgotten", ())
    if "numbers" in values:
        kept = {name: number for name, number in npc.numbers.items() if name not in forgotten}
        values["numbers"] = kept | dict(checked_number(*each) for each in values["numbers"].items())
    for name in ("contact_type", "pariah_aid"):
        if values.get(name) and values[name] not in types:
            raise Refusal("There is no such type.", rule="C3", field=name)
    if values.get("contact_type", PARIAH) != PARIAH:
        values["pariah_aid"] = ""
    if revise(change, npc, values, basis):
        change.tell("profiled", Topic.CONTACTS, Audience.GM, npc)


def enlist(change: Change, ties: Sequence[Tie], trust: int) -> None:
    """Make one PC's new followers their contacts, whom time apart does not trouble (C2, C10, C11)."""
    pc = ties[0].pair.pc
    granted, penalty = _granted(pc.id, trust)
    for tie in ties:
        change.edit(tie.pair).met = True
        if not tie.contact.is_current or tie.contact.trust < granted:
            _place(change, tie, granted)
        change.edit(tie.contact).cadence = contacts.Cadence.NEVER.value
    if penalty:
        change.tell("contact_lowered", Topic.CONTACTS, Audience.PC, pc, asked=trust, penalty=penalty)


def let_go(change: Change, ties: Sequence[Tie]) -> None:
    """End one PC's contacts at no cost. One in trouble stays, since ending them would have a price (C10)."""
    found = Troubles.of([ties[0].pair.pc_id])
    for tie in ties:
        if tie.contact.is_current and not found.open_with(tie.contact):
            troubles.part_with(change, tie, [], seen=None)


def _granted(pc_id: UUID, trust: int) -> tuple[int, int]:
    """What a new contact starts at, and the penalty that was taken off (C10)."""
    penalty = Troubles.of([pc_id]).future_penalty(pc_id)
    return contacts.shifted(trust, -penalty), penalty


def _place(change: Change, tie: Tie, trust: int) -> None:
    contact = tie.contact
    interactions.keep_warm(change, contact)
    contact.state = Contact.State.CURRENT.value
    contact.trust = trust
    contact.interactions = 0
    contact.faded = 0
    if not tie.pair.has_met:
        change.edit(tie.pair).met = True
        change.tell("terms", Topic.CHARACTERS, Audience.GM, tie.pair, met=True)
