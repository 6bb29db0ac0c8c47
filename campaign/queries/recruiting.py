"""What it takes for a PC to gain a companion: a cohort's cap, or a replacement's wait (P5, P9)."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.models import NPC, PC, Companion
from campaign.queries import followers, imported_values, leadership, npcs
from campaign.queries.leadership import Retinue
from rules.companions import NATURES, Kind, place
from rules.losses import REPLACEMENTS, Replacement
from rules.refusals import Refusal


@dataclass(frozen=True)
class Recruit:
    """A known NPC, or a new one by name. `details` are a Companion's fields; blanks change nothing."""

    kind: Kind
    npc_id: UUID | None = None
    name: str = ""
    details: Mapping[str, Any] = field(default_factory=dict)
    days: int | None = None
    counting_level: int | None = None


class Vacancy(NamedTuple):
    former: Companion
    replacement: Replacement
    days_left: int


@dataclass(frozen=True)
class Terms:
    retinue: Retinue
    npc: NPC | None
    role: Companion | None
    level: int
    counting_level: int
    vacancy: Vacancy | None = None
    # What the GM would have to waive.
    why_not: str = ""
    cap: int | None = None
    opposed: bool = False
    # A cohort's, where only an imported file has given one.
    imported_alignment: str = ""


def vacancy(companion: Companion) -> Vacancy | None:
    replacement = REPLACEMENTS.get(Kind(companion.kind))
    if not replacement or companion.holds_its_place or companion.replaced:
        return None
    days, levels = companion.campaign.days.elapsed - companion.left_on, companion.pc.level - companion.left_at
    return Vacancy(companion, replacement, replacement.days_left(days, levels))


def terms(viewer: Viewer, pc: PC, recruit: Recruit) -> Terms:
    access.require_gm(viewer)
    retinue = leadership.retinue(viewer, pc)
    npc = access.npc(viewer, recruit.npc_id) if recruit.npc_id else None
    role = next(iter(access.companions(viewer, npc=npc.id)), None) if npc else None
    if npc:
        _require_free(pc, npc, role, recruit.kind)
    level = recruit.details.get("level") or (role and role.level) or (npc and npc.level) or 0
    alignment = recruit.details.get("alignment") or (role.alignment if role else "")
    found = Terms(retinue, npc, role, level, pc.level)
    if recruit.kind is Kind.COHORT:
        if npc and not alignment:
            found = replace(found, imported_alignment=(alignment := imported_values.alignment(npc)))
        why = _why_no_second(found, recruit.kind) or retinue.why_no_cohort(level, alignment)
        cap = retinue.with_cohort_of(alignment).cohort_cap if retinue.leads else None
        return replace(found, why_not=why, cap=cap, opposed=retinue.opposes(alignment))
    if recruit.kind is Kind.FOLLOWER:
        return replace(found, level=level or 1, why_not=why_no_slot(viewer, retinue, [level or 1]))
    # A stranger's class levels are the GM's to tell.
    found = replace(found, level=recruit.details.get("level") or (role.level if role else 0))
    return _by_class_feature(viewer, found, recruit) if NATURES[recruit.kind].growth else found


def _by_class_feature(viewer: Viewer, found: Terms, recruit: Recruit) -> Terms:
    alike = [each for each in found.retinue.companions if place(each.kind) == place(recruit.kind)]
    vacancies = (vacancy(each) for each in alike if each != found.role)
    wait = max(filter(None, vacancies), key=lambda each: each.days_left, default=None)
    why = _why_no_second(found, recruit.kind)
    if wait and wait.days_left:
        day = viewer.campaign.calendar.name(viewer.campaign.days.elapsed + wait.days_left)
        why = f"{wait.former.npc.name} cannot be replaced until {day}."
    # The master's levels count for this one as they did for the last.
    last = wait.former if wait else max(alike, key=lambda each: each.left_on, default=None)
    level = recruit.counting_level or (last.effective_level if last else found.counting_level)
    return replace(found, counting_level=level, vacancy=wait, why_not=why)


def _why_no_second(found: Terms, kind: Kind) -> str:
    for each in found.retinue.present:
        if place(each.kind) == place(kind) and each != found.role:
            return f"{each.npc.name} is {each.pc.name}’s {each.nature.name} already."
    return ""


def why_no_slot(viewer: Viewer, retinue: Retinue, levels: list[int]) -> str:
    for slot in followers.slots_with(viewer, retinue, levels):
        if slot.level in levels and slot.used > slot.allowed:
            return retinue.why_no_feat or (
                f"That makes {slot.used} of level {slot.level}, "
                f"and a follower score of {retinue.leader.follower_score.total} allows {slot.allowed}."
            )
    return ""


def candidates(viewer: Viewer, chosen: UUID | None) -> dict[UUID, str]:
    access.require_gm(viewer)
    unattached = ~Q(role__state__in=(Companion.State.SERVING.value, Companion.State.BANISHED.value))
    return npcs.names(viewer, Q(npcs.FOREGROUND, unattached, fate_announced=False) | Q(id=chosen))


def _require_free(pc: PC, npc: NPC, role: Companion | None, kind: Kind) -> None:
    if npc.archived or npc.fate_announced:
        raise Refusal(f"{npc.name} is {'archived' if npc.archived else npc.fate}.", field="npc_id")
    if role and role.holds_its_place and (role.pc != pc or role.kind == kind):
        raise Refusal(f"{npc.name} is {role.pc.name}’s {role.nature.name} already.", field="npc_id")
