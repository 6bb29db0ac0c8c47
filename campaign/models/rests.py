from django.db import models

from campaign.models.base import GameRow, prose


class ShortRest(GameRow):
    """A PC's or a companion's rest. One that is declined or interrupted is removed, and the day's is free."""

    class State(models.TextChoices):
        ASKED = "asked"
        RESTING = "resting"
        RESTED = "rested"
        # Its temporary hit points have gone.
        OVER = "over"

    pc = models.ForeignKey("campaign.PC", models.CASCADE, related_name="+")
    # The companion who rests. `pc` is then its master.
    npc = models.ForeignKey("campaign.NPC", models.CASCADE, null=True, blank=True, related_name="+")
    day = models.PositiveIntegerField()
    state = models.CharField(max_length=10, choices=State)
    # The revision that began it. Those who rest together share it.
    call = models.PositiveIntegerField()
    waived = models.BooleanField(default=False)
    temporary_hp = models.IntegerField(default=0)
    # Pairs of a spell level and the number of its slots regained.
    slots = models.JSONField(default=list, blank=True)
    prepared = prose()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pc", "day"], condition=models.Q(waived=False, npc=None), name="one_rest_a_day"
            ),
            models.UniqueConstraint(
                fields=["npc", "day"], condition=models.Q(waived=False), name="one_rest_a_day_per_companion"
            ),
        ]
        indexes = [models.Index(fields=["campaign", "day"]), models.Index(fields=["campaign", "state"])]
