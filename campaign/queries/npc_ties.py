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
    # Only a GM is told it.
    id: UUID | None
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
    return [Written(row[0] if viewer.is_gm else None, *row[1:]) for row in rows]
