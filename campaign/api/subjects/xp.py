from uuid import UUID

from pydantic import Field

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import xp
from campaign.api import values as v
from campaign.api.bodies import Body
from campaign.api.routing import read, write
from campaign.api.shapes import Page, Shape
from campaign.api.subjects.pcs import Earnings
from campaign.queries import xp as xp_queries


class Payment(Shape):
    xp: int
    npc: str
    rank: int | None


class Earned(Shape):
    xp: Earnings
    payments: Page[Payment]


@read("/pcs/{pc_id}/xp", Earned)
def get_xp(viewer: Viewer, pc_id: UUID, page: v.PageNumber = 1) -> object:
    pc = access.own_pc(viewer, pc_id)
    return {"payments": xp_queries.payments(viewer, pc, page), "xp": xp_queries.earnings([pc])[pc_id]}


@write("/pcs/{pc_id}/xp/copied", xp.mark_copied)
class MarkCopied(Body):
    total: int = Field(
        ge=0, le=limits.XP, description="The XP from bonds that the character sheet now holds."
    )
