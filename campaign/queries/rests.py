from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.models import PC, Companion, Part, ShortRest
from campaign.prepared import Prepared
from campaign.queries import leadership
from rules import rest
from rules.sheets import Sheet
from rules.skills import Check

State = ShortRest.State
_RESTS = Prepared(ShortRest.objects.order_by("call", "pc__name"))


class Today(NamedTuple):
    """A PC or their companion, with the rest that uses up their day if there is one."""

    pc: PC
    rest: ShortRest | None
    companion: Companion | None = None

    @property
    def who(self) -> PC | Companion:
        return self.companion or self.pc

    @property
    def name(self) -> str:
        return self.companion.npc.name if self.companion else self.pc.name

    @property
    def state(self) -> str:
        return self.rest.state if self.rest else ""

    @property
    def why_not(self) -> str:
        if self.state == State.RESTING:
            return f"{self.name} is resting already."
        taken = self.state in (State.RESTED, State.OVER)
        return f"{self.name} has had today’s short rest. Again tomorrow." if taken else ""


class Forecast(NamedTuple):
    """What a rest would give for the numbers typed so far. None is not known yet."""

    temporary_hp: int | None
    budget: int | None
    chosen: int
    lacking: list[Check]


def today(viewer: Viewer, pcs: Collection[PC], companions: Collection[Companion] = ()) -> list[Today]:
    return _paired(_todays(viewer), pcs, companions)


def of_party(viewer: Viewer) -> list[Today]:
    """Each PC, and after them their companions."""
    access.require_gm(viewer)
    at_hand = Q(leadership.CLOSE, pc__in=viewer.party, state=Companion.State.SERVING.value)
    companions = access.companions(viewer, at_hand) if viewer.campaign.uses_companions else []
    return sorted(today(viewer, viewer.party, companions), key=lambda each: viewer.party.index(each.pc))


def with_master(viewer: Viewer, companion: Companion) -> tuple[Today, bool]:
    """A companion's day, and whether the viewer could have it join its master's rest."""
    master, own = today(viewer, [companion.pc], [companion])
    under_way = (
        viewer.controls(companion.pc)
        and not companion.pc.fate_announced
        and master.state in (State.RESTING, State.RESTED)
    )
    return own, under_way and companion.is_serving and not own.rest


def of_companion(viewer: Viewer, companion: Companion) -> Today:
    return today(viewer, [], [companion])[0]


def of_pc(viewer: Viewer, pc: PC) -> Today:
    return today(viewer, [pc])[0]


def under_way(viewer: Viewer) -> list[Today]:
    """Those who have asked, and everyone in a rest that somebody has not finished."""
    access.require_gm(viewer)
    party = resting(viewer) if viewer.campaign.uses_rests else []
    calls = {each.rest.call for each in party if each.rest and each.state in (State.ASKED, State.RESTING)}
    return [each for each in party if each.rest and each.rest.call in calls]


def resting(viewer: Viewer) -> list[Today]:
    """Everyone who has a rest today."""
    rows = _todays(viewer)
    npc_ids = [row.npc_id for row in rows if row.npc_id and viewer.campaign.uses_companions]
    return [
        each for each in _paired(rows, viewer.party, access.companions(viewer, npc__in=npc_ids)) if each.rest
    ]


def _todays(viewer: Viewer) -> list[ShortRest]:
    access.require_part(viewer, Part.RESTS)
    return _RESTS.where(campaign=viewer.campaign.id, day=viewer.campaign.days.elapsed, waived=False)


def _paired(rows: list[ShortRest], pcs: Collection[PC], companions: Collection[Companion]) -> list[Today]:
    found = {row.npc_id or row.pc_id: row for row in rows}
    return [
        *(Today(pc, found.get(pc.id)) for pc in pcs),
        *(Today(each.pc, found.get(each.npc_id), each) for each in companions),
    ]


def uncleared(viewer: Viewer) -> list[tuple[PC, ShortRest]]:
    """What a long rest or a new day puts an end to (S3)."""
    rows = _RESTS.where(campaign=viewer.campaign.id, state__in=(State.ASKED, State.RESTING, State.RESTED))
    return [(viewer.pcs[row.pc_id], row) for row in rows]


def forecast(
    who: PC | Companion,
    numbers: Mapping[str, int | None],
    casts_with: Collection[str],
    slots: Mapping[int, int],
    *,
    max_hp: int | None = None,
    current_hp: int | None = None,
    bab: int | None = None,
) -> Forecast:
    sheet, abilities = Sheet({**numbers, **who.sheet.numbers}), rest.casting_checks(casts_with)
    return Forecast(
        None
        if max_hp is None or current_hp is None or bab is None
        else rest.temporary_hp(max_hp, current_hp, bab),
        None if sheet.lacking(abilities) else rest.spell_budget(sheet, casts_with),
        rest.spell_levels(slots),
        who.sheet.lacking(abilities),
    )
