"""The routes of contacts, written as in `table.py`. Bren asks, and Dray is his contact."""

from tests.guards.roles import GM, PLAYER
from tests.guards.routes import form, get, post
from tests.guards.scene import TODAY
from tests.guards.table_transfer import csv_of

PROFILE = {"contact_type": "fence", "level": 6, "gear_gp": "900 gp", "their:Bluff": 9}
DICE = {"die": 20, "their_die": 1}
TERMS = {"risk": 2, "cr": "4", "check": "Bluff", **PROFILE, **DICE}
TYPES = {"name": ["smuggler", "ferryman"], "minimum": [3, ""], "line": ["", "Rows you over."]}
ABSENT = {"day": TODAY, "roll": "on", "die:{absent}": 1}
# This needs honor too.
FAVOR = post("negotiate", GM, TERMS | {"favor": "on", "cost": 1})

CONTACTS = [
    csv_of("contacts"),
    # Trust
    get("contacts", GM),
    get("pc_contacts", PLAYER),
    get("contact", PLAYER),
    *form("contact_positions", GM, {"pc_ids": ["{bren}", "{pip}"], "npc_ids": "{hesk}", "trust": [4, 1]}),
    *form("contact_types", GM, TYPES | {"first_level_wealth": 150}),
    *form("contact_profile", GM, PROFILE),
    post("grant_contact", GM, {"trust": 3}, npc_id="{hesk}"),
    post("correct_contact", GM, {"trust": 5, "cadence": "yearly", "reason": "From my notes."}),
    *form("end_contact", GM, {"others_lose": 1, "text": "A quarrel."}),
    *form("log_interaction", PLAYER, {"text": "Bailed the boat.", "profound": "on"}),
    post("count_interaction", GM, {"die": 20, "reply": "Cheers."}),
    post("drop_interaction", PLAYER, {"note": "He was out."}),
    post("raise_trust", PLAYER, {"die": 20}),
    *form("absences", GM, ABSENT | {"chosen": "on", "only": "{absent}"}),
    post("absences", GM, {"day": TODAY}),
    # Tasks
    get("tasks", GM),
    *(get("task", GM, task_id=task) for task in ("{asked}", "{running}", "{decided}", "{failed}")),
    *form("ask_task", PLAYER, {"text": "Carry a letter.", "enticement": "on", "die": 12}),
    post("ask_task", PLAYER, {"text": "Try the back gate.", "again": "{failed}"}),
    post("negotiate", GM, TERMS | {"price": "A cask", "reply": "Aye."}),
    FAVOR,
    post("negotiate", GM, TERMS | {"preview": ""}, writes=False),
    post("raise_risk", GM, {"risk": 3, **DICE}, task_id="{running}"),
    post("raise_risk", GM, {"risk": 3, "preview": ""}, writes=False, task_id="{running}"),
    post("correct_task", GM, {"cr": "9", "days_left": 3, "reason": "A slip."}, task_id="{running}"),
    post("roll_task", GM, {"die": 12}, task_id="{running}"),
    post("report_task", GM, {"text": "They caught me."}, task_id="{decided}"),
    post("call_off_task", PLAYER),
    *form("reply", GM, {"text": "I did my best."}, line_id="{report_line}"),
    # Trouble
    post("put_right", GM, {"text": "Paid the fine."}),
    *form("let_fall", GM, {"text": "Left to rot."}),
    post("win_back", GM, {"known": "on"}, trouble_id="{fallen}"),
    post("lift_penalty", GM, {"dc": "on"}, trouble_id="{fallen}"),
]
