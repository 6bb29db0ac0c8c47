from django.core.validators import URLValidator
from django.db import models

from campaign import limits
from campaign.models.base import between, prose
from campaign.models.characters import Character
from campaign.models.searching import SortKey, folded, terms_of
from rules import contact_tables
from rules.contacts import LEAST_RISK, MOST_RISK
from rules.levels import TOP_LEVEL


class Track(models.TextChoices):
    OPEN = "open", "Open: starts ready for rank 1"
    RESERVED = "reserved", "Reserved: starts 2 points short"
    NONE = "none", "No bond track"


class NPC(Character):
    title = models.CharField(max_length=limits.NAME, blank=True)
    description = prose()
    met = models.BooleanField(default=False)
    available = models.BooleanField(default=True)
    # Left out of lists and grids unless searched for, as a leader's many followers are.
    background = models.BooleanField(default=False)
    track = models.CharField(max_length=10, choices=Track, default=Track.OPEN.value)
    figures = models.JSONField(null=True, blank=True)

    cr = models.CharField(max_length=3, blank=True)
    tags = models.JSONField(default=list, blank=True)
    link = models.CharField(max_length=2_000, blank=True, validators=[URLValidator(["http", "https"])])
    notes = prose()
    # Apart from the GM's own, since the next import replaces them.
    # Each a label and its text, so that a later file replaces only what it has too.
    imported_notes = models.JSONField(default=list, blank=True)
    likes = prose()
    dislikes = prose()

    contact_type = models.CharField(max_length=limits.NAME, blank=True)
    pariah_aid = models.CharField(max_length=limits.NAME, blank=True)
    # The type's minimum stands if it is higher.
    minimum_risk = models.SmallIntegerField(default=1, validators=between(LEAST_RISK, MOST_RISK))
    level = models.SmallIntegerField(null=True, blank=True, validators=between(1, TOP_LEVEL))
    heroic = models.BooleanField(default=False)
    gear_gp = models.PositiveIntegerField(null=True, blank=True, validators=between(0, limits.GP))
    # Ability scores and skill totals, as on a PC.
    numbers = models.JSONField(default=dict, blank=True)

    sort_name = SortKey(blank=True)
    public_terms = models.TextField(blank=True)
    tag_terms = models.TextField(blank=True)
    prose_terms = models.TextField(blank=True)

    class Meta:
        verbose_name = "NPC"
        indexes = [
            models.Index(fields=["campaign", "sort_name"]),
            # The order of the GM's grid.
            models.Index(fields=["campaign", "background", "fate", "-met", "-available", "sort_name", "id"]),
        ]

    @property
    def gear(self) -> int | None:
        if self.gear_gp is None and self.level:
            return contact_tables.gear(self.level, heroic=self.heroic)
        return self.gear_gp

    def clean(self) -> None:
        self.sort_name = folded(self.name)
        self.public_terms = folded(f"{self.name} {self.title}")
        self.tag_terms = "".join(tag_term(tag) for tag in self.tags)
        imported = (text for _, text in self.imported_notes)
        self.prose_terms = terms_of([self.description, self.notes, self.likes, self.dislikes, *imported])


def tag_term(tag: str) -> str:
    # Tags cannot hold commas, so a term never matches part of another tag.
    return f",{folded(tag)},"
