"""The rows for setting up Discord. The benchmark's server has posting switched off."""

from campaign.models import Line
from tests.benchmarks.case import both, get, post

ADDRESS = {"address": "https://discord.com/api/webhooks/1/benchmark"}


def a_gift(stage):
    return {"line_id": Line.objects.filter(campaign=stage.campaign_id, kind="gift").latest("revision").id}


CASES = [
    *both("discord"),
    post("own_webhook", ADDRESS, by="player", on="discord"),
    post("party_webhook", ADDRESS, on="discord"),
    post("share_recap", {"clock": "session", "number": 7}, on="discord"),
    get("discord_text", on="journal", given=a_gift),
]
