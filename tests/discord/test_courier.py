"""Delivery: leases, Discord's limits, and failures."""

import logging
from types import SimpleNamespace

import httpx
import pytest

from campaign.actions import webhooks
from campaign.discord import client, courier
from campaign.models import Webhook
from tests.discord.mock import LINK, PARTY, Discord
from tests.discord.test_posts import advance, own_channel

SECOND = "Chapter 1, milestone 2 began."


def ask_for_test(cast, party=True):
    webhooks.ask_for_test(cast.gm.act(), party=party)


def test_a_test_goes_at_once_and_no_request_waits_for_it(cast, channel):
    assert "Sending a test" in cast.gm.post("party_webhook", on="discord", test="on").text
    assert channel.requests == []
    assert channel.after() == ["Troth will post here the news of **The Salt Road**."]
    page = cast.gm.get("discord").text
    assert ("Working." in page, "SECRET" in page, channel.after()) == (True, False, [])


def test_a_second_server_process_sends_nothing_while_the_first_holds_the_lease(cast, channel):
    other = Discord()
    advance(cast)
    channel.script = [other.after]
    assert (channel.after(61), other.requests) == ([SECOND], [])


def test_a_post_outlives_a_sender_who_dies_with_the_lease(cast, channel):
    advance(cast)
    channel.script = [MemoryError()]
    with pytest.raises(MemoryError):
        channel.after(61)
    restarted = Discord()
    assert (restarted.after(60), restarted.after(61)) == ([], [SECOND])


@pytest.mark.parametrize(
    "failure",
    [httpx.ConnectError("No route"), httpx.Response(502), httpx.Response(307, headers={"Location": LINK})],
    ids=["unreachable", "down", "redirected"],
)
def test_a_failure_is_tried_again_ever_more_slowly(cast, channel, failure):
    advance(cast)
    channel.script = [failure, failure]
    tries = [(channel.after(seconds), len(channel.requests)) for seconds in (61, 10, 6, 25)]
    assert tries == [([], 1), ([], 1), ([], 2), ([], 2)]
    assert "could not be reached" in cast.gm.get("discord").text
    assert (channel.after(6), Webhook.objects.get().failures) == ([SECOND], 0)


def test_it_waits_as_long_as_a_429_says(cast, channel):
    advance(cast)
    channel.script = [httpx.Response(429, headers={"Retry-After": "300"})]
    assert [channel.after(seconds) for seconds in (61, 295, 6)] == [[], [], [SECOND]]
    assert len(channel.requests) == 2


def test_it_sends_nothing_into_an_exhausted_bucket(cast, channel):
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "20.5"}
    channel.script = [httpx.Response(200, headers=spent)]
    for _ in range(2):
        ask_for_test(cast)
        channel.after()
    assert [len(channel.posts), len(channel.after(15)), len(channel.after(6))] == [1, 0, 1]


def test_a_global_limit_holds_every_webhook(cast, channel):
    own_channel(cast.gm)
    ask_for_test(cast)
    ask_for_test(cast, party=False)
    channel.script = [httpx.Response(429, headers={"Retry-After": "30", "X-RateLimit-Global": "true"})]
    assert (channel.after(), len(channel.requests), len(channel.after(31))) == ([], 1, 2)


@pytest.mark.parametrize(("status", "words"), [(404, "no longer knows"), (400, "refused a post")])
def test_a_dead_webhook_is_switched_off_and_the_gm_is_told(cast, channel, status, words):
    advance(cast)
    channel.script = [httpx.Response(status)]
    channel.after(61)
    advance(cast)
    assert (channel.after(3_600), len(channel.requests), Webhook.objects.get().address) == ([], 1, "")
    told = ["has been switched off" in seat.get("npcs").text for seat in (cast.gm, cast.bren_player)]
    assert (told, words in cast.gm.get("discord").text) == ([True, False], True)

    webhooks.save_webhook(cast.gm.act(), party=True, address=PARTY, link=LINK)
    assert "has been switched off" not in cast.gm.get("npcs").text


def test_the_address_is_never_logged(cast, channel, caplog):
    caplog.set_level(logging.DEBUG)
    ask_for_test(cast)
    assert (len(channel.after()), "SECRET" in caplog.text) == (1, False)


def test_the_courier_connects_only_once_something_is_due(cast, discord, monkeypatch):
    connected = []

    def rounds():
        yield
        assert connected == []
        webhooks.save_webhook(cast.gm.act(), party=True, address=PARTY, link=LINK)
        for _ in range(2):
            Webhook.objects.update(testing=True)
            yield

    script = rounds()
    monkeypatch.setattr(courier, "time", SimpleNamespace(sleep=lambda seconds: next(script)))
    monkeypatch.setattr(courier, "close_old_connections", lambda: None)
    monkeypatch.setattr(client, "connect", lambda: connected.append(True) or discord.connection)
    with pytest.raises(StopIteration):
        courier.run()
    assert (len(connected), len(discord.posts)) == (1, 2)
