from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign import access
from campaign.access import Viewer
from campaign.journal import undo
from campaign.models import Entry, Line

PER_PAGE = 40
GONE = "someone since removed"


class Told(NamedTuple):
    """A line as this viewer may read it."""

    id: UUID
    kind: str
    pc_id: UUID | None
    pc: str
    npc_id: UUID | None
    npc: str
    data: dict[str, Any]
    reply: str


@dataclass(slots=True)
class Telling:
    """An entry, with those of its lines that were asked for."""

    id: UUID
    action: str
    author: str
    at: datetime
    milestone: int
    chapter: int
    position: int
    undone: bool
    may_undo: bool
    lines: list[Told] = field(default_factory=list)

    @property
    def rank_gained(self) -> Told | None:
        return (
            None if self.undone else next((line for line in self.lines if line.kind == "rank_gained"), None)
        )


@dataclass(frozen=True)
class Chronicle:
    entries: list[Telling]
    # Where the next page starts, as a revision and a line's position in it.
    next: tuple[int, int] | None


_LINE = (
    "id",
    "kind",
    "pc_id",
    "npc_id",
    "npc__name",
    "data",
    "secret",
    "reply__text",
    "revision",
    "position",
)
_ENTRY = ("id", "action", "author", "at", "milestone", "chapter", "position", "undone_by_id", "user_id")
_COLUMNS = (*_LINE, *(f"entry__{name}" for name in _ENTRY))


def read(viewer: Viewer, wanted: Q | None = None, *, size: int = PER_PAGE) -> Chronicle:
    """The latest lines that match, grouped by entry."""
    rows = list(_ordered(viewer, wanted or Q()).values_list(*_COLUMNS)[: size + 1])
    entries: list[Telling] = []
    for row in rows[:size]:
        line_id, kind, pc_id, npc_id, npc, data, secret, reply, _, _, *entry, undone_by, user = row
        if not entries or entries[-1].id != entry[0]:
            may_undo = not undone_by and undo.may_undo(viewer, entry[1], user)
            entries.append(Telling(*entry, undone=bool(undone_by), may_undo=may_undo))  # type: ignore[misc]
        pc = viewer.pcs.get(pc_id)
        shown = _redacted(viewer, pc_id, npc_id, data, secret)
        told = Told(
            line_id, kind, pc and pc_id, pc.name if pc else GONE, npc and npc_id, npc or GONE, shown, reply
        )
        entries[-1].lines.append(told)
    return Chronicle(entries, rows[size][len(_LINE) - 2 : len(_LINE)] if len(rows) > size else None)


def search(
    viewer: Viewer, *, pc: UUID | None, npc: UUID | None, topic: str, start: tuple[int, int] | None
) -> Chronicle:
    wanted = Q(**{name: value for name, value in {"pc": pc, "npc": npc, "topic": topic}.items() if value})
    if start:
        wanted &= Q(revision__lte=start[0]) & (Q(revision__lt=start[0]) | Q(position__gte=start[1]))
    return read(viewer, wanted)


def of_revisions(viewer: Viewer, revisions: Iterable[int], *, size: int) -> Chronicle:
    return read(viewer, Q(revision__in=revisions), size=size)


def resting_on(viewer: Viewer, entry: Entry) -> list[int]:
    """The revisions that would be undone along with this entry, latest first."""
    access.require_gm(viewer)
    return sorted(undo.dependents(entry).values(), reverse=True)


def redoable(viewer: Viewer) -> UUID | None:
    entry = undo.redoable(viewer.campaign.id) if viewer.is_gm else None
    return entry.id if entry else None


def _ordered(viewer: Viewer, wanted: Q) -> QuerySet[Line]:
    return access.lines(viewer).filter(wanted).order_by("-revision", "position")


def _redacted(
    viewer: Viewer, pc_id: UUID | None, npc_id: UUID | None, data: dict[str, Any], secret: dict[str, Any]
) -> dict[str, Any]:
    if viewer.is_gm:
        return data | secret
    if "roll" not in data:
        return data
    rating = {"rating": secret["rating"]} if viewer.sees_dcs else {}
    if (pc_id, npc_id) not in viewer.hidden_affinities:
        return data | rating
    # The sum would give the hidden affinity away, and so would the margin.
    roll = data["roll"] | {"modifiers": None, "total": None}
    return data | {"roll": roll} | {name: value | {"margin": None} for name, value in rating.items()}
