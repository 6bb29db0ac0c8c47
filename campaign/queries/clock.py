from typing import NamedTuple

from campaign.access import Viewer
from campaign.models import PC, RequestKind
from campaign.queries import grid, npcs
from campaign.queries.faces import Face
from campaign.queries.tries import Tries


class UnusedTry(NamedTuple):
    npc: Face
    kind: RequestKind
    milestone: int


def unused_tries(viewer: Viewer, pcs: list[PC]) -> dict[PC, list[UnusedTry]]:
    """What lapses for each PC if the milestone ends now (R11). Secret fates do not show in it."""
    pcs = [pc for pc in pcs if not pc.fate_announced]
    listed = grid.with_tracks(viewer, npcs.Search()).filter(fate_announced=False).order_by("sort_name")
    tries = Tries.of(viewer, [pc.id for pc in pcs])
    unused: list[list[UnusedTry]] = [[] for _ in pcs]
    for face, cells in grid.rows(viewer, pcs, listed):
        for pc, own, (bond, met, available) in zip(pcs, unused, cells, strict=True):
            if met and available and not bond.complete:
                for kind in (RequestKind.GIFT, RequestKind.RANK_UP) if bond.ready else (RequestKind.GIFT,):
                    own += [
                        UnusedTry(face, kind, milestone) for milestone in tries.left(pc.id, face.id, kind)
                    ]
    return dict(zip(pcs, unused, strict=True))
