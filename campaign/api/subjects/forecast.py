from typing import Annotated
from uuid import UUID

from ninja import Query
from pydantic import BaseModel, Field

from campaign import access
from campaign.access import Viewer
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.routing import read
from campaign.api.shapes import Shape
from campaign.queries import forecast
from rules.forecast import Assumptions

USUAL = Assumptions()


class Coming(Shape):
    chapter: int
    position: int


class Chances(Shape):
    rank: int
    chances: list[float] = Field(description="Of having reached it, at each of `milestones`.")


class Outlook(Shape):
    milestones: list[Coming]
    prospects: list[Chances]
    likeliest_rank: int
    lacking: s.Lacking


class Pace(BaseModel):
    quality: v.Quality | None = Field(None, description="Without it or `check`, the pair's habit is taken.")
    check: v.Words = ""
    skill_per_level: Annotated[int, v.within(0, 5)] = USUAL.skill_per_level
    levels_per_chapter: Annotated[int, v.within(0, 10)] = USUAL.levels_per_chapter
    deed_points_per_chapter: Annotated[int, v.within(0, 50)] = USUAL.deed_points_per_chapter
    spends_a_pick: bool = USUAL.spends_a_pick


@read("/pcs/{pc_id}/bonds/{npc_id}/forecast", Outlook, gm_only=True)
def get_forecast(
    viewer: Viewer,
    pc_id: UUID,
    npc_id: UUID,
    pace: Query[Pace],
    length: Annotated[int, v.within(1, 100)] = 30,
) -> object:
    pair = access.pair(viewer, pc_id, npc_id)
    return forecast.outlook(viewer, pair, forecast.assuming(pair, **dict(pace)), length, {})
