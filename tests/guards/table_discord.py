"""The routes that set up and feed Discord, written as in `table.py`."""

from tests.discord.mock import OWN, PARTY
from tests.guards.roles import GM, SPECTATOR
from tests.guards.routes import get, post

DISCORD = [
    get("discord", SPECTATOR),
    post("own_webhook", SPECTATOR, {"address": OWN}),
    post("party_webhook", GM, {"address": PARTY, "recaps": "on"}),
    post("party_webhook", GM, {"test": "on"}),
    post("party_webhook", GM, {"remove": "on"}),
    post("share_recap", GM, {"clock": "session", "number": 1}),
    get("discord_text", SPECTATOR, line_id="{milestone_line}"),
]
