from typing import Annotated
from uuid import UUID

from ninja import Query
from pydantic import BaseModel, Field

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import webhooks
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body
from campaign.api.routing import read, write
from campaign.api.shapes import Row, Shape, at
from campaign.api.subjects.plot_hooks import Forgotten
from campaign.queries import forecast, graph, plot_hooks, recaps, search, spotlight
from rules.bonds import TOP_RANK
from rules.forecast import Assumptions

USUAL = Assumptions()
Reader = Annotated[str, Field(pattern=r"^(party|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})?$")]


class FoundTask(Shape):
    id: UUID
    pc_id: UUID
    npc_id: UUID
    npc: str
    text: str


class Found(Shape):
    pcs: list[s.Named]
    npcs: list[s.Face]
    more_npcs: bool
    tasks: list[FoundTask]
    journal: list[s.Entry] = at("journal.entries", default=[])


@read("/search", Found)
def find(viewer: Viewer, q: v.Words) -> object:
    """The first few of each kind."""
    return search.find(viewer, q)


class Edge(Shape):
    source: UUID
    target: UUID
    strand: graph.Strand
    closeness: float
    label: str
    secret_label: str


class Crowd(Row):
    pc_id: UUID
    followers: int


class Graph(Shape):
    pcs: list[s.Face]
    npcs: list[s.Face]
    crowds: dict[UUID, Crowd] = Field(description="A leader's followers stand as one.")
    edges: list[Edge]


class GraphFilter(BaseModel):
    q: v.Line = ""
    tag: v.Words = ""
    pc: UUID | None = None
    only: Annotated[str, v.one_of(["", *graph.Strand])] = ""
    least_rank: Annotated[int, v.within(1, TOP_RANK)] = 1


@read("/graph", Graph)
def get_graph(viewer: Viewer, wanted: Query[GraphFilter]) -> object:
    """The web of relationships."""
    return graph.graph(viewer, graph.Filter(**dict(wanted)))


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


class Scenes(Row):
    pc: s.Named
    scenes: int


class Idle(Row):
    npc: s.Face
    scenes: int
    highest_rank: int


class Watched(Shape):
    pc: s.Named
    npc: s.Face = at("face")
    bond: s.Bond
    gifts: int


class Unwritten(Shape):
    npc: s.Face = at("face")
    rank: int
    nearing: list[Watched]


class Spotlight(Shape):
    scenes: list[Scenes]
    idle: list[Idle]
    unwritten: list[Unwritten]
    stalled: list[Watched]
    without_picks: list[s.Named]
    forgotten: list[Forgotten]


@read("/spotlight", Spotlight, gm_only=True)
def get_spotlight(viewer: Viewer) -> object:
    return vars(spotlight.spotlight(viewer)) | {"forgotten": plot_hooks.forgotten(viewer)}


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
    number = recaps.latest(viewer, clock) if number is None else number
    return recaps.recap(recaps.reading_as(viewer, reader), clock, number)


@write("/recap/share", webhooks.share_recap)
class ShareRecap(Body):
    clock: v.Clock
    number: v.Revision
