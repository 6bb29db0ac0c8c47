from collections.abc import Collection, Mapping
from typing import NamedTuple

from campaign import access
from campaign.access import Viewer
from campaign.models import PC, Part, ShortRest
from campaign.prepared import Prepared
from rules import rest
from rules.sheets import Sheet
from rules.skills import Check

State = ShortRest.State
_RESTS = Prepared(ShortRest.objects.order_by("call", "pc__name"))


class Today(NamedTuple):
    """A PC, with the rest that uses up their day if there is one."""

    pc: PC
    rest: ShortRest | None

    @property
    def state(self) -> str:
        return self.rest.state if self.rest else ""

    @property
    def why_not(self) -> str:
        if self.state == State.RESTING:
            return f"{self.pc.name} is resting already."
        taken = self.state in (State.RESTED, State.OVER)
        return f"{self.pc.name} has had today’s short rest. Again tomorrow." if taken else ""


class Forecast(NamedTuple):
    """What a rest would give for the numbers typed so far. None is not known yet."""

    temporary_hp: int | None
    budget: int | None
    chosen: int
    lacking: list[Check]


def today(viewer: Viewer, pcs: Collection[PC]) -> list[Today]:
    access.require_part(viewer, Part.RESTS)
    rows = _RESTS.where(campaign=viewer.campaign.id, day=viewer.campaign.days.elapsed, waived=False)
    by_pc = {row.pc_id: row for row in rows}
    return [Today(pc, by_pc.get(pc.id)) for pc in pcs]


def of_pc(viewer: Viewer, pc: PC) -> Today:
    return today(viewer, [pc])[0]


def under_way(viewer: Viewer) -> list[Today]:
    """Those who have asked, and everyone in a rest that somebody has not finished."""
    access.require_gm(viewer)
    party = today(viewer, viewer.party) if viewer.campaign.uses_rests else []
    calls = {each.rest.call for each in party if each.rest and each.state in (State.ASKED, State.RESTING)}
    return [each for each in party if each.rest and each.rest.call in calls]


def uncleared(viewer: Viewer) -> list[tuple[PC, ShortRest]]:
    """What a long rest or a new day puts an end to (S3)."""
    rows = _RESTS.where(campaign=viewer.campaign.id, state__in=(State.ASKED, State.RESTING, State.RESTED))
    return [(viewer.pcs[row.pc_id], row) for row in rows]


def forecast(
    pc: PC,
    numbers: Mapping[str, int | None],
    casts_with: Collection[str],
    slots: Mapping[int, int],
    *,
    max_hp: int | None = None,
    current_hp: int | None = None,
    bab: int | None = None,
) -> Forecast:
    sheet, abilities = Sheet({**numbers, **pc.sheet.numbers}), rest.casting_checks(casts_with)
    return Forecast(
        None
        if max_hp is None or current_hp is None or bab is None
        else rest.temporary_hp(max_hp, current_hp, bab),
        None if sheet.lacking(abilities) else rest.spell_budget(sheet, casts_with),
        rest.spell_levels(slots),
        pc.sheet.lacking(abilities),
    )
