from typing import Annotated, Literal
from uuid import UUID

from django.http import HttpResponse
from ninja import Query
from pydantic import Field

from campaign import access
from campaign.access import Viewer
from campaign.actions import npcs
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import KEPT, Body, Edit, Filtering
from campaign.api.routing import read, write
from campaign.api.shapes import Page, Row, Shape, at
from campaign.api.subjects.npc_ties import Tie
from campaign.models import Track
from campaign.queries import faces
from campaign.queries import npc_ties as ties
from campaign.queries import npcs as queries
from campaign.queries.paging import Page as Paged

Link = Annotated[str, Field(max_length=2_000, pattern=v.NO_NUL)]


class Switches(Shape):
    met: bool
    available: bool
    track: str
    tags: list[str]


class Listed(Row):
    npc: s.Face
    gm: Switches | None


@read("/npcs", Page[Listed])
def list_npcs(viewer: Viewer, filtering: Query[Filtering]) -> object:
    if viewer.is_gm:
        found = queries.for_gm(viewer, filtering.search)
        return Paged([(each.face, each) for each in found.items], found.number, found.more)
    known = queries.known(viewer, filtering.search)
    return Paged([(face, None) for face in known.items], known.number, known.more)


class Secrets(Switches):
    background: bool
    archived: bool
    fate_announced: bool
    figures: list[int] | None
    cr: str
    link: str
    notes: str
    imported_notes: list[tuple[str, str]]
    likes: str
    dislikes: str
    contact_type: str
    pariah_aid: str
    minimum_risk: int
    level: int | None
    heroic: bool
    gear_gp: int | None
    gear: int | None = Field(description="`gear_gp`, or else what their level gives.")
    numbers: dict[str, int | None]


class RankWith(Shape):
    pc_id: UUID
    rank: int


class NPC(Shape):
    npc: s.Face = at("profile.face")
    description: str = at("profile.description")
    has_track: bool = at("profile.has_track")
    ranks: list[RankWith]
    ties: list[Tie]
    gm: Secrets | None


@read("/npcs/{npc_id}", NPC)
def get_npc(viewer: Viewer, npc_id: UUID) -> object:
    npc = access.npc(viewer, npc_id)
    return {
        "profile": queries.profile(viewer, npc),
        "ranks": queries.pairs_with(viewer, npc) if viewer.campaign.uses_bonds else [],
        "ties": ties.visible(viewer, npc_id),
        "gm": npc if viewer.is_gm else None,
    }


@read("/portraits/{portrait_id}/{size}", None)
def get_portrait(viewer: Viewer, portrait_id: UUID, size: Literal["small", "large"]) -> HttpResponse:
    """As WebP."""
    return HttpResponse(faces.portrait(viewer, portrait_id, size), content_type="image/webp")


class Details(Body):
    title: v.Words = KEPT
    description: v.Prose = KEPT
    met: v.Flag = KEPT
    available: v.Flag = KEPT
    background: v.Flag = KEPT
    track: Annotated[str, v.one_of(Track.values)] = KEPT
    figures: v.Figures | None = KEPT
    tags: v.Tags = KEPT
    link: Link = KEPT
    notes: v.Prose = KEPT
    likes: v.Prose = KEPT
    dislikes: v.Prose = KEPT


@write("/npcs", npcs.add_npc)
class AddNPC(Details):
    """Nobody has met them unless `met` says so."""

    name: v.Name


@write("/npcs/{npc_id}", npcs.edit_npc)
class EditNPC(Details, Edit):
    name: v.Name = KEPT
