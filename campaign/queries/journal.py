from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.journal import undo
from campaign.models import PC, Audience, Entry, Line, Topic, Touch
from campaign.prepared import Prepared, Sieve

PER_PAGE = 30
RECENT = 24
LISTED_DEPENDENTS = 50
WITH_AFFINITY = ("gift", "step")
GONE = "someone since removed"
STANDING = Q(entry__undone_by=None)

type Along = dict[str, Any]


class Told(NamedTuple):
    """A line as this viewer may read it."""

    id: UUID
    kind: str
    topic: str
    pc_id: UUID | None
    pc: str
    npc_id: UUID | None
    npc: str
    data: dict[str, Any]
    reply: str
    gm_only: bool


@dataclass(frozen=True, slots=True)
class Telling:
    """An entry, with those of its lines that were asked for."""

    id: UUID
    revision: int
    action: str
    author: str
    at: datetime
    milestone: int
    chapter: int
    position: int
    day: int
    undone: bool
    may_undo: bool
    lines: list[Told]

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


_LINE = ("id", "kind", "topic", "audience", "pc_id", "npc_id", "npc__name", "data", "secret", "reply__text")
_ENTRY = (
    "id",
    "action",
    "author",
    "at",
    "milestone",
    "chapter",
    "position",
    "day",
    "undone_by_id",
    "user_id",
)
_COLUMNS = ("revision", "position", *_LINE, *(f"entry__{name}" for name in _ENTRY))
_LINES = Prepared(Line.objects.order_by("-revision", "position").values_list(*_COLUMNS))
_OLDEST_FIRST = Prepared(Line.objects.order_by("revision", "position").values_list(*_COLUMNS))
_FIRST = Prepared(Entry.objects.order_by("milestone", "revision").values_list("revision", flat=True))
_REVERSALS = Prepared(
    Line.objects.filter(topic=Topic.CORRECTIONS, kind__in=("undone", "redone"))
    .order_by("revision")
    .values_list("revision", "secret")
)
_NAMED_LATER = (
    "PC",
    "NPC",
    "NPCTie",
    "Request",
    "Interaction",
    "Task",
    "Trouble",
    "HonorClaim",
    "Spend",
    "Lesson",
    "PlotHook",
)
_ADDED = Prepared(
    Touch.objects.filter(effect=Touch.Effect.ADDED, model__in=_NAMED_LATER)
    .order_by("id")
    .values_list("model", "row")
)


def read(viewer: Viewer, *wanted: Q, size: int = PER_PAGE, **along: Any) -> Chronicle:
    """The latest lines that match, grouped by entry. `along` takes the lookups that an index serves."""
    return _grouped(viewer, _latest_rows(viewer, _sieves(viewer, wanted), size, along), size)


def read_within(viewer: Viewer, stretches: Iterable[list[Along]], *wanted: Q) -> Chronicle:
    """As `read`, in as many stretches of the journal as fill a page, each along one index or several."""
    rows, sieves = [], _sieves(viewer, wanted)
    for lanes in stretches:
        found = {row[:2]: row for along in lanes for row in _latest_rows(viewer, sieves, PER_PAGE, along)}
        rows += sorted(found.values(), key=lambda row: (-row[0], row[1]))
        if len(rows) > PER_PAGE:
            break
    return _grouped(viewer, rows, PER_PAGE)


def back_from(start: tuple[int, int]) -> Q:
    """Leaves out the lines of that revision which the page before has shown."""
    return Q(revision__lt=start[0]) | Q(position__gte=start[1])


def _sieves(viewer: Viewer, wanted: Iterable[Q]) -> list[Sieve]:
    """One each, so that those which need no join are tried first."""
    return [Sieve(each) for each in (*wanted, access.readable_lines(viewer)) if each]


def _latest_rows(viewer: Viewer, sieves: list[Sieve], size: int, along: Along) -> list[Any]:
    if not along.keys() & {"id", "pc", "npc"}:
        along = along | {"campaign": viewer.campaign.id}
    return _LINES.where(*sieves, window=slice(size + 1), **along)


def onward(viewer: Viewer, start: tuple[int, int], *, size: int = PER_PAGE) -> Chronicle:
    """Oldest first, from a revision and a line's position in it, up to the revision that the viewer is at."""
    span = Q(campaign=viewer.campaign.id, revision__gte=start[0])
    later = Q(Q(revision__gt=start[0]) | Q(position__gte=start[1]), revision__lte=viewer.campaign.revision)
    rows = _OLDEST_FIRST.where(span, Sieve(access.readable_lines(viewer) & later), window=slice(size + 1))
    return _grouped(viewer, rows, size)


def reversals(campaign_id: UUID, first: int, last: int) -> dict[int, int]:
    """The earlier revisions that were undone or redone in this span, each with the revision that did it."""
    found = _REVERSALS.where(campaign=campaign_id, revision__gte=first, revision__lte=last)
    return {each: by for by, secret in found for each in secret.get("revisions", ()) if each < first}


def reconsidered(viewer: Viewer, first: int, last: int) -> list[tuple[int, bool]]:
    """Those of the reversals that the viewer could have read, each with whether it now stands undone."""
    if not (revisions := reversals(viewer.campaign.id, first, last)):
        return []
    lines = Line.objects.filter(access.readable_lines(viewer, or_once_readable=True), revision__in=revisions)
    return [(each, bool(by)) for each, by in sorted(set(lines.values_list("revision", "entry__undone_by")))]


def added_by(entry: Entry) -> list[tuple[str, UUID]]:
    """The new rows that later actions name by id, for the entry's own author."""
    return [(model.lower(), row) for model, row in _ADDED.where(entry=entry)]


def _grouped(viewer: Viewer, rows: list[tuple[Any, ...]], size: int) -> Chronicle:
    entries = []
    for _, group in groupby(rows[:size], key=itemgetter(0)):
        own = list(group)
        *columns, undone_by, user = own[0][-len(_ENTRY) :]
        stamp = dict(zip(_ENTRY, columns, strict=False))
        may_undo = not undone_by and undo.may_undo(viewer, stamp["action"], user)
        told = [_told(viewer, row[2 : -len(_ENTRY)]) for row in own]
        entries.append(
            Telling(**stamp, revision=own[0][0], undone=bool(undone_by), may_undo=may_undo, lines=told)
        )
    return Chronicle(entries, rows[size][:2] if len(rows) > size else None)


def to_pass_on(viewer: Viewer, line_id: UUID) -> tuple[list[Told], bool]:
    """The lines of this one's entry, and whether they are secret. A GM gets a player's reading if any."""
    lines = Line.objects.filter(access.readable_lines(viewer), id=line_id)
    if not (found := lines.values_list("revision", "pc_id").first()):
        return [], False
    readers = [viewer]
    if viewer.is_gm:
        in_play = any(pc.id == found[1] for pc in viewer.party)
        readers.insert(
            0, access.as_player_of(viewer, found[1]) if in_play else access.Everyone(viewer.campaign)
        )
    for reader in readers:
        for entry in read(reader, revision=found[0]).entries:
            return entry.lines, reader.is_gm
    return [], False


def whole(viewer: Viewer, size: int) -> Iterator[Telling]:
    """Every line, the latest first, read so many at a time."""
    page = read(viewer, size=size)
    yield from page.entries
    while page.next:
        page = read(viewer, back_from(page.next), revision__lte=page.next[0], size=size)
        yield from page.entries


def of_revisions(viewer: Viewer, revisions: Iterable[int], *, size: int) -> Chronicle:
    return read(viewer, revision__in=list(revisions), size=size)


def latest(viewer: Viewer, pc: PC, kinds: Iterable[str]) -> dict[UUID | None, Telling]:
    """The newest result with each NPC, from this milestone or the last: a GM may answer and move on."""
    found: dict[UUID | None, Telling] = {}
    recent = read(viewer, Q(kind__in=kinds), STANDING, pc=pc.id, revision__gte=began(viewer, 2), size=RECENT)
    for entry in recent.entries:
        for npc_id in dict.fromkeys(line.npc_id for line in entry.lines):
            if npc_id not in found:
                found[npc_id] = replace(entry, lines=[line for line in entry.lines if line.npc_id == npc_id])
    return found


def began(viewer: Viewer, milestones: int) -> int:
    """The revision with which so many milestones began, counting the present one."""
    earlier = max(viewer.clock.number - milestones, 0)
    first = _FIRST.where(campaign=viewer.campaign.id, milestone__gt=earlier, window=slice(1))
    return first[0] if first else viewer.campaign.revision + 1


def resting_on(viewer: Viewer, entry: Entry) -> tuple[int, Chronicle]:
    """How many entries would be undone along with this one, and the latest of them."""
    access.require_gm(viewer)
    revisions = sorted(undo.dependents(entry).values(), reverse=True)
    return len(revisions), of_revisions(viewer, revisions[:LISTED_DEPENDENTS], size=2 * LISTED_DEPENDENTS)


def redoable(viewer: Viewer) -> UUID | None:
    entry = undo.redoable(viewer.campaign.id) if viewer.is_gm else None
    return entry.id if entry else None


def _told(viewer: Viewer, row: tuple[Any, ...]) -> Told:
    line_id, kind, topic, audience, pc_id, npc_id, npc, data, secret, reply = row
    pc, gone = viewer.pcs.get(pc_id), data.get("name", GONE)
    return Told(
        line_id,
        kind,
        topic,
        pc_id if pc else None,
        pc.name if pc else gone if pc_id else "",
        npc_id if npc else None,
        npc or (gone if npc_id else ""),
        _redacted(viewer, kind, pc_id, npc_id, data, secret),
        reply or "",
        gm_only=audience == Audience.GM
        or (audience == Audience.AFFINITY and (pc_id, npc_id) in viewer.affinities_kept_back),
    )


def _redacted(
    viewer: Viewer,
    kind: str,
    pc_id: UUID | None,
    npc_id: UUID | None,
    data: dict[str, Any],
    secret: dict[str, Any],
) -> dict[str, Any]:
    if viewer.is_gm:
        return data | secret
    if "rating" not in secret:
        return data
    rating = {"rating": secret["rating"]} if viewer.sees_dcs else {}
    if kind not in WITH_AFFINITY or (pc_id, npc_id) not in viewer.hidden_affinities:
        return data | rating
    # The sum would give the hidden affinity away, and so would the margin.
    roll = data["roll"] | {"modifiers": None, "total": None}
    return data | {"roll": roll} | {name: value | {"margin": None} for name, value in rating.items()}
