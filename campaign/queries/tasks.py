"""Tasks as their player sees them, and the GM's board."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from campaign import access
from campaign.access import Tie, Viewer
from campaign.models import OPEN_TASKS, PC, Part, Task
from campaign.models.searching import folded
from campaign.prepared import Prepared
from campaign.queries import troubles
from campaign.queries.paging import Page, window
from campaign.queries.troubles import Plight, Troubles
from rules.calendar import DAYS_IN_A_MONTH
from rules.tasks import Outcome

State = Task.State
PER_PAGE = 12
REPORTS_KEPT = 4
_TASKS = Prepared(Task.objects.order_by("-sequence"))
_WITH_NPCS = Prepared(Task.objects.select_related("npc").order_by("-sequence"))


class Errand(NamedTuple):
    """A task without its terms, and without its outcome until that is reported."""

    id: UUID
    npc_id: UUID
    state: str
    text: str
    price: str
    enticement_gp: int | None
    due_on: int | None
    outcome: str
    report: str
    offers_enticement: bool
    may_withdraw: bool
    may_ask_again: bool
    wait_until: int | None


class Posting(NamedTuple):
    """A task on the GM's board."""

    task: Task
    pc: PC
    due: bool


@dataclass(frozen=True)
class Board:
    asked: list[Posting]
    running: list[Posting]
    due: list[Posting]
    plights: list[Plight]
    closed: Page[Posting]


def may_ask_again(task: Task) -> bool:
    return task.state not in OPEN_TASKS and task.outcome != Outcome.SUCCESS and not task.asked_again


def errand(viewer: Viewer, task: Task) -> Errand:
    told = task.state == State.REPORTED
    waiting = task.retry_on is not None and task.retry_on > viewer.campaign.days.elapsed
    return Errand(
        task.id,
        task.npc_id,
        State.RUNNING if task.state == State.DECIDED and not viewer.is_gm else task.state,
        task.text,
        task.price if task.due_on else "",
        task.enticement_gp,
        task.due_on,
        task.outcome if told else "",
        "" if task.state == State.DECIDED else task.report,
        task.offers_enticement,
        may_withdraw=task.state == State.ASKED and task.die is None,
        may_ask_again=may_ask_again(task),
        wait_until=task.retry_on if waiting else None,
    )


def errands(viewer: Viewer, pc: PC, npc_ids: Collection[UUID]) -> list[Errand]:
    """Those that are open, and of each contact's others the latest and the last month's reports."""
    since, closed, found = viewer.campaign.days.elapsed - DAYS_IN_A_MONTH, Counter[UUID](), []
    for task in _TASKS.where(pc=pc.id, npc__in=npc_ids, asked_again=False):
        is_open, later = task.state in OPEN_TASKS, closed[task.npc_id]
        fresh = task.state == State.REPORTED and max(task.due_on or 0, task.retry_on or 0) > since
        if is_open or not later or (fresh and later < REPORTS_KEPT):
            found.append(errand(viewer, task))
            closed[task.npc_id] += not is_open
    return found


def failures(viewer: Viewer, tie: Tie) -> list[Errand]:
    return [errand(viewer, task) for task in _failed(tie)[:REPORTS_KEPT]]


def failed_namesake(tie: Tie, text: str) -> Task | None:
    """Typing a failed task out again is asking it again."""
    return next((task for task in _failed(tie) if folded(task.text).split() == folded(text).split()), None)


def _failed(tie: Tie) -> list[Task]:
    reported = _TASKS.where(pc=tie.pair.pc_id, npc=tie.pair.npc_id, state=State.REPORTED)
    return [task for task in reported if may_ask_again(task)]


def history(viewer: Viewer, pc_id: UUID, npc_id: UUID) -> list[Errand]:
    return [errand(viewer, task) for task in _TASKS.where(pc=pc_id, npc=npc_id, window=slice(PER_PAGE))]


def postings(viewer: Viewer, wanted: Q, rows: slice = slice(None)) -> list[Posting]:
    access.require_gm(viewer)
    today = viewer.campaign.days.elapsed
    return [
        Posting(
            task, viewer.pcs[task.pc_id], task.state == State.DECIDED or (task.due_on or today + 1) <= today
        )
        for task in _WITH_NPCS.where(wanted, campaign=viewer.campaign.id, window=rows)
    ]


def board(viewer: Viewer, page: int) -> Board:
    access.require_part(viewer, Part.CONTACTS)
    opened = postings(viewer, Q(state__in=OPEN_TASKS))[::-1]
    closed = postings(viewer, ~Q(state__in=OPEN_TASKS), window(page, PER_PAGE))
    running = (each for each in opened if each.task.state == State.RUNNING and not each.due)
    return Board(
        [each for each in opened if each.task.state == State.ASKED],
        sorted(running, key=lambda each: each.task.due_on or 0),
        [each for each in opened if each.due],
        troubles.plights(viewer, Troubles.of(list(viewer.pcs)).open),
        Page.of(closed, page, PER_PAGE),
    )
