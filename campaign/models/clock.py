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


class SessionClock(Journaled):
    campaign = models.OneToOneField("campaign.Campaign", models.CASCADE, related_name="session")
    # As with milestones, spends are claimed by the count and not by the label.
    number = models.PositiveIntegerField(default=1)
    label = models.PositiveIntegerField(default=1, validators=between(0, 99_999))
    in_play = models.BooleanField(default=True)


class DayClock(Journaled):
    campaign = models.OneToOneField("campaign.Campaign", models.CASCADE, related_name="days")
    elapsed = models.PositiveIntegerField(default=0, validators=between(0, limits.DAYS))
