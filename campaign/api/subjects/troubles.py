from uuid import UUID

from pydantic import Field

from campaign.actions import troubles
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body
from campaign.api.routing import write
from campaign.api.shapes import Row, Shape


class Plight(Shape):
    """The ids are null, and the name blank, for a contact whom the viewer no longer knows."""

    id: UUID | None
    pc_id: UUID
    npc_id: UUID | None
    npc: str
    state: str
    risk: int
    price: int | None
    deadline: int | None
    missed: bool
    future_penalty: int
    dc_increase: int


class Touched(Shape):
    npc: s.Named
    trust: int


class TrustLeft(Row):
    contact: Touched
    left_with: int


class Fallout(Shape):
    loss: int
    future_penalty: int
    dc_increase: int
    others: list[TrustLeft]


@write("/troubles/{trouble_id}/put-right", troubles.put_right)
class PutRight(Body):
    text: v.Prose = ""


@write("/troubles/{trouble_id}/let-fall", troubles.let_fall)
class LetFall(Body):
    """It was not put right: the contact is lost, and the PC's others lose trust."""

    text: v.Prose = ""
    seen: v.Revision | None = Field(None, description="The revision at which you read the fallout.")


@write("/troubles/{trouble_id}/win-back", troubles.win_back)
class WinBack(Body):
    known: v.Flag = Field(description="The other contacts learn of it.")


@write("/troubles/{trouble_id}/lift-penalty", troubles.lift_penalty)
class LiftPenalty(Body):
    future: v.Flag = False
    dc: v.Flag = False
