import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaign.models.base import GameRow, prose
from campaign.models.searching import folded


class Entry(models.Model):
    """One action, and the unit of undo."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+", db_index=False)
    revision = models.PositiveIntegerField()
    key = models.UUIDField(unique=True)
    action = models.CharField(max_length=40)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    author = models.CharField(max_length=150)
    at = models.DateTimeField(default=timezone.now)
    milestone = models.PositiveIntegerField()
    chapter = models.SmallIntegerField()
    position = models.SmallIntegerField()
    session = models.PositiveIntegerField()
    day = models.PositiveIntegerField()
    undone_by = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "revision"], name="one_entry_per_revision")
        ]
        indexes = [
            models.Index(fields=["campaign", name, "revision"]) for name in ("action", "milestone", "session")
        ]


class Touch(models.Model):
    """A row that an entry changed, with those fields before and after, or one that it only referred to."""

    class Effect(models.TextChoices):
        ADDED = "added"
        EDITED = "edited"
        REMOVED = "removed"
        REFERRED = "referred"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="touches")
    revision = models.PositiveIntegerField()
    model = models.CharField(max_length=40)
    row = models.UUIDField()
    effect = models.CharField(max_length=10, choices=Effect)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)

    class Meta:
        indexes = [models.Index(fields=["row", "revision"])]


class Audience(models.TextChoices):
    """Who besides the GM may read a line. What that means today is decided when it is read."""

    GM = "gm"
    PC = "pc"
    AFFINITY = "affinity"
    # The master's player, and whoever has been handed the companion.
    COMPANION = "companion"
    STANDING = "standing"
    PARTY = "party"


class Topic(models.TextChoices):
    GIFTS = "gifts"
    RANKS = "ranks", "Rank-ups"
    DEEDS = "deeds"
    LEVELS = "levels", "Levels, picks and XP"
    CONTACTS = "contacts"
    COMPANIONS = "companions"
    HONOR = "honor"
    RESTS = "rests", "Short rests"
    STORY = "story"
    CHARACTERS = "characters"
    CORRECTIONS = "corrections"
    CAMPAIGN = "campaign", "Time and settings"


class Line(models.Model):
    """One thing that an entry tells. It holds data, and is put into words when read."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="lines")
    revision = models.PositiveIntegerField()
    position = models.PositiveIntegerField()
    kind = models.CharField(max_length=40)
    topic = models.CharField(max_length=20, choices=Topic)
    audience = models.CharField(max_length=10, choices=Audience)
    # History outlives a character whose creation was undone, so these two are not constraints.
    pc = models.ForeignKey(
        "campaign.PC", models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )
    npc = models.ForeignKey(
        "campaign.NPC", models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )
    data = models.JSONField(default=dict)
    secret = models.JSONField(default=dict)
    # The words that its audience reads, to search.
    terms = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "-revision", "position"]),
            models.Index(fields=["campaign", "topic", "-revision", "position"]),
            models.Index(fields=["campaign", "audience", "-revision", "position"]),
            models.Index(fields=["pc", "-revision", "position"]),
            models.Index(fields=["pc", "topic", "-revision", "position"]),
            models.Index(fields=["npc", "-revision", "position"]),
        ]


class Volume(models.Model):
    """All that a stretch of the journal mentions, so that a search can pass it by unread."""

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    # Names can change, so these are ids.
    characters = models.TextField()
    terms = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_of_each_volume")]


class Reply(GameRow):
    line = models.OneToOneField(Line, models.CASCADE, related_name="reply")
    text = prose()
    terms = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "replies"

    def clean(self) -> None:
        self.terms = folded(self.text)
