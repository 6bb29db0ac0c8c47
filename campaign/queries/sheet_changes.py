from campaign import access
from campaign.access import Viewer
from campaign.models import PC, SheetChange


def waiting(viewer: Viewer) -> dict[PC, SheetChange]:
    access.require_gm(viewer)
    return {viewer.pcs[row.pc_id]: row for row in SheetChange.objects.filter(campaign=viewer.campaign.id)}
