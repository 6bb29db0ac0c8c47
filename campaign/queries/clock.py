from collections import defaultdict

from django.db.models import Q

from campaign.access import Viewer
from campaign.models import PC, RequestKind
from campaign.queries import grid
from campaign.queries.faces import Face
from campaign.queries.tries import Tries

KINDS = (RequestKind.GIFT, RequestKind.RANK_UP)
# With whom, and of which milestone.
type UnusedTry = tuple[Face, int]


def unused_tries(viewer: Viewer, pcs: list[PC]) -> dict[PC, dict[RequestKind, list[UnusedTry]]]:
    """What lapses for each PC if the milestone ends now (R11). Secret fates do not show in it."""
    pcs = [pc for pc in pcs if not pc.fate_announced]
    tries = Tries.of(viewer, [pc.id for pc in pcs])
    in_play = {npc for _, npc, _ in (*tries.carried, *tries.requests)}
    unused = [defaultdict[RequestKind, list[UnusedTry]](list) for _ in pcs]
    for face, cells in grid.rows(viewer, pcs, Q(fate_announced=False)):
        if face.id in in_play:
            for pc, own, cell in zip(pcs, unused, cells, strict=True):
                for kind in cell.open_to:
                    own[kind] += [(face, each) for each in tries.left(pc.id, face.id, kind)]
            continue
        # Most NPCs have had no request, and then every PC has just this milestone's tries.
        present = face, tries.present
        for own, cell in zip(unused, cells, strict=True):
            for kind in cell.open_to:
                own[kind].append(present)
    return {pc: {kind: own[kind] for kind in KINDS if own[kind]} for pc, own in zip(pcs, unused, strict=True)}
