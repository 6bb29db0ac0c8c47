"""Moves and readings for the scenes about contacts."""

from campaign import access
from campaign.actions import absences, contacts, interactions, tasks
from campaign.actions.tasks import Offer, Parley
from campaign.models import NPC, Task, Trouble
from campaign.queries import absences as absence_queries
from campaign.queries import contacts as queries
from campaign.queries.negotiations import Terms
from campaign.queries.troubles import Troubles
from rules.skills import Check
from rules.tasks import Job

STEALTH = Check.named("Stealth")


def terms(risk=1, *, cr="1", enticed=False, retry=False, check=STEALTH, **job):
    return Terms(Job(cr, risk, **job), check, enticed, retry)


def dc(entry, kind):
    return entry.lines.get(kind=kind).secret["rating"]["dc"]


class Town:
    """Every NPC has Diplomacy +4, Stealth +5 and 1,000 gp of gear. A scene is about Bren and Dray."""

    def __init__(self, cast):
        self.cast = cast
        self.gm, self.player = cast.gm.act, cast.bren_player.act
        self.ids = cast.bren.id, cast.dray.id
        NPC.objects.update(numbers={"Diplomacy": 4, "Stealth": 5}, gear_gp=1_000)

    def ids_of(self, npc=None, pc=None):
        return (pc or self.cast.bren).id, (npc or self.cast.dray).id

    def contact(self, npc=None, pc=None):
        return self.tie(npc, pc).contact

    def tie(self, npc=None, pc=None):
        return access.tie(self.cast.gm.look(), *self.ids_of(npc, pc))

    def trust(self, npc=None, pc=None):
        return self.contact(npc, pc).trust

    @property
    def standing(self):
        """As Bren's player sees it."""
        viewer = self.cast.bren_player.look()
        return queries.standing(viewer, access.tie(viewer, *self.ids))

    @property
    def task(self):
        return Task.objects.latest("sequence")

    @property
    def trouble(self):
        return Trouble.objects.latest("task__sequence")

    @property
    def penalties(self):
        """On the trust of Bren's future contacts, and on the DC to raise trust."""
        found = Troubles.of([self.cast.bren.id])
        return found.future_penalty(self.cast.bren.id), found.dc_increase(self.cast.bren.id)

    @property
    def owed(self):
        return [(a.pc.name, a.contact.npc.name, a.checks) for a in absence_queries.owed(self.cast.gm.look())]

    def grant(self, trust, npc=None, pc=None):
        return contacts.grant_contact(self.gm(), *self.ids_of(npc, pc), trust=trust)

    def profile(self, **values):
        return contacts.edit_profile(self.gm(), self.cast.dray.id, **values)

    def correct(self, **values):
        return contacts.correct_contact(self.gm(), *self.ids, reason="So it goes", **values)

    def end(self, npc=None, **details):
        return contacts.end_contact(self.gm(), *self.ids_of(npc), **details)

    def interact(self, *faces, npc=None, **details):
        """The GM's own. With a die, it goes on to the attempt to raise trust."""
        act, ids = self.gm(*faces), self.ids_of(npc)
        return interactions.log_interaction(act, *ids, text="", then_raise=bool(faces), **details)

    def log(self, text="I stood him a drink", **details):
        return interactions.log_interaction(self.player(), *self.ids, text=text, **details)

    def raise_trust(self, *faces, **details):
        return interactions.raise_trust(self.player(*faces), *self.ids, **details)

    def ask(self, npc=None, again=None, **offer):
        text = f"Watch gate {Task.objects.count()}"  # The words of a failed task would ask for it again.
        details = {"text": text, "offer": Offer(**offer), "again": again and again.id}
        return tasks.ask_task(self.player(), *self.ids_of(npc), **details)

    def negotiate(self, *faces, task=None, parley=None, price="", favor=None, **details):
        """The dice are Bren's, then the contact's."""
        details = {"terms": terms(**details), "parley": parley or Parley(), "price": price, "favor": favor}
        return tasks.negotiate(self.gm(*faces), (task or self.task).id, **details)

    def agree(self, risk=1, npc=None, **details):
        self.ask(npc)
        return self.negotiate(20, 1, risk=risk, **details)

    def raise_risk(self, risk, *faces):
        return tasks.raise_risk(self.gm(*faces), self.task.id, risk=risk, parley=Parley())

    def roll(self, face, task=None):
        return tasks.roll_task(self.gm(face), (task or self.task).id)

    def report(self, *faces, task=None, text=""):
        return tasks.report_task(self.gm(*faces), (task or self.task).id, text=text)

    def call_off(self, act=None, **details):
        return tasks.call_off_task(act or self.gm(), self.task.id, **details)

    def botch(self, risk, npc=None):
        """A task is agreed, fails critically and is reported."""
        self.agree(risk, npc)
        self.roll(1)
        return self.report(1)

    def settle(self, *faces, roll=True, **details):
        day = self.cast.gm.look().campaign.days.elapsed
        return absences.settle_absences(self.gm(*faces), **{"day": day, "roll": roll} | details)
