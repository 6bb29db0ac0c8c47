"""Who may read which lines of the journal."""

from typing import Any
from uuid import UUID

from django.db.models import F, Q, QuerySet

from campaign.access.viewer import Viewer, one
from campaign.models import Audience, Entry, Line
from campaign.prepared import Prepared

_ENTRIES = Prepared(Entry.objects.all())


def lines(viewer: Viewer) -> QuerySet[Line]:
    return Line.objects.filter(readable_lines(viewer))


def readable_lines(viewer: Viewer, *, or_once_readable: bool = False) -> Q:
    here = Q(campaign_id=viewer.campaign.id)
    if viewer.unused_topics:
        here &= ~Q(topic__in=viewer.unused_topics)
    if viewer.is_gm:
        return here
    private = [Audience.PC, Audience.COMPANION, Audience.STANDING, Audience.AFFINITY]
    own = Q(pc__in=viewer.own_pcs, audience__in=private)
    for pc_id, npc_id in viewer.hidden_affinities:
        own &= ~Q(pc=pc_id, npc=npc_id, audience=Audience.AFFINITY)
    if viewer.campaign.uses_companions:
        handed = Q(npc__role__handler=viewer.member.id, pc=F("npc__role__pc"), pc__in=viewer.party)
        own |= Q(handed, audience=Audience.COMPANION)
    # An announcement that the GM took back is a secret again. A player's own past stays, struck through.
    public = Q(Q(pc=None) | Q(pc__in=viewer.party), audience__in=_shared(viewer))
    if not or_once_readable:
        public &= Q(entry__undone_by=None)
    return Q(here, own | public, Q(npc=None) | viewer.knows("npc__"))


def lanes(viewer: Viewer) -> list[dict[str, Any]]:
    """Lookups that an index serves, and that between them find every line that the viewer may read."""
    if viewer.is_gm:
        return [{}]
    audiences = [*_shared(viewer), Audience.COMPANION]
    return [*({"pc": pc.id} for pc in viewer.own_pcs), *({"audience": each} for each in audiences)]


def _shared(viewer: Viewer) -> list[Audience]:
    return [Audience.PARTY, Audience.STANDING] if viewer.campaign.party_sees_ranks else [Audience.PARTY]


def entry(viewer: Viewer, entry_id: UUID) -> Entry:
    theirs = Q() if viewer.is_gm else Q(user_id=viewer.member.user_id)
    return one(_ENTRIES.where(theirs, id=entry_id, campaign_id=viewer.campaign.id))
