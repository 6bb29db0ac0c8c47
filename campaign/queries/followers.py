"""A leader's followers, by base and against their slots (P6). Bare columns, since there can be hundreds."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Q

from campaign import access
from campaign.access import Viewer
from campaign.models import OPEN_TASKS, PC, Companion, Task
from campaign.models.companions import summary
from campaign.models.searching import folded
from campaign.prepared import Prepared
from campaign.queries import npcs
from campaign.queries.leadership import Retinue
from campaign.queries.paging import Page, window
from rules.companions import Kind

PER_PAGE = 200
SERVING = Companion.State.SERVING.value
_ROWS = Companion.objects.filter(kind=Kind.FOLLOWER.value, npc__archived=False)
_FOLLOWERS = Prepared(
    _ROWS.order_by("npc_id").values_list(
        "npc_id", "npc__name", "state", "base", "profession", "gender", "race", "classes", "level"
    )
)
_LEVELS = Prepared(_ROWS.filter(state=SERVING).values_list("pc_id", "level").annotate(Count("id")))
_BUSY = Prepared(Task.objects.filter(state__in=OPEN_TASKS).values_list("npc_id", flat=True))


class Follower(NamedTuple):
    id: UUID
    name: str
    state: str
    base: str
    profession: str
    summary: str
    level: int
    busy: bool
    too_many: bool = False


class Slot(NamedTuple):
    level: int
    used: int
    allowed: int


class Base(NamedTuple):
    name: str
    followers: tuple[Follower, ...]


@dataclass(frozen=True)
class Roll:
    """One page of the followers who match a search."""

    page: Page[Follower]
    bases: list[Base]
    all_bases: list[str]
    slots: list[Slot]
    gone: int


def of(viewer: Viewer, pc: PC) -> list[Follower]:
    busy = set(_BUSY.where(pc=pc.id))
    return [
        Follower._make((*row[:5], summary(*row[5:]), row[-1], row[0] in busy, False))
        for row in _FOLLOWERS.where(access.kept_by(viewer), pc=pc.id)
    ]


def serving(viewer: Viewer, pc: PC) -> list[Follower]:
    return [each for each in of(viewer, pc) if each.state == SERVING]


def names_taken(viewer: Viewer, pc: PC) -> list[str]:
    """Someone who is an NPC already becomes a follower as themselves, and not as a namesake."""
    return [*(each.name for each in serving(viewer, pc)), *npcs.names(viewer).values()]


@lru_cache(maxsize=8_192)
def _naturally(name: str) -> str:
    """So that Guard 9 comes before Guard 10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(6), folded(name))


def roll(viewer: Viewer, retinue: Retinue, *, q: str, gone: bool, page: int) -> Roll:
    everyone = of(viewer, retinue.pc)
    levels = Counter(each.level for each in everyone if each.state == SERVING)
    found, allowed, counted = [], retinue.slots, Counter[int]()
    for each in sorted(everyone, key=lambda each: _naturally(each.name)):
        if (each.state != SERVING) == gone:
            counted[each.level] += 1
            too_many = not gone and counted[each.level] > allowed.get(each.level, 0)
            found.append(each._replace(too_many=True) if too_many else each)
    for word in folded(q).split():
        found = [f for f in found if word in folded(f"{f.name} {f.base} {f.profession} {f.summary}")]
    keys = {base: (not base, folded(base)) for base in {each.base for each in everyone}}
    found.sort(key=lambda each: keys[each.base])
    shown = Page.of(found[window(page, PER_PAGE)], page, PER_PAGE)
    groups = (tuple(some) for _, some in groupby(shown.items, key=lambda each: keys[each.base]))
    return Roll(
        shown,
        [Base(some[0].base, some) for some in groups],
        sorted(filter(None, keys), key=keys.__getitem__),
        slots(retinue, levels),
        len(everyone) - levels.total(),
    )


def levels_of(viewer: Viewer, pcs: Collection[PC]) -> dict[UUID, Counter[int]]:
    found = {pc.id: Counter[int]() for pc in pcs}
    for pc_id, level, count in _LEVELS.where(Q(campaign=viewer.campaign.id), pc__in=pcs):
        found[pc_id][level] = count
    return found


def slots(retinue: Retinue, used: Counter[int]) -> list[Slot]:
    allowed = retinue.slots
    return [Slot(level, used[level], allowed.get(level, 0)) for level in sorted({*allowed, *used})]


def slots_with(viewer: Viewer, retinue: Retinue, levels: Iterable[int] = ()) -> list[Slot]:
    """As they would be with more followers of these levels."""
    return slots(retinue, levels_of(viewer, [retinue.pc])[retinue.pc.id] + Counter(levels))
