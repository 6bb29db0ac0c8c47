from typing import Annotated

from pydantic import Field

from campaign import limits
from campaign.access import Viewer
from campaign.actions import recaps
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body
from campaign.api.routing import read, write
from campaign.api.shapes import Row, Shape
from campaign.queries import recaps as queries

Reader = Annotated[str, Field(pattern=r"^(party|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})?$")]


class Section(Row):
    pc: str = Field(description="Blank for what is everyone's.")
    lines: list[s.Line]


class Recap(Shape):
    title: str
    days: tuple[int, int] | None
    sections: list[Section]
    cut_short: bool


@read("/recap", Recap)
def get_recap(
    viewer: Viewer,
    clock: v.Clock = "session",
    number: Annotated[int, v.within(0, limits.REVISIONS)] | None = None,
    reader: Reader = "",
) -> object:
    """Of the latest, unless a `number` is given. `reader` is "party" or, for a GM, a PC's id."""
    number = queries.latest(viewer, clock) if number is None else number
    return queries.recap(queries.reading_as(viewer, reader), clock, number)


@write("/recap/share", recaps.share_recap)
class ShareRecap(Body):
    clock: v.Clock
    number: v.Revision
