"""What falls due as the date moves. It is a query over dated rows, so nothing needs scheduling."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.models import PC
from campaign.queries import honor_events, rests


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


# Within one day, things are handled in this order.
SOURCES: tuple[Callable[[Viewer], Iterable[Due]], ...] = (_rests, _news)


def due(viewer: Viewer, through: int) -> list[Due]:
    access.require_gm(viewer)
    found = (each for source in SOURCES for each in source(viewer) if each.day <= through)
    return sorted(found, key=lambda each: each.day)
