from uuid import UUID

from campaign.access import Viewer
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.routing import read
from campaign.api.shapes import Shape, at
from campaign.queries import search


class FoundTask(Shape):
    id: UUID
    pc_id: UUID
    npc_id: UUID
    npc: str
    text: str


class Prep(Shape):
    npc_id: UUID
    npc: str
    rank: int | None


class Found(Shape):
    pcs: list[s.Named]
    npcs: list[s.Face]
    more_npcs: bool
    prep: list[Prep]
    tasks: list[FoundTask]
    journal: list[s.Entry] = at("journal.entries", default=[])
    more_in_journal: bool


@read("/search", Found)
def find(viewer: Viewer, q: v.Words) -> object:
    """The first few of each kind. With `more_in_journal`, `/journal?q=` may find older lines."""
    return search.find(viewer, q)
