from typing import Annotated
from uuid import UUID

from ninja import Query
from pydantic import Field

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import bonds
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import KEPT, Body, Edit, Filtering, Finding, Reasoned
from campaign.api.routing import read, write
from campaign.api.shapes import Page, Shape, at
from campaign.api.subjects.requests import Request
from campaign.api.subjects.story import Passage, Reward
from campaign.models import Part
from campaign.queries import bonds as queries
from campaign.queries import grid


class Cell(Shape):
    bond: s.Bond
    affinity: s.Affinity = at("bond.affinity")
    met: bool
    available: bool


class GridRow(Shape):
    npc: s.Face = at("face")
    cells: list[Cell] = Field(description="One for each of `pcs`.")


class Grid(Shape):
    pcs: list[s.Face]
    rows: Page[GridRow]


@read("/bonds", Grid, gm_only=True)
def get_bond_grid(viewer: Viewer, filtering: Query[Filtering]) -> object:
    access.require_part(viewer, Part.BONDS)
    return grid.table(viewer, filtering.search)


class BondStanding(Shape):
    npc: s.Face = at("face")
    bond: s.Bond
    affinity: s.Affinity | None
    bonuses: list[s.Modifier]
    label: str
    label_agreed: bool
    frozen: str
    why_no_gift: str
    why_no_rank_up: str
    gifts_left: int
    requests: list[Request]


class Choice(Shape):
    check: str = at("check.name")
    rolled: str
    lacking: s.Lacking
    bonus: int | None
    dc: int | None
    chance: float | None


class Turn(Shape):
    """The step that a player has been handed the dice for."""

    request: Request
    rank: int
    step: int
    steps: int
    line: str
    choices: list[Choice]


class Bonds(Shape):
    standings: Page[BondStanding]
    turns: list[Turn]


@read("/pcs/{pc_id}/bonds", Bonds)
def list_bonds(viewer: Viewer, pc_id: UUID, finding: Query[Finding]) -> object:
    """The closest first."""
    access.require_part(viewer, Part.BONDS)
    return queries.overview(viewer, access.own_pc(viewer, pc_id), finding.search)


class Terms(Shape):
    affinity_hidden: bool
    met: bool | None
    available: bool | None


class OneBond(Shape):
    standing: BondStanding
    turns: list[Turn]
    passages: list[Passage] = at("story.passages")
    rewards: list[Reward] = at("story.rewards")
    note: str
    gm: Terms | None


@read("/pcs/{pc_id}/bonds/{npc_id}", OneBond)
def get_bond(viewer: Viewer, pc_id: UUID, npc_id: UUID) -> object:
    pair = access.pair(viewer, pc_id, npc_id)
    return queries.in_full(viewer, pair)._asdict() | {"gm": pair if viewer.is_gm else None}


@write("/pcs/{pc_id}/bonds/{npc_id}/terms", bonds.set_terms)
class SetTerms(Edit):
    """Where `met` or `available` is null, this PC is as the party is."""

    affinity: v.Affinity = KEPT
    affinity_hidden: v.Flag = KEPT
    met: v.Flag | None = KEPT
    available: v.Flag | None = KEPT


@write("/pcs/{pc_id}/bonds/{npc_id}/correct", bonds.correct_bond)
class CorrectBond(Edit, Reasoned):
    """A value that is left out stays, or on a new rank starts afresh."""

    rank: v.Rank
    points: v.Points | None = None
    failures: Annotated[int, v.whole(0, 999)] | None = None
    passed: Annotated[int, v.whole(0, limits.STEPS - 1)] | None = None
    pay_xp: v.Flag = Field(False, description="Pay the XP of ranks gained, and take back that of ranks lost.")


@write("/pcs/{pc_id}/bonds/{npc_id}/label", bonds.set_label)
class SetLabel(Body):
    RENAMED = {"label": "text"}

    text: v.Words
    agreed: v.Flag = Field(False, description="A GM vouches that the player has agreed.")
