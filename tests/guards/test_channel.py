"""Guard 2, for what is posted to Discord."""

from contextlib import suppress

import pytest

from campaign.actions import recaps
from campaign.models import Campaign
from rules.refusals import Refusal
from tests.discord.mock import Discord
from tests.guards.markers import Markers
from tests.guards.roles import SPECTATOR, from_up
from tests.guards.routes import get
from tests.guards.world import Reply


@pytest.mark.parametrize("shared", [False, True])
def test_the_partys_channel_gets_only_what_every_member_may_read(world, shared):
    Campaign.objects.update(party_sees_ranks=shared)
    for number in (1, 2):
        with suppress(Refusal):
            recaps.share_recap(world.scene.gm.act(), clock="milestone", number=number)
    markers, discord = Markers(world), Discord()
    text = "\n".join(post for _ in range(20) for post in discord.after(61))
    posted = [(get("discord", SPECTATOR), Reply(200, "", text))]
    assert {leak for who in from_up(SPECTATOR) for leak in markers.leaks(who, posted)} == set()
    assert ("Recap" in text, "NPC.name" in markers.fields_in(posted)) == (True, True)
