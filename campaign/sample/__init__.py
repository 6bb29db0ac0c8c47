"""The sample campaign, built by playing real actions with seeded dice."""

from collections.abc import Callable
from random import Random
from uuid import UUID, uuid4

from campaign.actions import campaigns
from campaign.journal import writing
from campaign.models import Campaign, Entry, User
from campaign.sample import padding, story
from campaign.sample.padding import SIZES, Size
from campaign.sample.table import CAST, Table

__all__ = ["SIZES", "Size", "build"]

SEED = 3


def build(
    gm: User,
    *,
    key: UUID | None = None,
    size: Size | None = None,
    account_for: Callable[[str], User] | None = None,
) -> Campaign:
    """With `account_for`, each PC gets a player. Without it the GM plays every part."""
    with writing():
        campaign = campaigns.start_campaign(gm, key or uuid4(), name=CAST["name"])
        if not Entry.objects.filter(campaign=campaign).exists():
            table = Table(campaign, gm, Random(SEED), account_for)
            story.introduce(table)
            if size:
                padding.pad(table, size)
            story.play(table)
    return campaign
