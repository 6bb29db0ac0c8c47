from django.db import models

from campaign import limits
from campaign.models.base import GameRow, between, prose


class RequestKind(models.TextChoices):
    GIFT = "gift", "gift"
    RANK_UP = "rank_up", "rank-up"
    DEED = "deed", "deed"


class Status(models.TextChoices):
    WAITING = "waiting"
    SENT_BACK = "sent_back"
    HANDED = "handed"
    ANSWERED = "answered"
    WITHDRAWN = "withdrawn"


IN_LINE = (Status.WAITING, Status.HANDED)
OPEN = (*IN_LINE, Status.SENT_BACK)


class Request(GameRow):
    """A gift, rank-up or deed, from asking to answer. One that the GM plays directly is answered at once."""

    pc = models.ForeignKey("campaign.PC", models.CASCADE, related_name="+")
    npc = models.ForeignKey("campaign.NPC", models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=RequestKind)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING.value)
    # The number of the milestone whose try this claims. Deeds claim none.
    milestone = models.PositiveIntegerField(null=True, blank=True)
    waived = models.BooleanField(default=False)
    # Both are campaign revisions: when it joined the line, and when it last changed.
    sequence = models.PositiveIntegerField()
    version = models.PositiveIntegerField()

    text = prose()
    check_name = models.CharField(max_length=limits.NAME, blank=True)
    die = models.SmallIntegerField(null=True, blank=True, validators=between(1, 20))
    then_rank_up = models.BooleanField(default=False)

    note = prose()
    modifier = models.SmallIntegerField(default=0, validators=between(-limits.BONUS, limits.BONUS))
    reason = models.CharField(max_length=limits.NAME, blank=True)
    begun = models.BooleanField(default=False)
    quality = models.SmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pc", "npc", "kind", "milestone"],
                condition=models.Q(waived=False) & ~models.Q(status="withdrawn"),
                name="one_try_per_milestone",
            )
        ]
        indexes = [
            models.Index(fields=["campaign", "status", "sequence"]),
            models.Index(fields=["pc", "milestone", "npc"]),
            models.Index(fields=["pc", "status", "npc"]),
            models.Index(fields=["pc", "npc", "sequence"]),
        ]

    @property
    def dice_are_cast(self) -> bool:
        """Whoever has seen a die must not be able to take the try back."""
        return self.begun or self.die is not None

    @property
    def player_may_edit(self) -> bool:
        return self.status == Status.SENT_BACK or (self.status == Status.WAITING and not self.dice_are_cast)


class CarriedTry(GameRow):
    """An earlier milestone's unused try, kept for an absent player to the end of milestone `until`."""

    pc = models.ForeignKey("campaign.PC", models.CASCADE, related_name="+")
    npc = models.ForeignKey("campaign.NPC", models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=RequestKind)
    milestone = models.PositiveIntegerField()
    until = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pc", "npc", "kind", "milestone"], name="carried_once")
        ]
        indexes = [models.Index(fields=["pc", "until", "npc"])]
