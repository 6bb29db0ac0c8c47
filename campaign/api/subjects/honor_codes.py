from typing import Annotated, Any

from pydantic import Field

from campaign import limits
from campaign.access import Viewer
from campaign.actions import honor_codes
from campaign.api import values as v
from campaign.api.bodies import Body, Edit
from campaign.api.routing import read, write
from campaign.api.shapes import Shape
from campaign.queries.honor_codes import Codes
from rules import honor_codes as rules


class Event(Shape):
    id: str
    label: str
    points: int
    party: bool
    once_per: str
    per_gp: int
    secret: bool
    condition: str


class Code(Shape):
    key: str
    name: str
    tenets: str
    events: list[Event]


class CodeList(Shape):
    items: list[Code]


@read("/honor/codes", CodeList, gm_only=True)
def list_codes(viewer: Viewer) -> object:
    return {"items": list(Codes.of(viewer).by_key.values())}


@write("/honor/codes", honor_codes.start_code)
class StartCode(Body):
    name: v.Name
    copy_of: v.Words = Field("", description="Another code's key.")


class NewEvent(Body):
    id: v.Words = Field("", description="Blank for a new one.")
    label: v.Reason
    points: v.HonorPoints
    party: v.Flag = False
    once_per: Annotated[str, v.one_of(["", *rules.OncePer])] = ""
    per_gp: Annotated[int, v.whole(0, limits.GP)] = 0
    secret: v.Flag = False
    condition: v.Line = ""


@write("/honor/codes/{key}", honor_codes.write_code)
class WriteCode(Edit):
    """Replaces the whole code."""

    name: v.Name
    tenets: v.Prose
    events: Annotated[list[NewEvent], v.at_most(limits.EVENTS)]

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"events": [rules.Event(**dict(each)) for each in self.events]}
