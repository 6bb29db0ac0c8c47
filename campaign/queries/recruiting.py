"""What it takes for a PC to gain a companion: a cohort's cap, or a replacement's wait (P5, P9)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.models import NPC, PC, Companion
from campaign.queries import followers, leadership, npcs
from campaign.queries.leadership import Retinue
from rules.companions import Kind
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
    vacancy: Vacancy | None
    # What the GM would have to waive.
    why_not: str
    cap: int | None = None
    opposed: bool = False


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
    if recruit.kind is Kind.COHORT:
        second = retinue.cohort and f"{pc.name} has a cohort, {retinue.cohort.npc.name}."
        why = second or retinue.why_no_cohort(level, alignment)
        cap = retinue.with_cohort_of(alignment).cohort_cap if retinue.leads else None
        return Terms(retinue, npc, role, level, None, why, cap, retinue.opposes(alignment))
    if recruit.kind is Kind.FOLLOWER:
        level = level or 1
        return Terms(retinue, npc, role, level, None, why_no_slot(viewer, retinue, [level]))
    vacancies = (vacancy(each) for each in retinue.companions if each.kind == recruit.kind and each != role)
    found = max(filter(None, vacancies), key=lambda each: each.days_left, default=None)
    why = ""
    if found and found.days_left:
        day = viewer.campaign.calendar.name(viewer.campaign.days.elapsed + found.days_left)
        why = f"{found.former.npc.name} cannot be replaced until {day}."
    # A stranger's class levels are the GM's to tell.
    return Terms(retinue, npc, role, recruit.details.get("level") or (role.level if role else 0), found, why)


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
