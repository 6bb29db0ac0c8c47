import uuid
from collections.abc import Collection
from typing import Any, ClassVar, Self

from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.base import ModelState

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

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[Any], *, fetch_mode: Any = None
    ) -> Self:
        """Django's own goes through `__init__`, which takes five times as long to do the same."""
        row, state = object.__new__(cls), ModelState()
        state.adding, state.db = False, db
        if fetch_mode is not None:
            state.fetch_mode = fetch_mode
        row.__dict__ = dict(zip(field_names, values, strict=True), _state=state)
        return row


class GameRow(Journaled):
    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")

    class Meta:
        abstract = True
