"""How a member's scripts get in. Like members, these rows are outside the journal and the export."""

import uuid
from hashlib import sha256

from django.db import models
from django.utils import timezone

from campaign import limits
from campaign.models.members import Member


def digest_of(secret: str) -> str:
    # A secret is 256 random bits, so a slow or salted hash would add nothing.
    return sha256(secret.encode()).hexdigest()


class Token(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=limits.NAME)
    digest = models.CharField(max_length=64, unique=True)
    read_only = models.BooleanField(default=True)
    made_at = models.DateTimeField(default=timezone.now)
    used_on = models.DateField(null=True)
