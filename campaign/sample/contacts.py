"""The sample's contacts and tasks: contacts.toml, played through."""

from typing import Any
from uuid import UUID

from campaign.actions import contacts, interactions, tasks
from campaign.actions.tasks import Offer, Parley
from campaign.models import Task
from campaign.queries.negotiations import Terms
from campaign.sample.table import CAST, Table
from rules.skills import Check
from rules.tasks import Job

CONTACTS = CAST["contacts"]
PERSUADED = Parley(die=19, their_die=4)


def play(table: Table) -> None:
    for each in CONTACTS["profiles"]:
        values = {name: value for name, value in each.items() if name != "npc"}
        contacts.edit_profile(table.as_gm(), table.ids[each["npc"]], **values)
    for each in CONTACTS["granted"]:
        contacts.grant_contact(table.as_gm(), *_pair(table, each), trust=each["trust"])
    for each in CONTACTS["interactions"]:
        interactions.log_interaction(
            table.as_gm(), *_pair(table, each), text=each["text"], profound=each["profound"]
        )
    for each in CONTACTS["tasks"]:
        run_task(table, each)
    asked = CONTACTS["asked"]
    tasks.ask_task(
        table.as_player(asked["pc"]), *_pair(table, asked), text=asked["text"], offer=Offer(enticement=True)
    )


def run_task(table: Table, written: dict[str, Any]) -> None:
    """With no die, it is left under way."""
    pc_id, npc_id = _pair(table, written)
    tasks.ask_task(table.as_player(written["pc"]), pc_id, npc_id, text=written["text"])
    task = Task.objects.get(pc=pc_id, npc=npc_id, state=Task.State.ASKED)
    terms = Terms(Job(written["cr"], written["risk"]), Check.named(written["check"]))
    tasks.negotiate(table.as_gm(), task.id, terms=terms, parley=PERSUADED, price=written.get("price", ""))
    if "die" in written:
        tasks.roll_task(table.as_gm(), task.id, die=written["die"])
        tasks.report_task(table.as_gm(), task.id, text=written["report"])


def _pair(table: Table, written: dict[str, Any]) -> tuple[UUID, UUID]:
    return table.ids[written["pc"]], table.ids[written["npc"]]
