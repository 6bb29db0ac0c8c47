from django.db import models

from campaign import limits
from campaign.models.base import GameRow


class NPCTie(GameRow):
    """What one NPC is to another. With no public label, players do not learn that there is a tie at all."""

    npc = models.ForeignKey("campaign.NPC", models.CASCADE, related_name="+")
    other = models.ForeignKey("campaign.NPC", models.CASCADE, related_name="+")
    label = models.CharField(max_length=limits.NAME, blank=True)
    secret_label = models.CharField(max_length=limits.NAME, blank=True)
