"""A task, from the asking to the contact's report (C5–C9)."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import UUID

from django.db.models import Q

from campaign import access
from campaign.access import Tie
from campaign.actions import contacts, honor_spending, interactions, pcs, rolls, troubles
from campaign.actions.honor_spending import Pricing
from campaign.journal import Change, action, gm_action
from campaign.models import OPEN_TASKS, Audience, Interaction, Line, Task, Topic
from campaign.prepared import Prepared
from campaign.queries import contacts as standings
from campaign.queries import tasks as queries
from campaign.queries.negotiations import Assessment, Terms
from campaign.queries.troubles import Troubles
from rules import tasks
from rules.checks import Modifier, Roll
from rules.refusals import Refusal
from rules.skills import DIPLOMACY, Check
from rules.tasks import Outcome

State = Task.State
_OPEN = Prepared(Task.objects.filter(state__in=OPEN_TASKS).select_related("npc"))
_LOGGED = Prepared(Interaction.objects.select_related("npc"))
PLACE = {
    State.ASKED: "has not been agreed to yet",
    State.RUNNING: "is under way",
    State.DECIDED: "has been rolled, and waits for its report",
}


@dataclass(frozen=True)
class Offer:
    """What the player would add if it is needed, and the die that they rolled for the asking."""

    enticement: bool = False
    honor: bool = False
    die: int | None = None


NOTHING_MORE = Offer()


@dataclass(frozen=True)
class Parley:
    """How the GM plays an opposed roll. A die that is not typed is rolled."""

    die: int | None = None
    their_die: int | None = None
    reply: str = ""
    numbers: pcs.Numbers = field(default_factory=dict)
    profile: Mapping[str, Any] = field(default_factory=dict)


@action("asking for a task")
def ask_task(
    change: Change,
    pc_id: UUID,
    npc_id: UUID,
    *,
    text: str,
    offer: Offer = NOTHING_MORE,
    again: UUID | None = None,
    waive: bool = False,
    numbers: pcs.Numbers | None = None,
) -> None:
    tie = access.tie(change.viewer, pc_id, npc_id)
    _require_willing(change, tie)
    task = Task(pc=tie.pair.pc, npc=tie.pair.npc, text=text, sequence=change.revision)
    earlier = access.task_of(tie, again) if again else queries.failed_namesake(tie, text)
    waived = earlier is not None and _repeat(change, task, earlier, waive=waive)
    task.offers_enticement, task.offers_honor = offer.enticement, offer.honor
    task.die = None if offer.die is None else change.d20(offer.die).face
    pcs.remember(change, tie.pair.pc, numbers)
    tie.pair.pc.sheet.require(DIPLOMACY)
    interactions.tell(change, "task_asked", tie, text=change.add(task).text, again=bool(earlier))
    if waived:
        interactions.tell(change, "limit_waived", tie, what="try at a task without the wait", text="")


@gm_action("negotiating a task")
def negotiate(
    change: Change,
    task_id: UUID,
    *,
    terms: Terms,
    parley: Parley,
    price: str = "",
    favor: Pricing | None = None,
    retry_as_asked: bool = False,
) -> None:
    """With `favor`, honor buys the contact's agreement in place of the roll."""
    task, tie = _at(change, task_id, State.ASKED)
    _require_willing(change, tie)
    if retry_as_asked:
        terms = replace(terms, retry=task.retry)
    found = _assess(change, tie, terms, parley)
    _write(task, found)
    task.price, task.retry = price, terms.retry
    interactions.keep_warm(change, tie.contact)
    if found.refuses:
        task.state = State.REFUSED.value
        task.enticement_gp = found.enticement_gp if found.enticement_helps else None
        line = interactions.tell(change, "task_refused", tie, task=task.text, enticement=task.enticement_gp)
        rolls.add_reply(change, line, parley.reply)
        return
    if found.overruled:
        interactions.tell(change, "overruled", tie)
    if found.enticed and found.enticement_gp is None:
        raise Refusal(
            "Give their level or their gear’s value, to price the enticement.", rule="C5", field="level"
        )
    if found.challenge is None:
        raise _lacks(tie, terms.check)
    if favor:
        if not honor_spending.buy_favor(change, tie.pair.pc, task.text, replace(favor, risk=found.risk)):
            task.offers_honor = False
            return
    else:
        roll, line = _contest(change, found, parley, task.die, "negotiation")
        if not roll.passed:
            task.state, task.report = State.DECLINED.value, parley.reply
            rolls.add_reply(change, line, parley.reply)
            return
    task.state, task.due_on = State.RUNNING.value, change.campaign.days.elapsed + terms.job.days
    task.enticement_gp = found.enticement_gp if found.enticed else None
    details = {"task": task.text, "days": terms.job.days, "price": price, "enticement": task.enticement_gp}
    rolls.add_reply(change, interactions.tell(change, "task_agreed", tie, **details), parley.reply)


@gm_action("raising a task’s risk")
def raise_risk(
    change: Change, task_id: UUID, *, risk: int, parley: Parley, situational: tuple[Modifier, ...] = ()
) -> None:
    task, tie = _at(change, task_id, State.RUNNING)
    interactions.require_open(change, tie)
    if risk <= task.risk:
        raise Refusal(f"The risk is {task.risk} already.", rule="C8", field="risk")
    terms = Terms.of(task).riskier(risk, situational)
    found = _assess(change, tie, terms, parley)
    _write(task, found)
    roll, line = _contest(change, found, parley, None, "risk_raised")
    if roll.passed:
        rolls.add_reply(change, line, parley.reply)
    else:
        # The player hears of it with the report.
        task.state, task.outcome, line.audience = State.DECIDED.value, Outcome.ABANDONED.value, Audience.GM
        task.report = parley.reply


@gm_action("correcting a task")
def correct_task(
    change: Change, task_id: UUID, *, cr: str, modifier: int, days_left: int, reason: str
) -> None:
    task, tie = _at(change, task_id, State.RUNNING)
    today = change.campaign.days.elapsed
    left = max((task.due_on or 0) - today, 0)
    changes: list[list[Any]] = [
        ["CR", task.cr, cr],
        ["added to the DC", task.modifier, modifier],
        ["days left", left, days_left],
    ]
    if not (changes := [each for each in changes if each[1] != each[2]]):
        raise Refusal("Change at least one value.")
    task.cr, task.modifier = cr, modifier
    if days_left != left:
        task.due_on = today + days_left
    change.tell("corrected", Topic.CONTACTS, Audience.GM, tie.pair, changes=changes, text=reason)


@gm_action("rolling a task")
def roll_task(change: Change, task_id: UUID, *, die: int | None = None) -> None:
    """When it is due, or sooner if the GM likes."""
    task, tie = _at(change, task_id, State.RUNNING)
    interactions.require_open(change, tie)
    terms = Terms.of(task)
    if (challenge := Assessment(change.viewer, tie, terms).challenge) is None:
        raise _lacks(tie, terms.check)
    roll = Roll(challenge, change.d20(die))
    task.state, task.outcome = State.DECIDED.value, tasks.outcome(roll).value
    line = rolls.tell_roll(change, "task_rolled", Topic.CONTACTS, tie.pair, roll, {}, outcome=task.outcome)
    line.audience = Audience.GM


@gm_action("a contact’s report")
def report_task(change: Change, task_id: UUID, *, text: str | None = None) -> None:
    """Only now does the outcome touch anything that the player can see."""
    task, tie = _at(change, task_id, State.DECIDED)
    text = task.report if text is None else text
    task.state, task.report, wait = State.REPORTED.value, text, None
    troubles.conclude(change, tie)
    if task.outcome != Outcome.SUCCESS:
        wait = change.roll(tasks.RETRY_DIE)
        task.retry_on = change.campaign.days.elapsed + wait
        tie.contact.frustration += 1
    interactions.tell(
        change, "task_reported", tie, task=task.text, outcome=task.outcome, wait=wait, text=text
    )
    if task.outcome == Outcome.CRITICAL:
        troubles.begin(change, tie, task)


@action("calling off a task")
def call_off_task(change: Change, task_id: UUID, *, note: str = "") -> None:
    task, tie = access.about_contact(change.viewer, Task, task_id)
    if task.state not in OPEN_TASKS:
        raise Refusal("This task is over.")
    if not (change.viewer.is_gm or queries.errand(change.viewer, task).may_withdraw):
        raise Refusal("Only the GM can call this off now.")
    troubles.call_off(change, tie, task, note if change.viewer.is_gm else "")


def drop_all(change: Change, theirs: Q) -> None:
    """Close every task and interaction of a character who is leaving play."""
    rows = [*_OPEN.where(theirs), *_LOGGED.where(theirs)]
    ties = access.ties(change.viewer, [(change.viewer.pcs[row.pc_id], row.npc) for row in rows])
    for row, tie in zip(rows, ties, strict=True):
        if isinstance(row, Task):
            troubles.call_off(change, tie, row)
        else:
            change.remove(row)
            interactions.tell(change, "interaction_dropped", tie, outcome="declined", text="")


def _at(change: Change, task_id: UUID, state: State) -> tuple[Task, Tie]:
    task, tie = access.about_contact(change.viewer, Task, task_id)
    if task.state != state:
        raise Refusal(f"This task {PLACE.get(State(task.state), 'is over')}.")
    return change.edit(task), tie


def _require_willing(change: Change, tie: Tie) -> None:
    if why := standings.why_no_task(change.viewer, tie, Troubles.of([tie.pair.pc_id])):
        raise Refusal(why)
    change.rely_on(tie.contact)


def _repeat(change: Change, task: Task, earlier: Task, *, waive: bool) -> bool:
    """Returns whether the GM cut the wait short."""
    if not queries.may_ask_again(earlier):
        raise Refusal("That task cannot be asked again.", rule="C9")
    day = queries.errand(change.viewer, earlier).wait_until
    if day and not (waive and change.viewer.is_gm):
        raise Refusal(f"They will not try that again before {change.campaign.calendar.name(day)}.", rule="C9")
    change.edit(earlier).asked_again = True
    task.retry = earlier.retry or earlier.state == State.REPORTED
    for name in ("risk", "cr", "check_name", "modifier", "long_term", "extra_time"):
        setattr(task, name, getattr(earlier, name))
    return bool(day)


def _assess(change: Change, tie: Tie, terms: Terms, parley: Parley) -> Assessment:
    pcs.remember(change, tie.pair.pc, parley.numbers)
    contacts.remember(change, tie.pair.npc, parley.profile)
    return Assessment(change.viewer, tie, terms)


def _write(task: Task, found: Assessment) -> None:
    job = found.terms.job
    task.risk = job.risk
    task.effective_risk = found.risk
    task.cr = job.cr
    task.check_name = found.terms.check.name
    task.modifier, task.long_term, task.extra_time = job.modifier, job.long_term, job.extra_time


def _contest(
    change: Change, found: Assessment, parley: Parley, typed: int | None, kind: str
) -> tuple[Roll, Line]:
    found.pc.sheet.require(DIPLOMACY)
    if found.contest is None:
        raise _lacks(found.tie, DIPLOMACY)
    own, theirs = change.d20(parley.die or typed), change.d20(parley.their_die)
    roll = found.contest.roll(own, theirs)
    against = {
        "die": theirs.face,
        "typed": theirs.typed,
        "modifiers": [[each.label, each.amount] for each in found.contest.theirs],
        "total": found.contest.their_total(theirs),
    }
    return roll, rolls.tell_roll(change, kind, Topic.CONTACTS, found.tie.pair, roll, {"against": against})


def _lacks(tie: Tie, check: Check) -> Refusal:
    return Refusal(f"Give {tie.pair.npc.name}’s {check.name}.", rule="K3", field=f"their:{check.name}")
