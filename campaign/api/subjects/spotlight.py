from campaign.access import Viewer
from campaign.api import shapes as s
from campaign.api.routing import read
from campaign.api.shapes import Row, Shape, at
from campaign.api.subjects.plot_hooks import Forgotten
from campaign.queries import plot_hooks, spotlight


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
