"""The GM's PC × NPC grid. It reads bare columns, since hundreds of model instances would double its time."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign import access
from campaign.access import Viewer
from campaign.models import NPC, PC, Relationship, RequestKind, Track
from campaign.queries import faces, npcs
from campaign.queries.faces import Face
from campaign.queries.paging import Page, window
from campaign.queries.tries import Tries
from rules.bonds import Affinity, Bond, from_progress

CELLS_PER_PAGE = 150
ROWS_PER_PAGE = range(10, 31)


class Cell(NamedTuple):
    bond: Bond
    met: bool
    available: bool


class Row(NamedTuple):
    face: Face
    cells: list[Cell]


@dataclass(frozen=True)
class Grid:
    pcs: list[Face]
    rows: Page[Row]
    # By NPC, then PC.
    marks: dict[UUID, dict[UUID, str]]


def table(viewer: Viewer, search: npcs.Search) -> Grid:
    pcs = sorted(viewer.party, key=lambda pc: bool(pc.fate))
    size = min(max(CELLS_PER_PAGE // max(len(pcs), 1), ROWS_PER_PAGE[0]), ROWS_PER_PAGE[-1])
    listed = with_tracks(viewer, search).order_by("fate", "-met", "-available", "sort_name", "id")
    page = Page.of(rows(viewer, pcs, listed[window(search.page, size)]), search.page, size)
    tries = Tries.of(viewer, [pc.id for pc in pcs], [row.face.id for row in page.items])
    marks = defaultdict[UUID, dict[UUID, str]](dict)
    for pc, npc, _ in tries.requests:
        if tries.open_requests(pc, npc):
            marks[npc][pc] = "request open"
        elif not tries.left(pc, npc, RequestKind.GIFT):
            marks[npc][pc] = "gift tried"
    return Grid([faces.of(viewer, pc) for pc in pcs], page, marks)


def with_tracks(viewer: Viewer, search: npcs.Search) -> QuerySet[NPC]:
    return npcs.matching(viewer, search).filter(~Q(track=Track.NONE))


def rows(viewer: Viewer, pcs: Sequence[PC], listed: QuerySet[NPC]) -> list[Row]:
    access.require_gm(viewer)
    found = list(listed.values_list(*faces.COLUMNS, "met", "available", "track", "figures"))
    pairs = Relationship.objects.filter(pc__in=[pc.id for pc in pcs], npc__in=[row[0] for row in found])
    columns = ("rank", "progress", "affinity", "failures", "passed", "met", "available")
    stored = {(row[0], row[1]): row[2:] for row in pairs.values_list("pc_id", "npc_id", *columns)}
    grid = []
    for *face, met, available, track, own_figures in found:
        figures, reserved = own_figures or viewer.campaign.figures, track == Track.RESERVED
        fresh = Cell(Bond(0, from_progress(0, None, figures, reserved=reserved), figures), met, available)
        cells = []
        for pc in pcs:
            if (pair := stored.get((pc.id, face[0]))) is None:
                cells.append(fresh)
                continue
            rank, progress, affinity, failures, passed, own_met, own_available = pair
            points = from_progress(rank, progress, figures, reserved=reserved)
            bond = Bond(rank, points, figures, Affinity(affinity), failures, passed)
            cells.append(
                Cell(
                    bond,
                    met if own_met is None else own_met,
                    available if own_available is None else own_available,
                )
            )
        grid.append(Row(Face(*face), cells))
    return grid


def column(viewer: Viewer, pc: PC, search: npcs.Search) -> Page[Row]:
    listed = with_tracks(viewer, search).order_by("sort_name", "id")[window(search.page, npcs.PER_PAGE)]
    return Page.of(rows(viewer, [pc], listed), search.page, npcs.PER_PAGE)
