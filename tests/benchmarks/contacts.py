"""The rows for contacts, with what must be so before each."""

from campaign.actions import calendar, contacts, interactions, tasks, troubles
from campaign.actions.tasks import Parley
from campaign.models import Interaction, Task, Trouble
from campaign.queries.negotiations import Terms
from rules.skills import Check
from rules.tasks import Job
from tests.benchmarks.case import BULK, PAGE, both, get, post

TEXT = {"text": "Watch the gate for me."}
PREVIEW = {"preview": "on"}
TERMS = {"risk": 2, "cr": "3", "check": "Perception", "die": 20, "their_die": 1}
PROFILE = {"contact_type": "snitch", "level": 6, "their:Diplomacy": 4}


def a_contact(stage):
    contacts.set_trusts(stage.act(), trusts={stage.pair: 4})


def an_interaction(stage):
    a_contact(stage)
    interactions.log_interaction(stage.act("player"), *stage.pair, text="A good turn.", then_raise=True)
    return {"interaction_id": Interaction.objects.get(pc=stage.pc).id}


def an_attempt(stage):
    a_contact(stage)
    interactions.log_interaction(stage.act(), *stage.pair, text="A good turn.")


def a_request(stage):
    contacts.set_trusts(stage.act(), trusts={stage.pair: 5})
    entry = tasks.ask_task(stage.act("player"), *stage.pair, text="Watch the gate.")
    return {"task_id": Task.objects.get(pc=stage.pc, sequence=entry.revision).id}


def a_task(stage, risk=2):
    asked = a_request(stage)
    terms = Terms(Job("20", risk), Check.named("Perception"))
    tasks.negotiate(stage.act(), asked["task_id"], terms=terms, parley=Parley(die=20, their_die=1))
    return asked


def a_result(stage):
    running = a_task(stage, risk=5)
    tasks.roll_task(stage.act(), running["task_id"], die=1)
    return running


def trouble(stage):
    task_id = a_result(stage)["task_id"]
    tasks.report_task(stage.act(), task_id)
    return {"trouble_id": Trouble.objects.get(task=task_id).id}


def a_loss(stage):
    opened = trouble(stage)
    troubles.let_fall(stage.act(), opened["trouble_id"])
    return opened


def a_year_apart(stage):
    today = stage.look().campaign.days.elapsed
    calendar.move_date(stage.act(), from_day=today, to_day=today + 365)
    return {"day": today + 365}


def a_column(stage):
    ids = [npc.id for npc in stage.npcs[:20]]
    return {"pc_ids": stage.pc.id, "npc_ids": ids, "trust": [3] * len(ids)}


CASES = [
    get("contacts"),
    get("tasks"),
    get("absences"),
    get("contact_types"),
    get("contact_positions"),
    get("contact_profile"),
    *both("pc_contacts"),
    get("contact", by="player", given=a_task),
    get("contact", on="contacts", given=a_task),
    get("log_interaction", by="player", on="pc_contacts"),
    get("ask_task", by="player", on="pc_contacts", given=a_contact),
    get("task", on="table", given=a_request, note="terms"),
    get("task", on="tasks", given=a_task, note="under way"),
    get("let_fall", on="table", given=trouble),
    get("end_contact", on="contacts", given=a_contact),
    post("negotiate", TERMS | PREVIEW, on="table", given=a_request, budget=PAGE, note="preview"),
    post("raise_risk", {"risk": 4} | PREVIEW, on="tasks", given=a_task, budget=PAGE, note="preview"),
    post("log_interaction", TEXT, by="player", on="pc_contacts"),
    post("raise_trust", by="player", on="pc_contacts", given=an_attempt),
    post("ask_task", TEXT, by="player", on="pc_contacts", given=a_contact),
    post("count_interaction", on="table", given=an_interaction),
    post("drop_interaction", on="table", given=an_interaction),
    post("negotiate", TERMS, on="table", given=a_request),
    post("raise_risk", {"risk": 4}, on="tasks", given=a_task),
    post("correct_task", {"cr": "9", "days_left": 3, "reason": "A slip."}, on="tasks", given=a_task),
    post("roll_task", on="table", given=a_task),
    post("report_task", TEXT, on="table", given=a_result),
    post("call_off_task", on="tasks", given=a_task),
    post("put_right", on="table", given=trouble),
    post("let_fall", on="table", given=trouble, budget=BULK, note="every contact"),
    post("win_back", {"known": "on"}, on="pc_contacts", given=a_loss, budget=BULK, note="every contact"),
    post("lift_penalty", {"dc": "on"}, on="pc_contacts", given=a_loss),
    post("grant_contact", {"trust": 2}, on="contacts"),
    post(
        "correct_contact",
        {"trust": 2, "cadence": "never", "reason": "A slip."},
        on="contacts",
        given=a_contact,
    ),
    post("end_contact", on="contacts", given=a_contact),
    post("contact_profile", PROFILE, on="contact_profile"),
    post("contact_types", {"name": "ferryman", "minimum": 2, "line": ""}, on="contact_types"),
    post("contact_positions", on="contact_positions", given=a_column, budget=BULK, note="20 rows"),
    post("absences", {"roll": "on"}, on="table", given=a_year_apart, budget=BULK, note="roll all"),
]
