from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import FilteredRelation, Q, QuerySet

from campaign import access
from campaign.access import Viewer
from campaign.models import NPC, PC, Relationship, Track
from campaign.models.npcs import tag_term
from campaign.models.searching import folded
from campaign.prepared import Key, Prepared
from campaign.queries import faces
from campaign.queries.faces import Face
from campaign.queries.paging import Page, window
from rules.companions import NATURES

PER_PAGE = 40
SHOWN = {
    "": ("Everyone", Q(archived=False)),
    "available": ("Met and available", Q(archived=False, met=True, available=True, fate="")),
    "unmet": ("Not met yet", Q(archived=False, met=False)),
    "fated": ("Dead, departed or hostile", Q(archived=False) & ~Q(fate="")),
    "background": ("Followers and the background", Q(archived=False, background=True)),
    "archived": ("Archived", Q(archived=True)),
}
HAS_TRACK = ~Q(track=Track.NONE)
FOREGROUND, EVERYONE = Q(background=False), Q()
NO_BEAST = ~Q(role__kind__in=[kind.value for kind, nature in NATURES.items() if not nature.person])

_BY_NAME = NPC.objects.order_by("sort_name", "id")
_LISTINGS = Prepared(_BY_NAME.values_list(*faces.COLUMNS, "met", "available", "track", "tags"))
_FACES = Prepared(_BY_NAME.values_list(*faces.COLUMNS))
_NAMES = Prepared(_BY_NAME.values_list("id", "name"))


@dataclass(frozen=True)
class Search:
    q: str = ""
    show: str = ""
    tag: str = ""
    page: int = 1


class Listing(NamedTuple):
    """A line of the GM's list."""

    face: Face
    met: bool
    available: bool
    track: str
    tags: list[str]


@dataclass(frozen=True)
class Profile:
    """What players may read of an NPC whom they know."""

    face: Face
    description: str
    has_track: bool


def matching(viewer: Viewer, search: Search) -> QuerySet[NPC]:
    """For a list that its caller narrows to those with something to show, in the background or not."""
    return NPC.objects.filter(match(viewer, search, EVERYONE))


def match(viewer: Viewer, search: Search, usually: Q = FOREGROUND) -> Q:
    """Unless something is searched for, only those who are `usually` listed."""
    searching = search.q or (viewer.is_gm and (search.tag or search.show in ("background", "archived")))
    wanted = Q() if searching else usually
    for word in map(Key, folded(search.q).split()):
        wanted &= Q(public_terms__holds=word) | (Q(tag_terms__holds=word) if viewer.is_gm else Q())
    if viewer.is_gm:
        wanted &= SHOWN[search.show][1] & (Q(tag_terms__contains=tag_term(search.tag)) if search.tag else Q())
    return access.known_npcs(viewer) & wanted


def met_by(viewer: Viewer, pc: PC, search: Search) -> QuerySet[NPC]:
    return acquaintances(pc.id).filter(match(viewer, Search(q=search.q), EVERYONE))


def acquaintances(pc_id: UUID) -> QuerySet[NPC]:
    """The NPCs whom this PC has met, with the pair's own columns under `pair`. `match` must narrow it."""
    rows = NPC.objects.alias(pair=FilteredRelation("relationships", condition=Q(relationships__pc=pc_id)))
    return rows.filter(Q(pair__met=True) | Q(pair__met=None, met=True))


def for_gm(viewer: Viewer, search: Search) -> Page[Listing]:
    access.require_gm(viewer)
    rows = _LISTINGS.where(match(viewer, search), window=window(search.page, PER_PAGE))
    return Page.of([Listing(Face(*row[:-4]), *row[-4:]) for row in rows], search.page, PER_PAGE)


def ids(viewer: Viewer, search: Search) -> list[UUID]:
    """Of every page."""
    return [npc_id for npc_id, _ in _NAMES.where(match(viewer, search))]


def known(viewer: Viewer, search: Search) -> Page[Face]:
    rows = _FACES.where(match(viewer, search), window=window(search.page, PER_PAGE))
    found = [faces.from_columns(viewer, row) for row in rows]
    return Page.of(found, search.page, PER_PAGE)


def profile(viewer: Viewer, npc: NPC) -> Profile:
    return Profile(faces.of(viewer, npc), npc.description, npc.track != Track.NONE)


def pairs_with(viewer: Viewer, npc: NPC) -> list[Relationship]:
    """For a GM, each PC's. For a player, those of their own PCs who have met this NPC."""
    pairs = access.relationships(
        viewer, ((pc, npc) for pc in (viewer.party if viewer.is_gm else viewer.own_pcs))
    )
    return [pair for pair in pairs if viewer.is_gm or pair.has_met]


def names(viewer: Viewer, wanted: Q = FOREGROUND) -> dict[UUID, str]:
    return dict(_NAMES.where(match(viewer, Search(), wanted)))


def tagged(viewer: Viewer) -> list[tuple[UUID, str, list[str]]]:
    access.require_gm(viewer)
    return [(row[0], row[1], row[-1]) for row in _LISTINGS.where(match(viewer, Search()))]


def with_open_bonds(viewer: Viewer) -> dict[UUID, str]:
    access.require_gm(viewer)
    return names(viewer, Q(fate="") & HAS_TRACK & FOREGROUND)
