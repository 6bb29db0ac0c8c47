"""The routes that follow, find, draw and retell the campaign, written as in `table.py`."""

from tests.guards.roles import GM, PLAYER, SPECTATOR
from tests.guards.routes import form, get, post

TIE = {"label": "cousin", "secret_label": "heir"}

INSIGHT = [
    get("stream", SPECTATOR),
    get("pulse", SPECTATOR, {"shown": 0}),
    post("mark_read", SPECTATOR, {"shown": 5}),
    get("view_as", GM),
    get("search", SPECTATOR, {"q": "a"}),
    get("shortcuts", SPECTATOR),
    get("graph", SPECTATOR),
    get("graph_list", SPECTATOR),
    get("graph_data", SPECTATOR),
    *form("add_tie", GM, {"other_id": "{hesk}", **TIE}),
    *form("edit_tie", GM, TIE),
    post("edit_tie", GM, {"remove": "on"}),
    post("edit_npcs", GM, {"npc_ids": ["{hesk}", "{sable}"], "edit": "introduce"}),
    post("edit_npcs", GM, {"npc_ids": ["{dray}", "{wolf}", "{vey}"], "edit": "archive"}),
    get("spotlight", GM),
    get("recap", SPECTATOR),
    get("recap", SPECTATOR, {"number": 1}),
    get("recap", SPECTATOR, {"clock": "milestone", "reader": "party"}),
    get("printed_sheet", PLAYER),
]
