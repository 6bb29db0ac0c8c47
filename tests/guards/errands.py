"""Steps of a contact's task, for the scene and for the guards that play on from it."""

from campaign.actions import tasks
from campaign.actions.tasks import Parley
from campaign.models import Task
from campaign.queries.negotiations import Terms
from rules.skills import Check
from rules.tasks import Job

PERSUADED, UNMOVED = Parley(die=20, their_die=1), Parley(die=1, their_die=20)
NUMBERS = {"Diplomacy": 2, "Stealth": 4, "Bluff": 6}
# What each face comes to on the usual terms, at any risk up to 2.
SUCCESS, FAILURE, CRITICAL = 20, 8, 1


def terms(cr="3", risk=2, check="Stealth", **job):
    return Terms(Job(cr, risk, **job), Check.named(check))


USUAL = terms()


def ask(scene, pc, npc):
    seat = scene.other if pc == scene.isaude else scene.player
    entry = tasks.ask_task(seat.act(), pc.id, npc.id, text=f"Watch gate {Task.objects.count()}.")
    return Task.objects.get(pc=pc, sequence=entry.revision)


def agree(scene, pc, npc, terms=USUAL, parley=PERSUADED):
    task = ask(scene, pc, npc)
    tasks.negotiate(scene.gm.act(), task.id, terms=terms, parley=parley, price="A hot meal")
    return task


def roll(scene, task, die):
    tasks.roll_task(scene.gm.act(), task.id, die=die)
    return task


def report(scene, task):
    tasks.report_task(scene.gm.act(2), task.id, text="They saw me.")
    return task
