"""The rows for live pages, search, the web, forecasts, recaps and bulk edits."""

from campaign.models import NPCTie
from tests.benchmarks.case import BULK, both, get, post


def a_tie(stage):
    return {"tie_id": NPCTie.objects.filter(campaign=stage.campaign_id).first().id}


def another_npc(stage):
    return {"other_id": next(npc.id for npc in stage.npcs if npc != stage.npc)}


def a_page_of_npcs(stage):
    return {"npc_ids": [npc.id for npc in stage.npcs[:40]]}


def a_padded_session(stage):
    return {"number": 3}


def behind(stage):
    return {"shown": stage.look().campaign.revision - 50}


CASES = [
    get("stream", by="player", note="to its first event"),
    *both("pulse", given=behind),
    post("mark_read", by="player", on="pc", given=behind),
    get("view_as", {"rest": "journal/"}),
    *(
        get("search", {"q": q}, by=by, note=f"“{q}”")
        for q in ("", "od", "pia odile", "zzz")
        for by in ("gm", "player")
    ),
    *(
        get("journal", {"q": q}, by=by, note=f"“{q}”")
        for q in ("dumplings", "odile", "zzz")
        for by in ("gm", "player")
    ),
    get("shortcuts"),
    get("graph"),
    *both("graph_data", budget=BULK),
    *both("graph_list", budget=BULK),
    get("add_tie", on="npc"),
    get("edit_tie", on="npc", given=a_tie),
    post("add_tie", {"label": "cousin"}, on="npc", given=another_npc),
    post("edit_tie", {"label": "cousin"}, on="npc", given=a_tie),
    get("forecast", budget=BULK),
    get(
        "forecast",
        {"length": 100, "quality": 1, "picks": 0},
        budget=BULK,
        note="100 milestones of terrible gifts",
    ),
    get("spotlight"),
    *both("recap", given=a_padded_session),
    *both("printed_sheet"),
    post(
        "edit_npcs", {"edit": "tag", "tags": "docks"}, on="npcs", given=a_page_of_npcs, budget=BULK, note="40"
    ),
    post("edit_npcs", {"edit": "archive", "every_page": "on"}, on="npcs", budget=BULK, note="archive all"),
]
