"""Finding a character, a GM's notes, a task or a line of the journal, among those that the viewer may see."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.models import NPC, PC, RankScript, Task
from campaign.models.searching import folded
from campaign.prepared import Key, Prepared
from campaign.queries import faces, journal, journal_search, npcs
from campaign.queries.faces import Face
from campaign.queries.journal import Chronicle

EACH = 6
# This search runs at every key press. The journal's own goes back to the start.
LATEST_ENTRIES = 3_000
_NPCS = Prepared(
    NPC.objects.order_by("background", "sort_name", "id").values_list(*faces.COLUMNS, "sort_name")
)
_RANKS = Prepared(
    RankScript.objects.filter(npc__archived=False)
    .order_by("npc__sort_name", "rank")
    .values_list("npc_id", "npc__name", "rank")
)
_TASKS = Prepared(
    Task.objects.order_by("-sequence").values_list("id", "pc_id", "npc_id", "npc__name", "text")
)


class FoundTask(NamedTuple):
    id: UUID
    pc_id: UUID
    npc_id: UUID
    npc: str
    text: str


class Prep(NamedTuple):
    """Where a GM has written something: on an NPC's page, or for one of their ranks."""

    npc_id: UUID
    npc: str
    rank: int | None = None


@dataclass(frozen=True)
class Found:
    pcs: list[PC] = field(default_factory=list)
    npcs: list[Face] = field(default_factory=list)
    more_npcs: bool = False
    # Those whose page as a companion is open to the viewer.
    kept: Collection[UUID] = ()
    prep: list[Prep] = field(default_factory=list)
    tasks: list[FoundTask] = field(default_factory=list)
    journal: Chronicle | None = None
    more_in_journal: bool = False


def find(viewer: Viewer, q: str) -> Found:
    if not (words := folded(q).split()):
        return Found()
    named = npcs_named(viewer, q, EACH + 1)
    listed = [face.id for face in named] if viewer.campaign.uses_companions else []
    since = max(viewer.campaign.revision - LATEST_ENTRIES, 0)
    told = journal.read(
        viewer, journal_search.mentioning(viewer, q), journal.STANDING, revision__gt=since, size=EACH
    )
    return Found(
        [pc for pc in viewer.party if all(word in folded(f"{pc.name} {pc.classes}") for word in words)],
        named[:EACH],
        len(named) > EACH,
        [each.npc_id for each in access.companions(viewer, npc__in=listed) if each.holds_its_place],
        _prep(viewer, words, {face.id for face in named[:EACH]}) if viewer.is_gm else [],
        _tasks(viewer, words) if viewer.campaign.uses_contacts else [],
        told,
        bool(told.next or since),
    )


def npcs_named(viewer: Viewer, q: str, most: int) -> list[Face]:
    """Those whose name begins so come first."""
    rows, start = _NPCS.where(npcs.match(viewer, npcs.Search(q=q))), folded(q)
    rows.sort(key=lambda row: not row[-1].startswith(start))
    return [faces.from_columns(viewer, row[:-1]) for row in rows[:most]]


def within_reach(viewer: Viewer, pc: PC, found: list[Face]) -> list[Face]:
    """A player may know an NPC through another of their PCs."""
    if viewer.is_gm or not found:
        return found
    met = npcs.acquaintances(pc.id).filter(id__in=[face.id for face in found]).values_list("id", flat=True)
    return [face for face in found if face.id in met]


def _prep(viewer: Viewer, words: list[str], listed: set[UUID]) -> list[Prep]:
    in_pages, in_ranks = (
        Q(*((f"{name}__holds", Key(word)) for word in words)) for name in ("prose_terms", "terms")
    )
    here = Q(campaign=viewer.campaign.id)
    pages = _NPCS.where(here, in_pages, archived=False, window=slice(2 * EACH))
    ranks = _RANKS.where(here, in_ranks, window=slice(EACH)) if viewer.campaign.uses_bonds else []
    return [Prep(*row[:2]) for row in pages if row[0] not in listed][:EACH] + [Prep(*row) for row in ranks]


def _tasks(viewer: Viewer, words: list[str]) -> list[FoundTask]:
    wanted = Q(viewer.knows("npc__"), Q() if viewer.is_gm else Q(pc__in=viewer.own_pcs))
    for word in map(Key, words):
        asked_by = [pc for pc in viewer.party if word in folded(pc.name)]
        wanted &= Q(terms__holds=word) | Q(npc__sort_name__holds=word) | Q(pc__in=asked_by)
    return [FoundTask(*row) for row in _TASKS.where(wanted, campaign=viewer.campaign.id, window=slice(EACH))]
