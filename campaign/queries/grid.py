"""The GM's PC × NPC grid. It reads bare columns, since hundreds of model instances would double its time."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.models import NPC, PC, Part, Relationship, RequestKind, Track
from campaign.prepared import Prepared
from campaign.queries import faces, npcs
from campaign.queries.faces import Face
from campaign.queries.paging import Page, window
from campaign.queries.tries import Tries
from rules.bonds import Affinity, Bond, from_progress

CELLS_PER_PAGE = 90
ROWS_PER_PAGE = range(10, 31)
# A pair's columns, with their values before it has a row.
_UNPLAYED = {
    name: getattr(Relationship(), name)
    for name in ("rank", "progress", "affinity", "failures", "passed", "met", "available")
}
_PAIRS = Prepared(Relationship.objects.values_list("npc_id", "pc_id", *_UNPLAYED))
_NPCS = NPC.objects.filter(npcs.HAS_TRACK).values_list(*faces.COLUMNS, "met", "available", "track", "figures")
_BY_NAME = Prepared(_NPCS.order_by("sort_name", "id"))
_IN_PLAY_FIRST = Prepared(_NPCS.order_by("fate", "-met", "-available", "sort_name", "id"))


class _Terms(NamedTuple):
    """What an NPC's own row sets for all of their bonds."""

    figures: tuple[int, ...]
    reserved: bool
    met: bool
    available: bool


class Cell(NamedTuple):
    bond: Bond
    met: bool
    available: bool
    # What the pair could try, if their tries and fates allow.
    open_to: tuple[RequestKind, ...]


class Row(NamedTuple):
    face: Face
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Grid:
    pcs: tuple[Face, ...]
    rows: Page[Row]
    # One for each column, in the rows that have any.
    marks: dict[UUID, tuple[str, ...]]


def page_size(columns: int) -> int:
    return min(max(CELLS_PER_PAGE // max(columns, 1), ROWS_PER_PAGE[0]), ROWS_PER_PAGE[-1])


def table(viewer: Viewer, search: npcs.Search) -> Grid:
    pcs = sorted(viewer.party, key=lambda pc: bool(pc.fate))
    size = page_size(len(pcs))
    found = _IN_PLAY_FIRST.where(npcs.match(viewer, search), window=window(search.page, size))
    page = Page.of(_rows(viewer, pcs, found), search.page, size)
    tries = Tries.of(viewer, [pc.id for pc in pcs], [row.face.id for row in page.items])
    marks = defaultdict[UUID, dict[UUID, str]](dict)
    for pc, npc, _ in tries.requests:
        if tries.open_requests(pc, npc):
            marks[npc][pc] = "request open"
        elif not tries.left(pc, npc, RequestKind.GIFT):
            marks[npc][pc] = "gift tried"
    in_columns = {npc: tuple(own.get(pc.id, "") for pc in pcs) for npc, own in marks.items()}
    return Grid(tuple(faces.of(viewer, pc) for pc in pcs), page, in_columns)


def rows(viewer: Viewer, pcs: Sequence[PC], wanted: Q) -> list[Row]:
    return _rows(viewer, pcs, _BY_NAME.where(npcs.match(viewer, npcs.Search()), wanted))


def _rows(viewer: Viewer, pcs: Sequence[PC], found: Sequence[tuple[Any, ...]]) -> list[Row]:
    access.require_gm(viewer)
    columns = {pc.id: place for place, pc in enumerate(pcs)}
    # For more than a page of NPCs, reading all of a PC's pairs is quicker than looking up each.
    listed = Q(npc__in=[row[0] for row in found]) if len(found) <= npcs.PER_PAGE + 1 else Q()
    stored = defaultdict[UUID, list[tuple[Any, ...]]](list)
    for pair in _PAIRS.where(listed, pc__in=pcs):
        stored[pair[0]].append(pair)
    grid = []
    for *face, met, available, track, figures in found:
        npc = _Terms(tuple(figures or viewer.campaign.figures), track == Track.RESERVED, met, available)
        cells = [_cell(npc, *_UNPLAYED.values())] * len(pcs)
        for pair in stored[face[0]]:
            cells[columns[pair[1]]] = _cell(npc, *pair[2:])
        grid.append(Row(Face(*face), tuple(cells)))
    return grid


@lru_cache(maxsize=4_096)
def _cell(
    npc: _Terms,
    rank: int,
    progress: int | None,
    affinity: int,
    failures: int,
    passed: int,
    met: bool | None,
    available: bool | None,
) -> Cell:
    """Thousands of pairs stand in far fewer ways, so they share their cells."""
    points = from_progress(rank, progress, npc.figures, reserved=npc.reserved)
    bond = Bond(rank, points, npc.figures, Affinity(affinity), failures, passed)
    met = npc.met if met is None else met
    available = npc.available if available is None else available
    kinds = (RequestKind.GIFT, RequestKind.RANK_UP) if bond.ready else (RequestKind.GIFT,)
    return Cell(bond, met, available, kinds if met and available and not bond.complete else ())


def column(viewer: Viewer, pc: PC, search: npcs.Search) -> Page[Row]:
    access.require_part(viewer, Part.BONDS)
    found = _BY_NAME.where(npcs.match(viewer, search), window=window(search.page, npcs.PER_PAGE))
    return Page.of(_rows(viewer, [pc], found), search.page, npcs.PER_PAGE)
