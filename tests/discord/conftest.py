import pytest

from campaign.actions import webhooks
from tests.discord.mock import LINK, PARTY, Discord


@pytest.fixture
def discord(db):
    return Discord()


@pytest.fixture
def channel(cast, discord):
    webhooks.save_webhook(cast.gm.act(), party=True, address=PARTY, link=LINK)
    return discord
