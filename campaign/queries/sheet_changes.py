from campaign import access
from campaign.access import Viewer
from campaign.models import PC, SheetChange
from campaign.prepared import Prepared

_CHANGES = Prepared(SheetChange.objects.all())


def waiting(viewer: Viewer) -> dict[PC, SheetChange]:
    access.require_gm(viewer)
    return {viewer.pcs[row.pc_id]: row for row in _CHANGES.where(campaign=viewer.campaign.id)}
