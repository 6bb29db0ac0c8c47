from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef

from campaign import access
from campaign.access import Viewer
from campaign.models import NPC, PC, Portrait

COLUMNS = ("id", "name", "title", "portrait_id", "fate", "fate_announced")


class Face(NamedTuple):
    """What a viewer who knows a character may see of them at a glance."""

    id: UUID
    name: str
    title: str
    portrait_id: UUID | None
    fate: str
    fate_announced: bool


def of(viewer: Viewer, who: PC | NPC) -> Face:
    return Face(who.id, who.name, who.title, who.portrait_id, viewer.fate_of(who), who.fate_announced)


def from_columns(viewer: Viewer, row: Sequence[Any]) -> Face:
    face = Face(*row)
    return face._replace(fate="") if face.fate and not (face.fate_announced or viewer.is_gm) else face


def portrait(viewer: Viewer, portrait_id: UUID, size: str) -> bytes:
    """Only a portrait that a character known to the viewer wears now."""
    rows = Portrait.objects.filter(id=portrait_id, campaign=viewer.campaign.id)
    if not any(pc.portrait_id == portrait_id for pc in viewer.pcs.values()):
        rows = rows.filter(Exists(access.npcs(viewer).filter(portrait=OuterRef("id"))))
    return bytes(getattr(access.one(rows.only(size)), size))
