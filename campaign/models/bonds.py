from django.db import models

from campaign import limits
from campaign.models.base import GameRow, between, prose
from campaign.models.npcs import Track
from rules.bonds import TOP_RANK, Affinity, Bond, from_progress


class Relationship(GameRow):
    """One PC and one NPC. The row is made at its first write; until then an unsaved one stands in."""

    pc = models.ForeignKey("campaign.PC", models.CASCADE, related_name="relationships")
    npc = models.ForeignKey("campaign.NPC", models.CASCADE, related_name="relationships")
    rank = models.SmallIntegerField(default=0, validators=between(0, TOP_RANK))
    # Measured from the rank's figure, so that editing the figures rewrites nothing. Null until play begins.
    progress = models.IntegerField(null=True, blank=True)
    affinity = models.SmallIntegerField(default=0, choices=[(each.value, each.label) for each in Affinity])
    affinity_hidden = models.BooleanField(default=False)
    failures = models.SmallIntegerField(default=0, validators=between(0, 999))
    passed = models.SmallIntegerField(default=0, validators=between(0, limits.STEPS - 1))
    # Ranks up to this one were earned before Troth kept the record, and pay no XP.
    starting_rank = models.SmallIntegerField(default=0)
    # Null follows what is set for the party.
    met = models.BooleanField(null=True, blank=True)
    available = models.BooleanField(null=True, blank=True)
    label = models.CharField(max_length=40, blank=True)
    label_agreed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pc", "npc"], name="one_relationship_per_pair")]

    @property
    def bond(self) -> Bond:
        figures = self.npc.figures or self.campaign.figures
        points = from_progress(self.rank, self.progress, figures, reserved=self.npc.track == Track.RESERVED)
        return Bond(self.rank, points, figures, Affinity(self.affinity), self.failures, self.passed)

    def become(self, bond: Bond) -> None:
        self.rank, self.progress, self.affinity = bond.rank, bond.progress, int(bond.affinity)
        self.failures, self.passed = bond.failures, bond.passed

    @property
    def has_met(self) -> bool:
        return self.npc.met if self.met is None else self.met

    @property
    def is_available(self) -> bool:
        return self.npc.available if self.available is None else self.available


class BondNote(GameRow):
    """Apart from the Relationship, so that undoing a roll never takes a player's writing with it."""

    pc = models.ForeignKey("campaign.PC", models.CASCADE, related_name="+")
    npc = models.ForeignKey("campaign.NPC", models.CASCADE, related_name="+")
    text = prose()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pc", "npc"], name="one_note_per_pair")]
