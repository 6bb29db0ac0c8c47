"""Short rests (S1–S4)."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from campaign import access
from campaign.actions import pcs
from campaign.journal import Change, action, gm_action, revise
from campaign.models import PC, Audience, Part, ShortRest, Topic
from campaign.queries import rests as queries
from campaign.queries.rests import Today
from rules import rest
from rules.refusals import Refusal
from rules.sheets import checked_number

State = ShortRest.State


@dataclass(frozen=True)
class Condition:
    """What a player enters as the hour ends. `slots` counts those regained at each spell level."""

    max_hp: int
    current_hp: int
    bab: int
    casts_with: list[str] = field(default_factory=list)
    slots: Mapping[int, int] = field(default_factory=dict)
    prepared: str = ""


@action("asking for a short rest", player_may_undo=True)
def ask_for_rest(change: Change, pc_id: UUID) -> None:
    today = _today(change, pc_id)
    if why := today.why_not or (today.rest and "You have asked already."):
        raise Refusal(why, rule="S1")
    row = _begin(change, today, State.ASKED)
    _tell(change, "rest_asked", row)


@gm_action("calling a short rest")
def call_rest(change: Change, *, pc_ids: Collection[UUID], npc_ids: Collection[UUID] = ()) -> None:
    companions = access.own_companions(change.viewer, npc_ids) if npc_ids else []
    party = queries.today(
        change.viewer, [access.pc(change.viewer, each) for each in dict.fromkeys(pc_ids)], companions
    )
    if not party:
        raise Refusal("Choose who rests.", field="pc_ids")
    for today in party:
        if today.why_not:
            raise Refusal(today.why_not, rule="S1", field="pc_ids")
        _tell(change, "rest_called", _begin(change, today, State.RESTING))


@action("joining a short rest", player_may_undo=True)
def join_rest(change: Change, npc_id: UUID) -> None:
    """A companion shares the hour that its master has been given."""
    companion = access.own_companion(change.viewer, npc_id)
    master, today = queries.today(change.viewer, [companion.pc], [companion])
    if why := today.why_not:
        raise Refusal(why, rule="S1")
    if master.rest is None or master.state not in (State.RESTING, State.RESTED):
        raise Refusal(f"{master.name} is not resting now.", rule="S1")
    change.refer_to(master.rest)
    row = _begin(change, today, State.RESTING)
    row.call = master.rest.call
    _tell(change, "rest_called", row)


@action("finishing a short rest", player_may_undo=True)
def finish_rest(
    change: Change, pc_id: UUID, *, condition: Condition, numbers: pcs.Numbers | None = None
) -> None:
    today = _today(change, pc_id)
    pcs.remember(change, today.pc, numbers)
    _finish(change, today, condition)


@action("finishing a companion’s short rest")
def finish_companions_rest(
    change: Change, npc_id: UUID, *, condition: Condition, numbers: pcs.Numbers | None = None
) -> None:
    companion = access.companion(change.viewer, npc_id)
    scores = dict(
        checked_number(*each) for each in (numbers or {}).items() if each[0] in rest.CASTING_ABILITIES
    )
    revise(change, companion, {"numbers": scores | companion.numbers}, None)
    _finish(change, queries.of_companion(change.viewer, companion), condition)


def _finish(change: Change, today: Today, condition: Condition) -> None:
    who, row = today.who, today.rest
    if row is None or row.state != State.RESTING:
        raise Refusal(today.why_not or f"{today.name} is not resting now.", rule="S1")
    rest.require_within(rest.spell_budget(who.sheet, condition.casts_with), condition.slots)
    revise(change, who, {name: getattr(condition, name) for name in ("max_hp", "bab", "casts_with")}, None)
    change.edit(row)
    figures = {name: getattr(condition, name) for name in ("max_hp", "current_hp", "bab")}
    row.state = State.RESTED.value
    row.temporary_hp = rest.temporary_hp(**figures)
    row.prepared = condition.prepared
    row.slots = [[level, count] for level, count in sorted(condition.slots.items()) if count]
    _tell(change, "rested", row, slots=row.slots, text=row.prepared, temporary_hp=row.temporary_hp, **figures)


@action("dropping a request to rest")
def drop_rest(change: Change, pc_id: UUID) -> None:
    row = _today(change, pc_id).rest
    if row is None or row.state != State.ASKED:
        raise Refusal("That request has already been answered.")
    change.remove(row)
    _tell(change, "rest_ended", row, how="declined" if change.viewer.is_gm else "withdrawn")


@gm_action("interrupting a short rest")
def interrupt_rest(change: Change, *, call: int) -> None:
    """Nobody in it gains anything, even if their player has filled it in already."""
    rows = (each.rest for each in queries.resting(change.viewer))
    resting = [row for row in rows if row and row.call == call and row.state in (State.RESTING, State.RESTED)]
    if not resting:
        raise Refusal("That rest is over.", rule="S1")
    for row in resting:
        change.remove(row)
        _tell(change, "rest_ended", row, how="interrupted")


@gm_action("a long rest")
def take_long_rest(change: Change) -> None:
    access.require_part(change.viewer, Part.RESTS)
    for pc, row in queries.uncleared(change.viewer):
        clear(change, pc, row)


@gm_action("allowing another short rest")
def allow_rest(change: Change, pc_id: UUID, *, reason: str) -> None:
    pc, row, _ = _today(change, pc_id)
    if row is None or row.state not in (State.RESTED, State.OVER):
        raise Refusal(f"{pc.name} still has today’s short rest.")
    change.edit(row).waived = True
    _tell(change, "limit_waived", row, what="short rest", text=reason)


def clear(change: Change, pc: PC, row: ShortRest) -> None:
    if row.state == State.RESTED:
        change.edit(row).state = State.OVER.value
        _tell(change, "rest_over", row, temporary_hp=row.temporary_hp)
    else:
        change.remove(row)
        _tell(change, "rest_ended", row, how="left unfinished")


def _today(change: Change, pc_id: UUID) -> Today:
    return queries.of_pc(change.viewer, access.own_pc(change.viewer, pc_id))


def _begin(change: Change, today: Today, state: State) -> ShortRest:
    day, companion = change.campaign.days.elapsed, today.companion
    if companion and not companion.is_serving:
        raise Refusal(f"{today.name} is not with {today.pc.name} now.", rule="S1")
    who = {"pc_id": today.pc.id, "npc_id": companion and companion.npc_id}
    for waived in ShortRest.objects.filter(**who, day=day, waived=True):
        change.rely_on(waived)
    row = change.edit(today.rest or ShortRest(**who, day=day))
    row.state, row.call = state.value, change.revision
    return row


def _tell(change: Change, kind: str, row: ShortRest, **data: Any) -> None:
    line = change.tell(kind, Topic.RESTS, Audience.COMPANION if row.npc_id else Audience.PC, **data)
    line.pc_id, line.npc_id = row.pc_id, row.npc_id
