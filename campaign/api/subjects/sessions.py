from typing import Annotated

from pydantic import Field

from campaign.access import Viewer
from campaign.actions import sessions
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body, Edit
from campaign.api.routing import read, write
from campaign.api.shapes import Row, Shape
from campaign.api.subjects.honor_spending import Spend
from campaign.api.subjects.requests import Request
from campaign.queries import sessions as session_queries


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
