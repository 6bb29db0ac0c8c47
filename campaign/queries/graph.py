"""The web of relationships, holding only what the viewer may see."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple
from uuid import UUID, uuid5

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.models import NPC, PC, Companion, Contact, Relationship
from campaign.prepared import Prepared
from campaign.queries import faces, npc_ties, npcs
from campaign.queries.faces import Face
from campaign.queries.paging import Page, window
from rules.bonds import TOP_RANK
from rules.companions import NATURES, Kind
from rules.contacts import MOST_TRUST

PER_PAGE = 30
_NPCS = Prepared(
    NPC.objects.order_by("sort_name", "id").values_list(*faces.COLUMNS, "background", "role__kind")
)
_BONDS = Prepared(Relationship.objects.values_list("pc_id", "npc_id", "rank"))
_CONTACTS = Prepared(
    Contact.objects.filter(state=Contact.State.CURRENT).values_list("pc_id", "npc_id", "trust")
)
_ROLES = Prepared(
    Companion.objects.filter(state__in=(Companion.State.SERVING, Companion.State.BANISHED)).values_list(
        "pc_id", "npc_id", "kind"
    )
)


class Strand(StrEnum):
    COMPANION = "companion"
    BOND = "bond"
    CONTACT = "contact"
    TIE = "tie"


@dataclass(frozen=True)
class Filter:
    q: str = ""
    tag: str = ""
    pc: UUID | None = None
    only: str = ""
    least_rank: int = 1


class Edge(NamedTuple):
    source: UUID
    target: UUID
    strand: Strand
    # From 0 to 1.
    closeness: float
    label: str
    secret_label: str = ""


@dataclass(frozen=True)
class Graph:
    pcs: list[Face]
    npcs: list[Face]
    # A leader's followers stand as one, under an id of their own.
    crowds: dict[UUID, tuple[UUID, int]]
    edges: list[Edge]


def graph(viewer: Viewer, wanted: Filter) -> Graph:
    rows = _NPCS.where(access.known_npcs(viewer), archived=False)
    known = {row[0]: faces.from_columns(viewer, row[:-2]) for row in rows}
    background = {row[0] for row in rows if row[-2] and row[-1] == Kind.FOLLOWER}
    pcs = [pc for pc in viewer.party if wanted.pc in (None, pc.id)]
    edges = [edge for edge in _of_pcs(viewer, pcs, wanted) if edge.target in known]
    reached = {edge.target for edge in edges}
    if wanted.only in ("", Strand.TIE):
        ties = (
            Edge(t.npc_id, t.other_id, Strand.TIE, 0, t.label, t.secret_label)
            for t in npc_ties.visible(viewer)
        )
        whole = wanted.only or not wanted.pc
        edges += [edge for edge in ties if whole or edge.source in reached or edge.target in reached]
    focus = set[UUID]()
    if wanted.q or (wanted.tag and viewer.is_gm):
        focus = set(npcs.ids(viewer, npcs.Search(q=wanted.q, tag=wanted.tag)))
        edges = [edge for edge in edges if edge.source in focus or edge.target in focus]
    edges, crowds = _gathered(edges, background - focus)
    ends = focus | {end for edge in edges for end in edge[:2]}
    shown = [faces.of(viewer, pc) for pc in pcs if pc.id in ends or not focus]
    return Graph(shown, [face for face in known.values() if face.id in ends], crowds, edges)


def listed(found: Graph, page: int) -> Page[tuple[Face, list[Edge]]]:
    """The same web, as each NPC with their ties."""
    own = defaultdict[UUID, list[Edge]](list)
    for edge in found.edges:
        own[edge.source].append(edge)
        own[edge.target].append(edge)
    return Page.of([(face, own[face.id]) for face in found.npcs[window(page, PER_PAGE)]], page, PER_PAGE)


def _of_pcs(viewer: Viewer, pcs: list[PC], wanted: Filter) -> list[Edge]:
    """In the party's order, which must not depend on rows that the viewer cannot see."""
    campaign, seen = viewer.campaign, Q(pc__in=[pc for pc in pcs if viewer.sees_ranks_of(pc)])
    found = list[Edge]()
    if campaign.uses_companions and wanted.only in ("", Strand.COMPANION):
        for pc_id, npc_id, kind in _ROLES.where(access.kept_by(viewer), pc__in=pcs):
            found.append(Edge(pc_id, npc_id, Strand.COMPANION, 1, NATURES[Kind(kind)].name))
    if campaign.uses_bonds and wanted.only in ("", Strand.BOND):
        for pc_id, npc_id, rank in _BONDS.where(seen, rank__gte=wanted.least_rank):
            found.append(Edge(pc_id, npc_id, Strand.BOND, rank / TOP_RANK, f"rank {rank}"))
    if campaign.uses_contacts and wanted.only in ("", Strand.CONTACT):
        for pc_id, npc_id, trust in _CONTACTS.where(seen):
            found.append(Edge(pc_id, npc_id, Strand.CONTACT, trust / MOST_TRUST / 2, f"trust {trust}"))
    order = {pc.id: place for place, pc in enumerate(pcs)}
    return sorted(found, key=lambda edge: (order[edge.source], edge.target))


def _gathered(edges: list[Edge], background: set[UUID]) -> tuple[list[Edge], dict[UUID, tuple[UUID, int]]]:
    """Followers who have no bond or tie of their own become one crowd for each PC."""
    apart = {end for edge in edges if edge.strand in (Strand.BOND, Strand.TIE) for end in edge[:2]}
    kept, members = [], defaultdict[UUID, set[UUID]](set)
    for edge in edges:
        if edge.target in background and edge.target not in apart:
            members[edge.source].add(edge.target)
        else:
            kept.append(edge)
    crowds = {uuid5(pc_id, "crowd"): (pc_id, len(ids)) for pc_id, ids in members.items()}
    return kept + [
        Edge(pc_id, each, Strand.COMPANION, 0.8, "") for each, (pc_id, _) in crowds.items()
    ], crowds
