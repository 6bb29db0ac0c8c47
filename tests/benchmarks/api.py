"""The API's rows: every read, and the actions that a script is likeliest to take."""

import json
from functools import partial
from uuid import uuid4

from django.urls import reverse

from tests.benchmarks import companions, contacts, given, honor, insight
from tests.benchmarks.case import BULK, NPC_LIST, ONE_NPC, Case
from tests.guards.api_calls import ENDPOINTS, URLCONF


class ApiCase(Case):
    @property
    def name(self):
        return f"API {super().name}"

    def prepare(self, stage):
        stage.freshen()
        values = ((self.given and self.given(stage)) or {}) | self.fields
        known, names = stage.ids | values, ENDPOINTS[self.route].arguments
        path = reverse(self.route, URLCONF, kwargs={name: known[name] for name in names})
        fields = {name: value for name, value in values.items() if name not in names}
        browser, headers = stage.browser(self.by), {"Authorization": f"Bearer {stage.tokens[self.by]}"}
        if self.method == "GET":
            return partial(browser.get, path, fields, headers)
        body = json.dumps(fields, default=str).encode()
        return partial(browser.send, "POST", path, body, headers | {"Idempotency-Key": uuid4().hex})

    def check(self, response):
        if response.status != 200 or '"changed":false' in response.text:
            raise AssertionError(f"{self.name} answered {response.status}: {response.text[-500:]}")


def read(name, fields=None, **details):
    return ApiCase("GET", name, fields or {}, **details)


def both(name, fields=None, **details):
    return [read(name, fields, by=who, **details) for who in ("gm", "player")]


def write(name, fields=None, **details):
    return ApiCase("POST", name, fields or {}, **details)


def only(make, *names):
    return lambda stage: {name: value for name, value in make(stage).items() if name in names}


def a_deed_by_the_party(stage):
    return {"pc_ids": [pc.id for pc in stage.look().party], "points": {str(stage.npc.id): 2}}


FOR_THE_GM = [
    "list_members",
    "get_inbox",
    "get_turnover",
    "look_ahead",
    "get_loose_ends",
    "get_spotlight",
    "get_bond_grid",
    "list_ranks",
    "get_gift_odds",
    "get_rank_up_odds",
    "get_contact_grid",
    "list_contact_types",
    "list_absences",
    "get_task_board",
    "get_fallout",
    "get_honor_overview",
    "get_ledger",
    "list_affected",
    "list_codes",
    "list_rests",
    "list_unused_tries",
]
FOR_BOTH = [
    "get_campaign",
    "get_calendar",
    "list_pcs",
    "get_pc",
    "get_sheet",
    "get_xp",
    "get_picks",
    "list_bonds",
    "get_bond",
    "list_stories",
    "list_contacts",
    "get_contact",
    "get_honor",
    "list_quotes",
    "get_rest",
    "list_companions",
    "get_leadership",
    "list_followers",
    "read_journal",
    "follow_journal",
]
CASES = [
    *map(read, FOR_THE_GM),
    *(case for name in FOR_BOTH for case in both(name)),
    *both("list_npcs", budget=NPC_LIST),
    *both("get_npc", budget=ONE_NPC),
    *both("count_waiting", {"seen": 1}),
    *both("find", {"q": "od"}),
    *both("get_recap", given=insight.a_padded_session),
    *both("get_graph", budget=BULK),
    *both("get_companion", given=companions.a_level),
    read("get_companions_rest", given=companions.a_resting_wolf),
    read("list_revivals", given=companions.a_loss("dead")),
    read("get_portrait", given=given.a_portrait),
    read("get_request", given=given.a_gift),
    read("get_task", given=contacts.a_request),
    read("get_forecast", budget=BULK),
    read("list_dependents", given=given.an_old_entry, budget=BULK),
    write("send_gift", {"text": "A pie.", "check": "Diplomacy"}, by="player", given=given.a_free_gift),
    write("rate_gift", {"quality": "good"}, given=given.a_gift),
    write("answer_rank_up", given=given.a_rank_up),
    write("roll_step", by="player", given=given.handed_dice),
    write("record_deed", given=a_deed_by_the_party),
    write("log_interaction", {"text": "Supper."}, by="player"),
    write("roll_task", given=only(contacts.a_task, "task_id")),
    write("record_honor", {"points": 2, "text": "Held the gate."}, given=only(given.the_party, "pc_ids")),
    write("grant_purchase", {"risk": 2}, given=only(honor.a_request_to_spend, "spend_id")),
    write("advance_milestone", given=given.the_clock),
    write("edit_npc", {"title": "Retired"}),
    write("undo", given=given.an_entry),
    write("edit_npcs", {"edit": "tag", "tags": ["docks"]}, given=insight.a_page_of_npcs, budget=BULK),
]
