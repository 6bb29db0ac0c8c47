import uuid

from django.db import models

from campaign import limits
from campaign.models.base import GameRow


class Fate(models.TextChoices):
    DEAD = "dead"
    DEPARTED = "departed"
    HOSTILE = "hostile"


class Portrait(models.Model):
    """Never changed or deleted, so undo can always bring an earlier one back."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    small = models.BinaryField()
    large = models.BinaryField()


class Character(GameRow):
    name = models.CharField(max_length=limits.NAME)
    portrait = models.ForeignKey(Portrait, models.RESTRICT, null=True, blank=True, related_name="+")
    fate = models.CharField(max_length=10, choices=Fate, blank=True)
    fate_announced = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    # Who they were in the file that they came from, so that it finds them again after a renaming.
    origin = models.TextField(blank=True)

    class Meta:
        abstract = True

    def known_fate(self, *, to_gm: bool) -> str:
        return self.fate if to_gm or self.fate_announced else ""
