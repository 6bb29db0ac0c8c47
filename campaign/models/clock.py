from django.db import models

from campaign import limits
from campaign.models.base import Journaled, between
from rules.clock import Milestone


class MilestoneClock(Journaled):
    campaign = models.OneToOneField("campaign.Campaign", models.CASCADE, related_name="clock")
    # Tries are claimed by this count. Chapter and position are only its label, so relabelling frees no try.
    number = models.PositiveIntegerField(default=1)
    chapter = models.SmallIntegerField(default=1, validators=between(1, 999))
    position = models.SmallIntegerField(default=1, validators=between(1, 99))
    name = models.CharField(max_length=limits.NAME, blank=True)

    @property
    def milestone(self) -> Milestone:
        return Milestone(self.chapter, self.position)
