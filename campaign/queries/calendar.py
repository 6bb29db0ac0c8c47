"""What falls due as the date moves. It is a query over dated rows, so nothing needs scheduling."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.models import PC, Lesson, Part, Task
from campaign.queries import companions, honor_events, rests, tasks, training
from campaign.queries.troubles import Troubles


class Due(NamedTuple):
    day: int
    kind: str
    pc: PC
    row: Any


def _rests(viewer: Viewer) -> Iterable[Due]:
    return (Due(row.day + 1, "rest", pc, row) for pc, row in rests.uncleared(viewer))


def _news(viewer: Viewer) -> Iterable[Due]:
    traveling = honor_events.pending(viewer, Q(lands_on__isnull=False))
    return (Due(row.lands_on or 0, "news", pc, row) for pc, row in traveling)


def _tasks(viewer: Viewer) -> Iterable[Due]:
    ahead = Q(state=Task.State.RUNNING, due_on__gt=viewer.campaign.days.elapsed)
    return (Due(task.due_on or 0, "task", pc, task) for task, pc, _ in tasks.postings(viewer, ahead))


def _deadlines(viewer: Viewer) -> Iterable[Due]:
    for row in Troubles.of(list(viewer.pcs)).open:
        if row.deadline is not None and row.deadline >= viewer.campaign.days.elapsed:
            yield Due(row.deadline + 1, "deadline", viewer.pcs[row.pc_id], row)


def _companions(viewer: Viewer) -> Iterable[Due]:
    return (Due(day, kind, row.pc, row) for day, kind, row in companions.dated(viewer))


def _lessons(viewer: Viewer) -> Iterable[Due]:
    for row in training.lessons(viewer):
        if row.state == Lesson.State.ASSURED:
            yield Due(row.ends_on, "lesson", viewer.pcs[row.pc_id], row)
        elif row.check_on > viewer.campaign.days.elapsed:
            yield Due(row.check_on, "check", viewer.pcs[row.pc_id], row)


# Within one day, things are handled in this order.
SOURCES: tuple[Callable[[Viewer], Iterable[Due]], ...] = (
    _rests,
    _news,
    _tasks,
    _deadlines,
    _companions,
    _lessons,
)


def due(viewer: Viewer, through: int) -> list[Due]:
    access.require_gm(viewer)
    found = (each for source in SOURCES for each in source(viewer) if each.day <= through)
    return sorted(found, key=lambda each: each.day)


def foreseen(viewer: Viewer, through: int) -> list[Due]:
    """What the GM is shown. The rest is still handled, so that it is right if it comes back into use."""
    parts = {"rest": Part.RESTS, "news": Part.HONOR, "task": Part.CONTACTS, "deadline": Part.CONTACTS}
    return [
        each
        for each in due(viewer, through)
        if getattr(viewer.campaign, parts.get(each.kind, Part.COMPANIONS)) and not each.pc.archived
    ]
