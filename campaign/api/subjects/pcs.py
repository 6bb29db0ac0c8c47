from uuid import UUID

from ninja import Query
from pydantic import Field

from campaign import access
from campaign.access import Viewer
from campaign.actions import pcs
from campaign.actions.ledgers import Reading
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import KEPT, Body, Edit, Finding
from campaign.api.routing import read, write
from campaign.api.shapes import Page, Row, Shape, at
from campaign.queries import bonds, contacts, faces
from campaign.queries import pcs as queries

WHY_IT_CHANGED = (
    "Whether a new level or Charisma came in play or fixes a mistake. Needed if honor would differ."
)


class Earnings(Shape):
    total: int
    uncopied: int = Field(description="Below 0 when the character sheet holds too much.")


class PartyMember(Shape):
    pc: s.Face = at("face")
    player: str
    archived: bool
    xp: Earnings | None = at("earnings")
    picks: int | None
    honor: int | None


class Party(Shape):
    items: list[PartyMember]


@read("/pcs", Party)
def list_pcs(viewer: Viewer) -> object:
    return {"items": queries.party(viewer)}


class PublicRank(Row):
    npc: s.Face
    rank: int


class PublicTrust(Row):
    npc_id: UUID
    npc: str
    trust: int


class PublicPC(Shape):
    pc: s.Face
    ranks: Page[PublicRank] | None
    trusts: list[PublicTrust]
    honor: int | None


@read("/pcs/{pc_id}", PublicPC)
def get_pc(viewer: Viewer, pc_id: UUID, finding: Query[Finding]) -> object:
    """At a glance. Another player gets the ranks, trust and honor only where the campaign shares them."""
    pc = access.pc(viewer, pc_id)
    return {
        "pc": faces.of(viewer, pc),
        "ranks": bonds.public_ranks(viewer, pc, finding.search),
        "trusts": contacts.public_trust(viewer, pc),
        "honor": queries.public_honor(viewer, pc),
    }


class SheetChange(Shape):
    pc_id: UUID
    level: int | None
    charisma: int | None
    version: int


class Sheet(Shape):
    id: UUID = at("pc.id")
    name: str = at("pc.name")
    classes: str = at("pc.classes")
    level: int = at("pc.level")
    charisma: int = at("pc.charisma")
    numbers: dict[str, int | None] = at("pc.numbers")
    max_hp: int | None = at("pc.max_hp")
    bab: int | None = at("pc.bab")
    casts_with: list[str] = at("pc.casts_with")
    asked: SheetChange | None


@read("/pcs/{pc_id}/sheet", Sheet)
def get_sheet(viewer: Viewer, pc_id: UUID) -> object:
    pc = access.own_pc(viewer, pc_id)
    return {"pc": pc, "asked": queries.waiting_change(pc)}


@write("/pcs", pcs.add_pc)
class AddPC(Body):
    name: v.Name
    level: v.Level
    charisma: v.Score
    classes: v.Words = ""
    numbers: v.Numbers = {}


@write("/pcs/{pc_id}/sheet", pcs.edit_sheet)
class EditSheet(Edit):
    """`numbers` adds to the sheet's. A player's new level or Charisma waits for the GM."""

    name: v.Name = KEPT
    classes: v.Words = KEPT
    level: v.Level = KEPT
    charisma: v.Score = KEPT
    more_numbers: v.Numbers = Field({}, alias="numbers")
    reading: Reading | None = Field(None, description=WHY_IT_CHANGED)
