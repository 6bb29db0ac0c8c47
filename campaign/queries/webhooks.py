from django.db.models import Q, QuerySet

from campaign import access
from campaign.access import Viewer
from campaign.models import Webhook


def managed(viewer: Viewer, *, party: bool) -> QuerySet[Webhook]:
    """The party's channel, which is a GM's to manage, or the viewer's own."""
    if party:
        access.require_gm(viewer)
    return Webhook.objects.filter(campaign=viewer.campaign.id, member=None if party else viewer.member.id)


def shown(viewer: Viewer) -> dict[str, Webhook]:
    """By "party" and "own", and without their addresses."""
    theirs = Q(member=viewer.member.id) | (Q(member=None) if viewer.is_gm else Q())
    rows = Webhook.objects.filter(theirs, campaign=viewer.campaign.id).defer("address")
    return {"own" if row.member_id else "party": row for row in rows}


def posts_recaps(viewer: Viewer) -> bool:
    return viewer.is_gm and managed(viewer, party=True).filter(recaps=True, off="").exists()
