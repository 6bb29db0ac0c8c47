"""Who belongs to a campaign. These rows are outside the journal, so undo never changes anyone's rights."""

import secrets
import uuid

from django.conf import settings
from django.db import models


class Role(models.TextChoices):
    OWNER = "owner"
    GM = "gm", "GM"
    PLAYER = "player"
    SPECTATOR = "spectator"


GM_ROLES = (Role.OWNER, Role.GM)


class Member(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    # The latest revision that has been on their screen, and when.
    read_to = models.PositiveIntegerField(default=0)
    read_at = models.DateTimeField(null=True, blank=True)
    # A webhook that they manage has been switched off.
    lost_webhook = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_membership"),
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(role="owner"), name="one_owner"),
        ]


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Invitation(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="invitations")
    # A GM who goes must not leave a way back in.
    inviter = models.ForeignKey(Member, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    role = models.CharField(max_length=10, choices=Role)
    pc = models.ForeignKey("campaign.PC", models.SET_NULL, null=True, blank=True, related_name="+")
    reusable = models.BooleanField(default=False)
    expires_at = models.DateTimeField()
