from django.db import models

from campaign import limits
from campaign.models.base import GameRow, between
from campaign.models.characters import Character
from campaign.models.honor import HonorLedger
from rules.levels import TOP_LEVEL
from rules.sheets import Sheet


class PC(Character):
    UNJOURNALED = frozenset({"player"})

    player = models.ForeignKey("campaign.Member", models.SET_NULL, null=True, blank=True, related_name="pcs")
    level = models.SmallIntegerField(validators=between(1, TOP_LEVEL))
    charisma = models.SmallIntegerField(validators=between(1, 99))
    classes = models.CharField(max_length=limits.NAME, blank=True)
    # The other abilities and all totals, by check name. Null marks a skill as untrained.
    numbers = models.JSONField(default=dict, blank=True)
    # As of the last short rest.
    max_hp = models.SmallIntegerField(null=True, blank=True, validators=between(1, limits.HIT_POINTS))
    bab = models.SmallIntegerField(null=True, blank=True, validators=between(0, 99))
    casts_with = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name = "PC"

    @property
    def title(self) -> str:
        if any(character.isdigit() for character in self.classes):
            return f"{self.classes} · level {self.level}"
        return f"{self.classes or 'Level'} {self.level}"

    @property
    def honor(self) -> HonorLedger:
        return self.campaign.pc_ledgers[self.id]

    @property
    def sheet(self) -> Sheet:
        """Every check is rolled from this, so none can miss shame or a bought bonus (K4)."""
        numbers = {**self.numbers, "Charisma": self.charisma}
        return (
            Sheet(numbers, self.honor.shamed, self.honor.bonus)
            if self.campaign.uses_honor
            else Sheet(numbers)
        )


class SheetChange(GameRow):
    """A player's new level or Charisma, waiting for the GM. Null leaves that one as it is."""

    pc = models.OneToOneField(PC, models.CASCADE, related_name="+")
    level = models.SmallIntegerField(null=True, blank=True, validators=between(1, TOP_LEVEL))
    charisma = models.SmallIntegerField(null=True, blank=True, validators=between(1, 99))
    version = models.PositiveIntegerField()
