from django.core.validators import URLValidator
from django.db import models

from campaign import limits
from campaign.models.base import prose
from campaign.models.characters import Character, folded


class Track(models.TextChoices):
    OPEN = "open", "Open: starts ready for rank 1"
    RESERVED = "reserved", "Reserved: starts 2 points short"
    NONE = "none", "No bond track"


class NPC(Character):
    title = models.CharField(max_length=limits.NAME, blank=True)
    description = prose()
    met = models.BooleanField(default=False)
    available = models.BooleanField(default=True)
    track = models.CharField(max_length=10, choices=Track, default=Track.OPEN.value)
    figures = models.JSONField(null=True, blank=True)

    cr = models.CharField(max_length=3, blank=True)
    tags = models.JSONField(default=list, blank=True)
    link = models.CharField(max_length=2_000, blank=True, validators=[URLValidator(["http", "https"])])
    notes = prose()
    likes = prose()
    dislikes = prose()

    sort_name = models.TextField(blank=True)
    public_terms = models.TextField(blank=True)
    tag_terms = models.TextField(blank=True)

    class Meta:
        verbose_name = "NPC"
        indexes = [models.Index(fields=["campaign", "sort_name"])]

    def clean(self) -> None:
        self.sort_name = folded(self.name)
        self.public_terms = folded(f"{self.name} {self.title}")
        self.tag_terms = "".join(tag_term(tag) for tag in self.tags)


def tag_term(tag: str) -> str:
    # Tags cannot hold commas, so a term never matches part of another tag.
    return f",{folded(tag)},"
