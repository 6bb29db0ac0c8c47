"""Where a PC stands with a contact, what they may do about it, and if not, why not."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, F, FilteredRelation, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from campaign import access
from campaign.access import Tie, Viewer
from campaign.models import NPC, PC, Contact, Interaction, Part, Task
from campaign.prepared import Prepared
from campaign.queries import faces, journal, npcs, tasks, tries, troubles
from campaign.queries.faces import Face
from campaign.queries.journal import Telling
from campaign.queries.paging import Page, window
from campaign.queries.tasks import Errand
from campaign.queries.troubles import Plight, Troubles
from rules import contacts
from rules.checks import Challenge, Modifier
from rules.skills import DIPLOMACY, Check

PER_PAGE = 10
RESULTS = (
    "interaction",
    "interaction_dropped",
    "contact_gained",
    "trust_attempt",
    "trust_moved",
    "absence",
    "negotiation",
    "task_refused",
    "task_agreed",
    "risk_raised",
    "task_reported",
    "task_called_off",
    "put_right",
    "not_put_right",
    "contact_ended",
    "contact_lost",
)
# A follower joins the list with their first task.
LISTED = Q(npcs.FOREGROUND | Q(tasked=True), npcs.NO_BEAST)
_INTERACTIONS = Prepared(Interaction.objects.order_by("sequence"))


class Attempt(NamedTuple):
    """The Diplomacy check to raise trust, once an interaction has earned it."""

    lacking: list[Check]
    bonus: int | None
    chance: float | None


@dataclass(frozen=True)
class Standing:
    face: Face
    contact: Contact
    closed: str
    why_no_task: str
    why_no_attempt: str
    attempt: Attempt | None
    logged: list[Interaction]
    errands: list[Errand]
    plights: list[Plight]


@dataclass(frozen=True)
class Overview:
    standings: Page[Standing]
    plights: list[Plight]
    latest: dict[UUID | None, Telling]


def why_closed(viewer: Viewer, tie: Tie) -> str:
    if why := tries.why_gone(viewer, tie.pair, "this contact"):
        return why
    if tie.contact.state == Contact.State.LOST:
        return f"{tie.pair.npc.name} is lost as a contact."
    return "" if tie.pair.has_met else f"{tie.pair.pc.name} has not met {tie.pair.npc.name}."


def why_no_task(viewer: Viewer, tie: Tie, found: Troubles) -> str:
    name = tie.pair.npc.name
    if why := why_closed(viewer, tie):
        return why
    if not tie.contact.is_current:
        return f"{name} is not a contact."
    if found.open_with(tie.contact):
        return f"{name} is in trouble, and takes no tasks."
    return "" if tie.pair.is_available else f"{name} is not available now."


def why_no_attempt(contact: Contact, pc: PC) -> str:
    """Why no interaction can earn an attempt to raise trust just now."""
    if not contact.is_current:
        return "They are not a contact."
    if contact.trust == contacts.MOST_TRUST:
        return "Trust is at its highest."
    if contact.tried_level == pc.level and not contact.faded:
        return "This level’s attempt to raise trust is used. Again next level."
    return ""


def has_earned(contact: Contact, pc: PC) -> bool:
    return bool(contact.earned) and contact.earned_level == pc.level and not why_no_attempt(contact, pc)


def holds_profound(contact: Contact, pc: PC) -> bool:
    """A lesser interaction does not spoil a profound one that is still to be rolled."""
    return has_earned(contact, pc) and contact.earned == Contact.Earned.PROFOUND


def challenge(
    contact: Contact, pc: PC, found: Troubles, *, profound: bool, extras: Iterable[Modifier] = ()
) -> Challenge:
    increase = found.dc_increase(pc.id)
    return contacts.raise_challenge(
        pc.sheet, contact.trust, contact.frustration, increase, profound=profound, extras=extras
    )


def overview(viewer: Viewer, pc: PC, search: npcs.Search) -> Overview:
    access.require_part(viewer, Part.CONTACTS)
    found = Troubles.of([pc.id])
    listed = _most_trusted_first.where(
        npcs.match(viewer, npcs.Search(q=search.q), LISTED), about=pc.id, window=window(search.page, PER_PAGE)
    )
    ties = access.ties(viewer, [(pc, npc) for npc in listed])
    known = _most_trusted_first.where(
        access.known_npcs(viewer), about=pc.id, id__in=[row.npc_id for row in found.rows]
    )
    return Overview(
        Page.of(standings(viewer, pc, ties, found), search.page, PER_PAGE),
        troubles.plights(viewer, found.rows, {npc.id for npc in known}),
        journal.latest(viewer, pc, RESULTS),
    )


@Prepared
def _most_trusted_first(pc_id: UUID) -> QuerySet[NPC]:
    rows = npcs.acquaintances(pc_id).defer("notes", "description")
    rows = rows.alias(tie=FilteredRelation("contacts", condition=Q(contacts__pc=pc_id)))
    rows = rows.alias(tasked=Exists(Task.objects.filter(pc=pc_id, npc=OuterRef("id"))))
    # A row that only the GM's settings made must sort like no row at all.
    current = Coalesce(Q(tie__state=Contact.State.CURRENT), False)
    nearness = Coalesce("tie__trust", 1).desc(), Coalesce("tie__interactions", 0).desc()
    return rows.order_by(current.desc(), *nearness, "sort_name", "id")


def standing(viewer: Viewer, tie: Tie) -> Standing:
    return standings(viewer, tie.pair.pc, [tie], Troubles.of([tie.pair.pc_id]))[0]


def standings(viewer: Viewer, pc: PC, ties: list[Tie], found: Troubles) -> list[Standing]:
    npc_ids = [tie.pair.npc_id for tie in ties]
    logged, errands = _INTERACTIONS.where(pc=pc.id, npc__in=npc_ids), tasks.errands(viewer, pc, npc_ids)
    return [
        Standing(
            faces.of(viewer, tie.pair.npc),
            tie.contact,
            why_closed(viewer, tie),
            why_no_task(viewer, tie, found),
            why_no_attempt(tie.contact, pc),
            _attempt(viewer, tie.contact, pc, found) if has_earned(tie.contact, pc) else None,
            [row for row in logged if row.npc_id == tie.pair.npc_id],
            [each for each in errands if each.npc_id == tie.pair.npc_id],
            troubles.plights(viewer, found.open_with(tie.contact)),
        )
        for tie in ties
    ]


def public_trust(viewer: Viewer, pc: PC) -> list[tuple[UUID, str, int]]:
    """What the rest of the party sees of a PC's contacts, where the campaign lets them."""
    if not (viewer.campaign.uses_contacts and viewer.sees_ranks_of(pc)):
        return []
    rows = access.npcs(viewer).filter(
        npcs.FOREGROUND, contacts__pc=pc.id, contacts__state=Contact.State.CURRENT
    )
    rows = rows.annotate(trust=F("contacts__trust")).order_by("-trust", "sort_name")
    return list(rows.values_list("id", "name", "trust")[: npcs.PER_PAGE])


def _attempt(viewer: Viewer, contact: Contact, pc: PC, found: Troubles) -> Attempt:
    if lacking := pc.sheet.lacking([DIPLOMACY]):
        return Attempt(lacking, None, None)
    check = challenge(contact, pc, found, profound=contact.earned == Contact.Earned.PROFOUND)
    return Attempt([], check.bonus, check.chance if viewer.sees_dcs else None)
