from typing import NamedTuple

from django.db.models import Q

from campaign.access import Viewer
from campaign.models import PC, RequestKind
from campaign.queries import grid
from campaign.queries.faces import Face
from campaign.queries.tries import Tries

KINDS = (RequestKind.GIFT, RequestKind.RANK_UP)


class UnusedTry(NamedTuple):
    npc: Face
    kind: RequestKind
    milestone: int


def unused_tries(viewer: Viewer, pcs: list[PC]) -> dict[PC, list[UnusedTry]]:
    """What lapses for each PC if the milestone ends now (R11). Secret fates do not show in it."""
    pcs = [pc for pc in pcs if not pc.fate_announced]
    tries = Tries.of(viewer, [pc.id for pc in pcs])
    in_play = {npc for _, npc, _ in (*tries.carried, *tries.requests)}
    unused: list[list[UnusedTry]] = [[] for _ in pcs]
    for face, cells in grid.rows(viewer, pcs, Q(fate_announced=False)):
        present = {kind: UnusedTry(face, kind, tries.present) for kind in KINDS}
        # Most NPCs have had no request, and then every PC has just this milestone's tries.
        untried = face.id not in in_play
        for pc, own, cell in zip(pcs, unused, cells, strict=True):
            for kind in cell.open_to:
                if untried:
                    own.append(present[kind])
                else:
                    own += (UnusedTry(face, kind, each) for each in tries.left(pc.id, face.id, kind))
    return dict(zip(pcs, unused, strict=True))


def unused_by_kind(viewer: Viewer) -> dict[PC, dict[RequestKind, list[UnusedTry]]]:
    return {
        pc: {kind: some for kind in KINDS if (some := [each for each in unused if each.kind is kind])}
        for pc, unused in unused_tries(viewer, viewer.party).items()
    }
