"""What an open page needs to stay current, and what a player has missed."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from campaign.access import Viewer
from campaign.models import PC, Campaign, Member, Pick, Request, ShortRest, Status
from campaign.prepared import Prepared
from campaign.queries import companions, inbox, journal, rests
from campaign.queries.journal import Chronicle

AWAY = timedelta(minutes=10)
MISSED_LINES = 6
MOST_COUNTED = 99
# The lines with which something comes to a GM's inbox.
ASKING = (
    *("request_sent", "request_edited", "sheet_change_asked", "interaction_logged", "task_asked"),
    *("honor_claimed", "spend_asked", "rest_asked", "advancement_proposed", "lesson_asked", "date"),
)
_REVISIONS = Prepared(Campaign.objects.values_list("id", "revision"))
_MEMBERS = Prepared(Member.objects.values_list("id", flat=True))
_THEIR_MOVE = Prepared(Request.objects.filter(status__in=(Status.HANDED, Status.SENT_BACK)).values_list("id"))
_WITH_PICKS = Prepared(Pick.objects.filter(npc=None).values_list("pc").distinct())


class News(NamedTuple):
    revision: int
    member_ids: Collection[UUID]


def news(told: Collection[tuple[UUID, int]]) -> dict[UUID, News]:
    """For each campaign that is no longer at a revision that was told. One that is gone has no members."""
    revisions = dict(_REVISIONS.where(id__in={campaign_id for campaign_id, _ in told}))
    moved = {campaign_id for campaign_id, revision in told if revisions.get(campaign_id) != revision}
    members = set(_MEMBERS.where(campaign__in=moved))
    return {campaign_id: News(revisions.get(campaign_id, 0), members) for campaign_id in moved}


def waiting(viewer: Viewer, shown: int) -> int:
    """What needs this member. For a player that includes what has happened since the revision `shown`."""
    if viewer.is_gm:
        return inbox.inbox(viewer, size=0).waiting
    unseen = _by_others(viewer, shown, MOST_COUNTED).entries if shown < viewer.campaign.revision else []
    return len(unseen) + _moves(viewer, [pc for pc in viewer.own_pcs if not pc.fate_announced])


def is_awaited(viewer: Viewer, after: int, upto: int) -> bool:
    """Whether someone else has, between these revisions, left this member something to answer or to read."""
    if viewer.is_gm:
        asked = Q(kind__in=ASKING) | Q(entry__action="renounce_code")
        return bool(_by_others(viewer, after, 1, asked, revision__lte=upto).entries and waiting(viewer, 0))
    # A new milestone gives every PC another gift.
    theirs = Q(pc__in=viewer.own_pcs) | Q(kind="milestone") | Q(npc__role__handler=viewer.member.id)
    return bool(_by_others(viewer, max(after, viewer.member.read_to), 1, theirs, revision__lte=upto).entries)


def missed(viewer: Viewer, *, arriving: bool) -> Chronicle | None:
    """For a player who is back. Between two pages of one visit, their mark may only be lagging."""
    member = viewer.member
    if viewer.is_gm or not member.read_at or member.read_to >= viewer.campaign.revision:
        return None
    if not (arriving or timezone.now() - member.read_at > AWAY):
        return None
    found = _by_others(viewer, member.read_to, MISSED_LINES)
    return found if found.entries else None


def _by_others(viewer: Viewer, after: int, size: int, *wanted: Q, **along: int) -> Chronicle:
    theirs = ~Q(entry__user=viewer.member.user_id)
    return journal.read(viewer, theirs, journal.STANDING, *wanted, revision__gt=after, size=size, **along)


def _moves(viewer: Viewer, pcs: list[PC]) -> int:
    count = sum(map(len, companions.chores(viewer, pcs)))
    if viewer.campaign.uses_bonds:
        count += len(_THEIR_MOVE.where(viewer.knows("npc__"), pc__in=pcs)) + len(
            _WITH_PICKS.where(pc__in=pcs)
        )
    if viewer.campaign.uses_rests:
        count += sum(each.state == ShortRest.State.RESTING for each in rests.today(viewer, pcs))
    return count
