from typing import Annotated
from uuid import UUID

from ninja import Query
from pydantic import BaseModel, Field

from campaign.access import Viewer
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.routing import read
from campaign.api.shapes import Row, Shape
from campaign.queries import graph
from rules.bonds import TOP_RANK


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
