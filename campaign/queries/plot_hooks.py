"""Plot hooks, and the companions whom the table is forgetting (P7)."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Q, Subquery

from campaign import access
from campaign.access import Viewer
from campaign.models import Companion, Line, PlotHook
from campaign.prepared import Prepared
from campaign.queries import faces
from campaign.queries.faces import Face
from rules.companions import NATURES, Kind

FORGOTTEN_AFTER = 2
MOST_SHOWN = 12
# The lines that put a companion in a scene.
APPEARANCES = (
    *("companion_joined", "companion_back", "revived", "appeared", "hook_used", "handled"),
    *("lesson_begun", "lesson_check", "rested"),
    *("gift", "deed", "step", "interaction", "negotiation", "task_reported"),
)
_HOOKS = Prepared(PlotHook.objects.order_by("used", "sequence"))
_SEEN = Line.objects.filter(npc=OuterRef("npc"), kind__in=APPEARANCES, entry__undone_by=None)

# A follower is expected on stage only once the GM has written a hook for them.
_CAST = Prepared(
    Companion.objects.filter(
        ~Q(kind=Kind.FOLLOWER.value) | Q(npc__in=PlotHook.objects.filter(used=False).values("npc")),
        state=Companion.State.SERVING,
        npc__archived=False,
        npc__fate="",
    )
    .annotate(seen=Subquery(_SEEN.order_by("-revision").values("entry__session")[:1]))
    .order_by("npc__sort_name")
    .values_list(*(f"npc__{name}" for name in faces.COLUMNS), "pc_id", "kind", "seen")
)


class Forgotten(NamedTuple):
    face: Face
    master: str
    kind: str
    last_seen: int | None
    hook: PlotHook | None


def hooks(viewer: Viewer, npc_id: UUID) -> list[PlotHook]:
    return _HOOKS.where(npc=npc_id) if viewer.is_gm else []


def forgotten(viewer: Viewer, ahead: int = 0) -> list[Forgotten]:
    """The longest away first, as of so many game sessions `ahead`."""
    access.require_gm(viewer)
    if not viewer.campaign.uses_companions:
        return []
    latest = viewer.campaign.session.label + ahead - FORGOTTEN_AFTER
    cast = _CAST.where(campaign=viewer.campaign.id, pc__in=[pc for pc in viewer.party if not pc.fate])
    away = sorted((row for row in cast if row[-1] is None or row[-1] <= latest), key=lambda row: row[-1] or 0)
    unused = _HOOKS.where(npc__in=[row[0] for row in away[:MOST_SHOWN]], used=False)
    first = {hook.npc_id: hook for hook in reversed(unused)}
    return [
        Forgotten(Face(*face), viewer.pcs[pc_id].name, NATURES[Kind(kind)].name, seen, first.get(face[0]))
        for *face, pc_id, kind, seen in away[:MOST_SHOWN]
    ]
