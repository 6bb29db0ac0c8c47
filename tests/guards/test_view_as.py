"""Looking as a PC's player gives that player's pages, and no way to act."""

import re
from dataclasses import replace

import pytest

from campaign.models import PC
from tests.guards.markers import Markers
from tests.guards.roles import GM, PLAYER
from tests.guards.routes import get
from tests.guards.table import CALLS, PAGES
from tests.guards.test_traces import NOISE

IN_A_CAMPAIGN = [call for call in CALLS if "campaign_id" in call.arguments]
FRAME = re.compile(
    r'<aside class="viewing-as.*?</aside>\s*'
    r'|<details class="menu" id="account-menu".*?</details>| data-mark=.*?>|>',
    re.S,
)


def as_bren(world, call):
    rest = call.url(world.scene).split("/", 3)[3]
    return replace(get("view_as", GM, rest=rest), method=call.method, data=call.data)


def body(world, reply):
    text = reply.text.replace(f"as/{world.scene.bren.id}/", "").partition("\n\n")[2]
    return reply.status, FRAME.sub("", NOISE.sub("", text)).split()


def test_every_page_reads_as_it_does_for_the_player(world):
    for call in (
        call for call in IN_A_CAMPAIGN if call.method == "GET" and call.name not in ("stream", "portrait")
    ):
        theirs, looked = world.send(PLAYER, call), world.send(GM, as_bren(world, call))
        if theirs.status == 404:
            assert looked.status == 404, call
        else:
            assert body(world, looked) == body(world, theirs), call


def test_before_the_player_has_joined_it_shows_no_more_than_they_will_see(world):
    markers = Markers(world)
    PC.objects.update(player=None)
    replies = [(call, world.send(GM, as_bren(world, call))) for call in PAGES if call in IN_A_CAMPAIGN]
    assert markers.leaks(PLAYER, replies) == set()
    assert {"BondNote.text", "RankScript.reveal", "Companion.biography"} <= markers.fields_in(replies)


@pytest.mark.parametrize("htmx", [True, False])
def test_no_action_can_be_taken_from_it(world, htmx):
    for call in (call for call in IN_A_CAMPAIGN if call.method == "POST"):
        reply, changed = world.attempt(GM, as_bren(world, call), htmx=htmx)
        assert (reply.status, changed) == (405, set()), call
