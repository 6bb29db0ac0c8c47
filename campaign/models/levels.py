from django.db import models

from campaign.models.base import GameRow


class Pick(GameRow):
    pc = models.ForeignKey("campaign.PC", models.CASCADE, related_name="+")
    level = models.SmallIntegerField()
    npc = models.ForeignKey("campaign.NPC", models.CASCADE, null=True, blank=True, related_name="+")
    # Spent on a bond that a secret fate had frozen. It is given back when that fate is announced.
    in_vain = models.BooleanField(default=False)
