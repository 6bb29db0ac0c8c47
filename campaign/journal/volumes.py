"""The journal's index. A stored line never changes, so a volume is bound once, after its last revision."""

from itertools import groupby
from uuid import UUID

from campaign.inserts import store
from campaign.models import Campaign, Line, Volume
from campaign.prepared import Prepared

REVISIONS = 500

_LAST_FIRST = Prepared(Volume.objects.order_by("-number").values_list("number", flat=True))


def unbound(campaign_id: UUID) -> int:
    """The number of the volume after the last that is bound."""
    return next(iter(_LAST_FIRST.where(campaign=campaign_id, window=slice(1))), -1) + 1


def bind(campaign: Campaign) -> None:
    """Every volume that is complete, and has lines."""
    lines = Line.objects.filter(
        campaign=campaign,
        revision__gte=unbound(campaign.id) * REVISIONS,
        revision__lt=campaign.revision // REVISIONS * REVISIONS,
    )
    rows = lines.order_by("revision").values_list("revision", "pc_id", "npc_id", "terms")
    for number, own in groupby(rows, key=lambda row: row[0] // REVISIONS):
        _, pcs, npcs, terms = zip(*own, strict=True)
        characters = " ".join(each.hex for each in {*pcs, *npcs} if each)
        words = " ".join({word for each in terms for word in each.split()})
        store(Volume, [Volume(campaign=campaign, number=number, characters=characters, terms=words)])
