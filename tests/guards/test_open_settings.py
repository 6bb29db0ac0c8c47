"""Guard 2 again, at a table that shows ranks, trust and odds."""

from campaign.models import Campaign
from tests.guards import crawl
from tests.guards.markers import Markers
from tests.guards.roles import OTHER_PLAYER, SPECTATOR


def test_the_open_settings_show_ranks_and_ratings_and_nothing_more(world):
    Campaign.objects.update(party_sees_ranks=True, players_see_dcs=True)
    markers = Markers(world)
    for who in (SPECTATOR, OTHER_PLAYER):
        assert markers.leaks(who, [*crawl.pages(world, who), *crawl.api_reads(world, who)]) == set()
