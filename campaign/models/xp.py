from django.db import models

from campaign.models.base import GameRow


class Award(GameRow):
    """XP paid to `pc` for a rank that `earner` gained. The two differ when XP is split."""

    pc = models.ForeignKey("campaign.PC", models.CASCADE, related_name="+")
    earner = models.ForeignKey("campaign.PC", models.CASCADE, related_name="+")
    npc = models.ForeignKey("campaign.NPC", models.CASCADE, related_name="+")
    rank = models.SmallIntegerField()
    xp = models.PositiveIntegerField()
    revision = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["earner", "npc", "rank", "pc"], name="paid_once")]
        indexes = [models.Index(fields=["pc", "xp"])]


class CopiedXP(GameRow):
    """What was written onto a character sheet, or taken off it. No undo of an award reaches the paper."""

    pc = models.ForeignKey("campaign.PC", models.CASCADE, related_name="+")
    xp = models.IntegerField()
