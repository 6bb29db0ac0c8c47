from typing import Annotated, Any
from uuid import UUID

from pydantic import Field

from campaign import limits
from campaign.access import Viewer
from campaign.actions import calendar
from campaign.api import values as v
from campaign.api.bodies import Body, Edit, gathered
from campaign.api.routing import read, write
from campaign.api.shapes import Shape, at
from campaign.queries import calendar as dates
from rules import calendar as rules


class Month(Shape):
    name: str
    days: int


class Date(Shape):
    year: int
    month: int
    day: int


class Calendar(Shape):
    months: list[Month]
    start: Date
    leap_every: int
    leap_month: int


@read("/calendar", Calendar)
def get_calendar(viewer: Viewer) -> object:
    return viewer.campaign.calendar


class Due(Shape):
    day: int
    kind: str
    pc_id: UUID = at("pc.id")
    npc_id: UUID | None = at("row.npc_id", default=None)


class Ahead(Shape):
    day: int
    date: str
    due: list[Due]


@read("/calendar/ahead", Ahead, gm_only=True)
def look_ahead(viewer: Viewer, days: Annotated[int, v.within(1, 9_999)] = 1) -> object:
    """What would fall due in so many days."""
    day = viewer.campaign.days.elapsed + days
    return {"day": day, "date": viewer.campaign.calendar.name(day), "due": dates.foreseen(viewer, day)}


@write("/calendar/move", calendar.move_date)
class MoveDate(Body):
    """Whatever falls due on the way is handled on its own day."""

    RENAMED = {"day": "to_day"}
    from_day: v.Day = Field(description="The campaign's present `day`.")
    to_day: v.Day


class NewMonth(Body):
    name: Annotated[v.Name, v.at_most(40)]
    days: Annotated[int, v.whole(1, 999)]


class FirstDate(Body):
    year: Annotated[int, v.whole(-99_999, 999_999)]
    month: Annotated[int, v.whole(1, limits.MONTHS)]
    day: Annotated[int, v.whole(1, 1_000)]


@write("/calendar", calendar.set_calendar)
class SetCalendar(Edit):
    months: Annotated[list[NewMonth], v.at_most(limits.MONTHS)]
    start: FirstDate
    leap_every: Annotated[int, v.whole(0, 9_999)] = 0
    leap_month: Annotated[int, v.whole(1, limits.MONTHS)] = 1

    def arguments(self) -> dict[str, Any]:
        months = tuple(rules.Month(**dict(each)) for each in self.months)
        values = super().arguments() | {"months": months, "start": rules.Date(**dict(self.start))}
        return gathered(values, calendar=rules.Calendar)
