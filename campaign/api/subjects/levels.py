from typing import Annotated
from uuid import UUID

from ninja import Query
from pydantic import Field

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import levels
from campaign.actions.ledgers import Reading
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body, Finding, Noted, Reasoned, Versioned
from campaign.api.routing import read, write
from campaign.api.shapes import Page, Row, Shape
from campaign.api.subjects.pcs import WHY_IT_CHANGED
from campaign.queries import bonds
from campaign.queries.levels import Picks as HeldPicks


@write("/pcs/{pc_id}/sheet/answer", levels.answer_sheet_change)
class AnswerSheetChange(Versioned, Noted):
    approve: v.Flag
    reading: Reading | None = Field(None, description=WHY_IT_CHANGED)


@write("/level-ups", levels.level_up)
class LevelUp(Body):
    from_levels: dict[UUID, v.Level] = Field(description="The present level of each PC who gains one.")
    charisma: dict[UUID, v.Score] = {}


class PickChoice(Row):
    npc: s.Face
    bond: s.Bond
    why_not: str


class Picks(Shape):
    unspent: int
    choices: Page[PickChoice]


@read("/pcs/{pc_id}/picks", Picks)
def get_picks(viewer: Viewer, pc_id: UUID, finding: Query[Finding]) -> object:
    pc = access.own_pc(viewer, pc_id)
    held = HeldPicks.of(viewer, pc)
    return {"unspent": len(held.unspent), "choices": bonds.pick_choices(viewer, pc, held, finding.search)}


@write("/pcs/{pc_id}/picks/spend", levels.spend_picks)
class SpendPicks(Body):
    npc_ids: Annotated[list[UUID], v.at_most(limits.CHOICES)]


@write("/pcs/{pc_id}/picks/correct", levels.correct_picks)
class CorrectPicks(Reasoned):
    unspent: v.Count
