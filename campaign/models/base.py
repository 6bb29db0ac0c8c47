import uuid
from typing import Any, ClassVar

from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models

from campaign import limits


def between(least: int, most: int) -> list[Any]:
    message = f"Enter a number from {least:,} to {most:,}."
    return [MinValueValidator(least, message), MaxValueValidator(most, message)]


def prose() -> models.TextField[str, str]:
    return models.TextField(blank=True, validators=[MaxLengthValidator(limits.TEXT)])


class Journaled(models.Model):
    """A row that only the journal writes, and that undo can therefore restore."""

    UNJOURNALED: ClassVar[frozenset[str]] = frozenset()

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)

    class Meta:
        abstract = True


class GameRow(Journaled):
    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")

    class Meta:
        abstract = True
