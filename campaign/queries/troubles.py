"""What critical failures have left for a PC to put right, and to live with (C10)."""

from collections.abc import Collection, Iterable
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.models import Contact, Trouble
from campaign.prepared import Prepared
from rules import contacts

State = Trouble.State
_STILL_MATTERS = Q(state=State.OPEN) | Q(dc_increase__gt=0) | Q(future_penalty__gt=0)
_TROUBLES = Prepared(
    Trouble.objects.filter(
        _STILL_MATTERS | Q(risk=contacts.MOST_RISK, state__in=(State.FALLEN, State.WON_BACK))
    )
    .select_related("npc")
    .order_by("day", "npc__sort_name")
)
_CURRENT = Prepared(
    Contact.objects.filter(state=Contact.State.CURRENT)
    .select_related("npc")
    .only(*(field.name for field in Contact._meta.fields), "npc__name", "npc__background")
    .order_by("npc__sort_name")
)


class Troubles(NamedTuple):
    rows: list[Trouble]

    @classmethod
    def of(cls, pc_ids: Collection[UUID]) -> Troubles:
        return cls(_TROUBLES.where(pc__in=pc_ids))

    @property
    def open(self) -> list[Trouble]:
        return [row for row in self.rows if row.state == State.OPEN]

    def open_with(self, contact: Contact) -> list[Trouble]:
        return [row for row in self.open if (row.pc_id, row.npc_id) == (contact.pc_id, contact.npc_id)]

    def dc_increase(self, pc_id: UUID) -> int:
        return sum(row.dc_increase for row in self.rows if row.pc_id == pc_id)

    def future_penalty(self, pc_id: UUID) -> int:
        return sum(row.future_penalty for row in self.rows if row.pc_id == pc_id)


class Plight(NamedTuple):
    """A trouble as its PC's player may read it."""

    id: UUID | None
    pc_id: UUID
    npc_id: UUID | None
    npc: str
    state: str
    risk: int
    price: int | None
    deadline: int | None
    missed: bool
    future_penalty: int
    dc_increase: int


def plights(viewer: Viewer, rows: Iterable[Trouble], known: Collection[UUID] | None = None) -> list[Plight]:
    """With `known`, the other NPCs go unnamed."""
    today = viewer.campaign.days.elapsed
    return [
        Plight(
            row.id if (named := known is None or row.npc_id in known) or viewer.is_gm else None,
            row.pc_id,
            row.npc_id if named or viewer.is_gm else None,
            row.npc.name if named else "",
            row.state,
            row.risk,
            row.consequence.price(row.npc.gear),
            row.deadline,
            row.deadline is not None and today > row.deadline,
            row.future_penalty,
            row.dc_increase,
        )
        for row in rows
    ]


def others(viewer: Viewer, contact: Contact) -> list[Contact]:
    """The PC's other current contacts."""
    access.require_gm(viewer)
    return _CURRENT.where(~Q(npc=contact.npc_id), pc=contact.pc_id)


class Fallout(NamedTuple):
    loss: int
    future_penalty: int
    dc_increase: int
    # Each other contact, with the trust that it would be left with.
    others: list[tuple[Contact, int]]


def fallout(viewer: Viewer, contact: Contact, falling: list[Trouble]) -> Fallout:
    """What follows if these troubles are not put right."""
    loss, future, dc = (
        sum(getattr(row.consequence, name) for row in falling) for name in Fallout._fields[:3]
    )
    touched = others(viewer, contact) if falling else []
    return Fallout(loss, future, dc, [(each, contacts.shifted(each.trust, -loss)) for each in touched])


def fallout_of_ending(viewer: Viewer, contact: Contact) -> Fallout:
    return fallout(viewer, contact, Troubles.of([contact.pc_id]).open_with(contact))
