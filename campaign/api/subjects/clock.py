from typing import Annotated, Any
from uuid import UUID

from pydantic import Field

from campaign import limits
from campaign.access import Viewer
from campaign.actions import calendar, clock, sessions
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body, Edit, gathered
from campaign.api.routing import read, write
from campaign.api.shapes import Page, Row, Shape, at
from campaign.api.subjects.honor_spending import Spend
from campaign.api.subjects.requests import Request
from campaign.queries import calendar as dates
from campaign.queries import clock as queries
from campaign.queries import sessions as session_queries
from campaign.queries.paging import Page as Paged
from campaign.queries.paging import window
from rules import calendar as rules

TRIES_PER_PAGE = 100


class UnusedTry(Row):
    pc_id: UUID
    kind: str
    npc: s.Named
    milestone: int


@read("/milestone/unused-tries", Page[UnusedTry], gm_only=True)
def list_unused_tries(viewer: Viewer, page: v.PageNumber = 1) -> object:
    """What lapses if the milestone ends now."""
    unused = queries.unused_tries(viewer, viewer.party) if viewer.campaign.uses_bonds else {}
    rows = [(pc.id, kind, *each) for pc, own in unused.items() for kind, some in own.items() for each in some]
    return Paged.of(rows[window(page, TRIES_PER_PAGE)], page, TRIES_PER_PAGE)


@write("/milestone/advance", clock.advance_milestone)
class Advance(Body):
    """Begin the next milestone, which gives every pair new tries."""

    from_number: v.Revision = Field(description="The present milestone's `number`.")
    name: v.Words = ""
    carry_for: v.Ids = Field([], description="Absent PCs, who keep their unused tries.")


@write("/milestone", clock.set_milestone)
class SetMilestone(Edit):
    """Say where the story stands. No try lapses or comes back."""

    chapter: Annotated[int, v.whole(1, 999)]
    position: v.Score
    name: v.Words = ""


class Stake(Row):
    pc: s.Named
    requests: list[Request]


class Turnover(Shape):
    bonuses: list[Stake]
    loans: list[Spend]


@read("/session/turnover", Turnover, gm_only=True)
def get_turnover(viewer: Viewer) -> object:
    """The bought bonuses that end with this game session, and the loans that the next one charges."""
    found = session_queries.turnover(viewer)
    return {"bonuses": list(found.bonuses.items()), "loans": [loan for _, loan in found.loans]}


@write("/session/end", sessions.end_session)
class EndSession(Body):
    number: v.Revision


@write("/session/start", sessions.start_session)
class StartSession(Body):
    after: v.Revision = Field(description="The latest game session's `number`.")


@write("/session", sessions.label_session)
class LabelSession(Edit):
    label: Annotated[int, v.whole(0, 99_999)]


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
