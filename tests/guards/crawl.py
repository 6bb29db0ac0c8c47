"""Everything that one role can get the server to say."""

import re
from dataclasses import replace
from itertools import product

from django.urls import reverse

from campaign.models import NPC, PC, Entry, Line, Portrait, Request, Topic
from campaign.queries.npcs import SHOWN
from tests.guards.database import rolled_back
from tests.guards.roles import GM, PLAYER, SPECTATOR
from tests.guards.routes import ROUTES, post
from tests.guards.table import PAGES, POSTS
from tests.guards.table_api import READS, WRITES

# A page that players can open is opened for every row that its arguments could name.
SUBJECTS = {"pc_id": PC, "npc_id": NPC, "request_id": Request, "portrait_id": Portrait}
SUBJECTS |= {"entry_id": Entry, "line_id": Line}
FILTERS = {
    "journal": [{"topic": topic} for topic in Topic.values]
    + [{"npc": "{hesk}"}, {"pc": "{isaude}"}, {"q": "e"}],
    "ask_task": [{"again": f"{{{task}}}"} for task in ("failed", "running", "decided", "her_task")],
    "search": [{"q": q} for q in ("", "zq", "e", "hesk", "bren dray")],
    "find": [{"q": q} for q in ("zq", "hesk")],
    "list_npcs": [{"show": shown} for shown in SHOWN if shown],
    "pc_contacts": [{"q": "Dray"}],
    "npcs": [{"show": shown} for shown in SHOWN if shown],
}
# Calls that are refused, in words that must not say what has become of the task.
REFUSED = [
    post("call_off_task", PLAYER, task_id="{running}"),
    post("ask_task", PLAYER, {"text": "Once more.", "again": "{running}"}),
]


def is_open(call, who):
    """Whether a role gets past the view's gate, if only to be refused inside."""
    audience = ROUTES[call.name].view.audience
    return who in call.allowed or (audience == "members" and who >= SPECTATOR)


def every_subject(world, who, call):
    ids = {
        name: [str(pk) for pk in model.objects.order_by("pk").values_list("pk", flat=True)]
        for name, model in SUBJECTS.items()
        if name in call.arguments
    }
    if {"pc_id", "npc_id"} <= ids.keys():
        # Everyone knows Dray, so a 404 with him is about the PC, and would be the same with each other NPC.
        ids["pc_id"] = [pc for pc in ids["pc_id"] if world.send(who, call.to(pc_id=pc)).status != 404]
    return [call.to(**dict(zip(ids, chosen, strict=True))) for chosen in product(*ids.values())]


def pages(world, who, *, everyone=True):
    """Each page with its reply. With `everyone`, also about each other subject and in a dialog."""
    for page in PAGES:
        calls = [page, *(page.sending(**query) for query in FILTERS.get(page.name, ()))]
        if everyone and page.least < GM and is_open(page, who):
            calls += every_subject(world, who, page)
            yield page, world.send(who, page, headers={"HX-Request": "true", "HX-Target": "dialog#dialog"})
        if everyone or who in page.allowed:
            for call in calls:
                yield call, world.send(who, call)


def api_reads(world, who, *, everyone=True):
    """As `pages`, and the journal to its end."""
    for read in (each for each in READS if who in each.allowed or (everyone and each.least < GM)):
        calls = [read, *(read.sending(**query) for query in FILTERS.get(read.name, ()))]
        for call in calls + (every_subject(world, who, read) if everyone else []):
            yield call, (reply := world.send(who, call))
            while call.name == "follow_journal" and '"more":true' in reply.text:
                call = call.sending(start=re.search(r'"next":"(.*?)"', reply.text)[1])
                yield call, (reply := world.send(who, call))


def api_writes(world, who):
    for call in (each for each in WRITES if each.least < GM):
        with rolled_back():
            reply = world.send(who, call)
        yield call, reply


def posts(world, who, *, mistakes=True):
    """Each action with its toast. With `mistakes`, also from a stale form and from an empty one."""
    party = reverse("party", args=[world.scene.campaign.id])
    for sent in (*POSTS, *REFUSED):
        if "campaign_id" in sent.arguments and is_open(sent, who):
            for call in [sent, sent.sending(seen=0), replace(sent, data={})] if mistakes else [sent]:
                with rolled_back():
                    reply = world.send(who, call, on=party, follow=True)
                yield call, reply
