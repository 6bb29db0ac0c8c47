from django.utils import timezone

from campaign.access import Viewer
from campaign.journal import writing
from campaign.models import Member


def mark_read(viewer: Viewer, *, shown: int) -> None:
    """It leaves the revision alone, or every page that heard of it would mark it again."""
    shown = min(shown, viewer.campaign.revision)
    with writing():
        Member.objects.filter(id=viewer.member.id, read_to__lte=shown).update(
            read_to=shown, read_at=timezone.now()
        )
