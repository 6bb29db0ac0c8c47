"""Where news goes on Discord. Like members, these rows are outside the journal and the export."""

import uuid

from django.db import models
from django.utils import timezone

from campaign.models.members import Member


class Webhook(models.Model):
    class Off(models.TextChoices):
        DELETED = "deleted"
        REFUSED = "refused"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="webhooks")
    # None for the party's channel.
    member = models.OneToOneField(Member, models.CASCADE, null=True, related_name="+")
    # Whoever has this can post in the channel, so no page shows it again.
    address = models.CharField(max_length=400)
    # The campaign's own address, as the one who set this up reached it.
    link = models.CharField(max_length=400)
    milestones = models.BooleanField(default=True)
    recaps = models.BooleanField(default=True)
    rank_ups = models.BooleanField(default=True)
    testing = models.BooleanField(default=False)
    off = models.CharField(max_length=10, choices=Off, blank=True)

    # The cursor: all is told up to this revision, and so many pieces of the next.
    revision = models.PositiveIntegerField()
    pieces = models.PositiveIntegerField(default=0)
    # A sender's lease, or the wait that Discord asked for. Even a test respects it.
    held_until = models.DateTimeField(default=timezone.now)
    gathering_until = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    sent_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(member=None), name="one_party_channel"
            )
        ]
