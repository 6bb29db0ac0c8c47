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
    _begin(change, today, State.ASKED)
    _tell(change, "rest_asked", today.pc)


@gm_action("calling a short rest")
def call_rest(change: Change, *, pc_ids: Collection[UUID]) -> None:
    party = queries.today(change.viewer, [access.pc(change.viewer, pc_id) for pc_id in dict.fromkeys(pc_ids)])
    if not party:
        raise Refusal("Choose who rests.", field="pc_ids")
    for today in party:
        if today.why_not:
            raise Refusal(today.why_not, rule="S1", field="pc_ids")
        _begin(change, today, State.RESTING)
        _tell(change, "rest_called", today.pc)


@action("finishing a short rest", player_may_undo=True)
def finish_rest(
    change: Change, pc_id: UUID, *, condition: Condition, numbers: pcs.Numbers | None = None
) -> None:
    pc, row = today = _today(change, pc_id)
    if row is None or row.state != State.RESTING:
        raise Refusal(today.why_not or f"{pc.name} is not resting now.", rule="S1")
    pcs.remember(change, pc, numbers)
    rest.require_within(rest.spell_budget(pc.sheet, condition.casts_with), condition.slots)
    revise(change, pc, {name: getattr(condition, name) for name in ("max_hp", "bab", "casts_with")}, None)
    change.edit(row)
    figures = {name: getattr(condition, name) for name in ("max_hp", "current_hp", "bab")}
    row.state, row.temporary_hp, row.prepared = (
        State.RESTED.value,
        rest.temporary_hp(**figures),
        condition.prepared,
    )
    row.slots = [[level, count] for level, count in sorted(condition.slots.items()) if count]
    _tell(change, "rested", pc, slots=row.slots, text=row.prepared, temporary_hp=row.temporary_hp, **figures)


@action("dropping a request to rest")
def drop_rest(change: Change, pc_id: UUID) -> None:
    pc, row = _today(change, pc_id)
    if row is None or row.state != State.ASKED:
        raise Refusal("That request has already been answered.")
    change.remove(row)
    _tell(change, "rest_ended", pc, how="declined" if change.viewer.is_gm else "withdrawn")


@gm_action("interrupting a short rest")
def interrupt_rest(change: Change, *, call: int) -> None:
    """Nobody in it gains anything, even if their player has filled it in already."""
    party = queries.today(change.viewer, change.viewer.party)
    resting = [
        (pc, row)
        for pc, row in party
        if row and row.call == call and row.state in (State.RESTING, State.RESTED)
    ]
    if not resting:
        raise Refusal("That rest is over.", rule="S1")
    for pc, row in resting:
        change.remove(row)
        _tell(change, "rest_ended", pc, how="interrupted")


@gm_action("a long rest")
def take_long_rest(change: Change) -> None:
    access.require_part(change.viewer, Part.RESTS)
    for pc, row in queries.uncleared(change.viewer):
        clear(change, pc, row)


@gm_action("allowing another short rest")
def allow_rest(change: Change, pc_id: UUID, *, reason: str) -> None:
    pc, row = _today(change, pc_id)
    if row is None or row.state not in (State.RESTED, State.OVER):
        raise Refusal(f"{pc.name} still has today’s short rest.")
    change.edit(row).waived = True
    _tell(change, "limit_waived", pc, what="short rest", text=reason)


def clear(change: Change, pc: PC, row: ShortRest) -> None:
    if row.state == State.RESTED:
        change.edit(row).state = State.OVER.value
        _tell(change, "rest_over", pc, temporary_hp=row.temporary_hp)
    else:
        change.remove(row)
        _tell(change, "rest_ended", pc, how="left unfinished")


def _today(change: Change, pc_id: UUID) -> Today:
    return queries.of_pc(change.viewer, access.own_pc(change.viewer, pc_id))


def _begin(change: Change, today: Today, state: State) -> None:
    day = change.campaign.days.elapsed
    for waived in ShortRest.objects.filter(pc=today.pc.id, day=day, waived=True):
        change.rely_on(waived)
    row = change.edit(today.rest or ShortRest(pc=today.pc, day=day))
    row.state, row.call = state.value, change.revision


def _tell(change: Change, kind: str, pc: PC, **data: Any) -> None:
    change.tell(kind, Topic.RESTS, Audience.PC, pc, **data)
