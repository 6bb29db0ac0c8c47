"""The ties that a GM has written between NPCs."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from campaign.access import Viewer
from campaign.models import NPCTie
from campaign.prepared import Prepared

_ROWS = NPCTie.objects.filter(npc__archived=False, other__archived=False).order_by(
    "npc__sort_name", "other__sort_name", "label"
)
_COLUMNS = ("id", "npc_id", "npc__name", "other_id", "other__name", "label")
_PUBLIC = Prepared(_ROWS.exclude(label="").values_list(*_COLUMNS))
_ALL = Prepared(_ROWS.values_list(*_COLUMNS, "secret_label"))


class Written(NamedTuple):
    id: UUID
    npc_id: UUID
    npc: str
    other_id: UUID
    other: str
    label: str
    secret_label: str = ""


def visible(viewer: Viewer, npc_id: UUID | None = None) -> list[Written]:
    """A player reads a public label, between two whom they know."""
    wanted = Q(npc=npc_id) | Q(other=npc_id) if npc_id else Q(campaign=viewer.campaign.id)
    rows = (_ALL if viewer.is_gm else _PUBLIC).where(wanted, viewer.knows("npc__"), viewer.knows("other__"))
    return [Written(*row) for row in rows]
