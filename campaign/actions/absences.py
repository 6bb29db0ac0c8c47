from collections.abc import Collection, Mapping
from uuid import UUID

from campaign import access
from campaign.actions import pcs
from campaign.journal import Change, gm_action
from campaign.models import Audience, Part, Topic
from campaign.queries import absences as queries
from campaign.queries.absences import Absence
from rules import contacts
from rules.contacts import PERIODS, Cadence
from rules.refusals import Refusal
from rules.skills import DIPLOMACY

# Enough to record in full. Trust that has held this long is in no danger.
MOST_CHECKS = 120


@gm_action("absence checks")
def settle_absences(
    change: Change,
    *,
    day: int,
    roll: bool,
    only: Collection[UUID] | None = None,
    dice: Mapping[UUID, int] | None = None,
    diplomacy: Mapping[UUID, int] | None = None,
) -> None:
    """Roll or skip what is owed as of `day`, for all contacts or `only` some. A typed die is one check."""
    access.require_part(change.viewer, Part.CONTACTS)
    if only:
        access.require_contacts(change.viewer, only)
    if day != change.campaign.days.elapsed:
        raise Refusal("The date has moved since you saw this. Have another look.")
    owed = [each for each in queries.owed(change.viewer) if only is None or each.contact.id in only]
    if not owed:
        raise Refusal(
            "No absence check is waiting." if only is None else "Tick at least one contact.", rule="C11"
        )
    for pc in dict.fromkeys(each.pc for each in owed) if roll else ():
        if diplomacy and pc.id in diplomacy:
            pcs.remember(change, pc, {DIPLOMACY.name: diplomacy[pc.id]})
        if pc.sheet.lacking([DIPLOMACY]):
            raise Refusal(f"Give {pc.name}’s Diplomacy.", rule="K3", field=f"diplomacy:{pc.id}")
    if not roll:
        change.tell("absences_skipped", Topic.CONTACTS, Audience.GM, count=len(owed))
    for each in owed:
        typed = dice.get(each.contact.id) if dice and roll else None
        checks = 1 if typed else each.checks
        change.edit(each.contact).quiet_since += checks * PERIODS[Cadence(each.contact.cadence)]
        if roll:
            _roll(change, each, checks, typed)


def _roll(change: Change, absence: Absence, checks: int, typed: int | None) -> None:
    contact, before = absence.contact, absence.contact.trust
    dice = (change.d20(typed) for _ in range(min(checks, MOST_CHECKS)))
    rolls, trusts = zip(*contacts.drift(absence.pc.sheet, before, contact.frustration, dice), strict=True)
    contact.trust = trusts[-1]
    contact.faded += before - contact.trust
    change.tell(
        "absence",
        Topic.CONTACTS,
        Audience.PC,
        contact,
        secret={"rating": {"dcs": [roll.challenge.dc for roll in rolls]}},
        dice=[[roll.die.face, roll.passed] for roll in rolls],
        typed=bool(typed),
        modifiers=[[each.label, each.amount] for each in rolls[0].challenge.modifiers],
        before=before,
        trust=contact.trust,
    )
