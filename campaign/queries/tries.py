"""What a pair may do in this milestone, and if not, why not. Pages and actions both ask here."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from campaign.access import Viewer
from campaign.models import OPEN, CarriedTry, Relationship, Request, RequestKind, Status, Track
from campaign.prepared import Prepared, Sieve

type Slot = tuple[UUID, UUID, str]
KINDS = RequestKind.values

_CARRIED = Prepared(CarriedTry.objects.values_list("pc_id", "npc_id", "kind", "milestone"))
_REQUESTS = Prepared(Request.objects.all())


@dataclass(frozen=True)
class Tries:
    present: int
    carried: dict[Slot, list[int]]
    requests: dict[Slot, list[Request]]

    @classmethod
    def of(cls, viewer: Viewer, pcs: Collection[UUID], npcs: Collection[UUID] | None = None) -> Tries:
        """The carried tries of these pairs, with the requests that are open or use up a present try."""
        present = viewer.clock.number
        scope = Q(pc__in=pcs) if npcs is None else Q(pc__in=pcs, npc__in=npcs)
        carried, requests = defaultdict[Slot, list[int]](list), defaultdict[Slot, list[Request]](list)
        for pc, npc, kind, milestone in _CARRIED.where(scope, until__gte=present, milestone__lt=present):
            carried[pc, npc, kind].append(milestone)
        # Each side has an index, so earlier milestones are never read.
        using_a_try = Q(pc__in=pcs, milestone__in={present}.union(*carried.values()), waived=False)
        still_open = Q(campaign=viewer.campaign.id, status__in=OPEN)
        for request in _REQUESTS.where(using_a_try | still_open, Sieve(scope)):
            if request.status != Status.WITHDRAWN:
                requests[request.pc_id, request.npc_id, request.kind].append(request)
        return cls(present, dict(carried), dict(requests))

    @classmethod
    def of_pair(cls, viewer: Viewer, pair: Relationship) -> Tries:
        return cls.of(viewer, [pair.pc_id], [pair.npc_id])

    def _milestones(self, slot: Slot) -> list[int]:
        return [*sorted(self.carried.get(slot, ())), self.present]

    def used(self, pc: UUID, npc: UUID, kind: str) -> list[Request]:
        milestones = self._milestones((pc, npc, kind))
        return [
            r for r in self.requests.get((pc, npc, kind), ()) if not r.waived and r.milestone in milestones
        ]

    def left(self, pc: UUID, npc: UUID, kind: str) -> list[int]:
        """The milestones whose try is still free, oldest first."""
        used = {request.milestone for request in self.used(pc, npc, kind)}
        return [milestone for milestone in self._milestones((pc, npc, kind)) if milestone not in used]

    def open_requests(self, pc: UUID, npc: UUID) -> list[Request]:
        found = (r for kind in KINDS for r in self.requests.get((pc, npc, kind), ()) if r.status in OPEN)
        return sorted(found, key=lambda request: request.sequence)


def why_frozen(viewer: Viewer, pair: Relationship) -> str:
    """Why nothing can move this bond, as far as the viewer knows. Empty if something can."""
    if not viewer.campaign.uses_bonds:
        return "Bonds are switched off in this campaign."
    if why := why_gone(viewer, pair, "this bond"):
        return why
    return f"{pair.npc.name} has no bond track." if pair.npc.track == Track.NONE else ""


def why_gone(viewer: Viewer, pair: Relationship, what: str) -> str:
    for character in (pair.npc, pair.pc):
        if character.archived:
            return f"{character.name} is archived."
        if fate := viewer.fate_of(character):
            return f"{character.name} {'has' if fate == 'departed' else 'is'} {fate}, so {what} is frozen."
    return ""


def why_out_of_reach(viewer: Viewer, pair: Relationship) -> str:
    if why := why_frozen(viewer, pair):
        return why
    if not pair.has_met:
        return f"{pair.pc.name} has not met {pair.npc.name}."
    if not pair.is_available:
        return f"{pair.npc.name} is not available now."
    return why_no_room(pair, RequestKind.GIFT)


def why_no_room(pair: Relationship, kind: RequestKind) -> str:
    bond = pair.bond
    if bond.complete:
        return "This bond is at its highest rank."
    if kind is RequestKind.RANK_UP and not bond.ready:
        return f"Rank {bond.target} needs {bond.short} more camaraderie."
    return ""


def why_no_try(viewer: Viewer, pair: Relationship, kind: RequestKind, tries: Tries) -> str:
    if why := why_out_of_reach(viewer, pair):
        return why
    if kind is RequestKind.RANK_UP:
        if any(request.kind == kind for request in tries.open_requests(pair.pc_id, pair.npc_id)):
            return "A rank-up is already under way."
        if why := why_no_room(pair, kind):
            return why
    if not tries.left(pair.pc_id, pair.npc_id, kind):
        return f"This milestone’s {kind.label} has been tried. Again next milestone."
    return ""
