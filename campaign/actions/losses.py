"""A companion's death, loss and return (P8)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from campaign import access
from campaign.actions import companions, contacts, fates, followers, leadership
from campaign.journal import Change, gm_action
from campaign.models import PC, Companion, Fate
from campaign.queries import leadership as leadership_queries
from campaign.queries import losses as queries
from rules import losses
from rules.companions import Kind, place
from rules.dice import Die
from rules.leadership import COHORT_DEATHS, FOLLOWER_DEATHS, GENEROUS
from rules.losses import Manner, Remains
from rules.refusals import Refusal

State = Companion.State
WAYS = (State.DEAD, State.LOST, State.DISMISSED, State.RELEASED)
_PENALTIES = {Kind.COHORT.value: COHORT_DEATHS, Kind.FOLLOWER.value: FOLLOWER_DEATHS}


@dataclass(frozen=True)
class Loss:
    how: State
    cause: str = ""
    manner: Manner = Manner.ORDINARY
    # The master caused the death, or was cruel. For a cohort or follower this takes the Leadership penalty.
    blamed: bool = False
    # For a follower who is sent away.
    ends_contact: bool = False


@dataclass(frozen=True)
class Casting:
    spell: str
    remains: Remains = Remains.WHOLE
    caster_level: int | None = None
    constitution: int | None = None
    # For reincarnation: the GM's own list to roll on, and a real die.
    forms: Sequence[str] = ()
    die: int | None = None
    generous: bool = False
    waiver: str = ""


@gm_action("recording a companion’s loss")
def record_loss(change: Change, npc_id: UUID, *, loss: Loss) -> None:
    _lose(change, [access.companion(change.viewer, npc_id)], loss)


@gm_action("recording the loss of followers")
def lose_followers(change: Change, pc_id: UUID, *, npc_ids: Collection[UUID], loss: Loss) -> None:
    _lose(change, followers.of_leader(change, pc_id, npc_ids), loss)


@gm_action("reviving a companion")
def revive(change: Change, npc_id: UUID, *, casting: Casting) -> None:
    companion = change.edit(_in_state(change, npc_id, State.DEAD))
    spell = losses.SPELLS[casting.spell]
    body = queries.corpse(companion, casting.remains, casting.constitution)
    toll = spell.toll(companion.level)
    companion.negative_levels += toll.negative_levels
    companion.constitution_drain += toll.constitution_drain
    if casting.constitution:
        companion.numbers = companion.numbers | {"Constitution": casting.constitution}
    companions.tell(change, "revived", companion, spell=spell.name, gp=spell.gp, **toll._asdict())
    companions.waive(
        change, companion, losses.why_no_revival(spell, body, casting.caster_level), casting.waiver
    )
    if casting.spell == losses.REINCARNATE:
        _reincarnate(change, companion, casting)
    _rejoin(change, companion)
    if casting.generous and companion.kind in _PENALTIES:
        _earn(change, companion, GENEROUS)


@gm_action("recording a refusal to return")
def refuse_to_return(change: Change, npc_id: UUID) -> None:
    companion = _in_state(change, npc_id, State.DEAD)
    change.edit(companion).unwilling = True
    companions.tell(change, "would_not_return", companion)


@gm_action("bringing a companion back")
def bring_back(change: Change, npc_id: UUID) -> None:
    """One who was lost is found, or an eidolon returns early."""
    companion = change.edit(_in_state(change, npc_id, State.LOST, State.BANISHED))
    companions.tell(change, "companion_back", companion, banished=companion.state == State.BANISHED)
    _rejoin(change, companion)


def resummon(change: Change, pc: PC, eidolon: Companion) -> None:
    change.edit(eidolon).state = State.SERVING.value
    companions.tell(change, "companion_back", eidolon, banished=True)


def end_wait(change: Change, pc: PC, former: Companion) -> None:
    companions.tell_master(change, "wait_over", former, role=former.nature.name)


def _lose(change: Change, lost: list[Companion], loss: Loss) -> None:
    if loss.how not in WAYS:
        raise Refusal("Choose what happened.", rule="P8", field="how")
    dead = loss.how == State.DEAD
    companions.close_business(change, [each.npc_id for each in lost])
    for each in lost:
        # One who went missing can turn out to be dead.
        if not (each.holds_its_place or (dead and each.state == State.LOST)):
            raise Refusal(f"{each.npc.name} is no longer with {each.pc.name}.")
        state = State.BANISHED if dead and each.kind == Kind.EIDOLON else loss.how
        if each.holds_its_place:
            companions.leave(change, each, state)
        change.edit(each).state, each.cause = state.value, loss.cause
        each.manner, each.wronged = (loss.manner.value, loss.blamed) if dead else ("", False)
        companions.tell(
            change, "companion_left", each, how=state.value, role=each.nature.name, text=loss.cause
        )
        if state in (State.DEAD, State.LOST):
            fate = Fate.DEAD if dead else Fate.DEPARTED
            fates.befall(change, each.npc, fate.value, announced=True, quietly=each.npc.background)
    if loss.ends_contact and loss.how in (State.DISMISSED, State.RELEASED):
        contacts.let_go(change, access.ties(change.viewer, [(each.pc, each.npc) for each in lost]))
    if dead and loss.blamed and lost[0].kind in _PENALTIES:
        _earn(change, lost[0], _PENALTIES[lost[0].kind])


def _reincarnate(change: Change, companion: Companion, casting: Casting) -> None:
    sides = losses.reincarnation_die(companion.nature, casting.forms)
    die = Die(casting.die or change.roll(sides), typed=bool(casting.die), sides=sides)
    form, npc, title = losses.reincarnated(die, casting.forms), companion.npc, companion.title
    companion.race = form.name
    if npc.title == title:
        change.edit(npc).title = companion.title
    details = {"form": form.name, "adjustments": form.adjustments}
    companions.tell(change, "reincarnated", companion, **details, die=die.face, sides=sides, typed=die.typed)


def _rejoin(change: Change, companion: Companion) -> None:
    """They are back either way, but not in a place that has been filled or under a spell that ended."""
    present = leadership_queries.retinue(change.viewer, companion.pc).present
    filled = companion.replaced and any(place(each.kind) == place(companion.kind) for each in present)
    if companion.npc.fate_announced:
        fates.befall(change, companion.npc, "", announced=False, quietly=companion.npc.background)
    if filled or companion.nature.expires:
        companion.state, companion.cause = State.RELEASED.value, ""
        companions.tell(change, "companion_free", companion, role=companion.nature.name)
    else:
        companions.leave(change, companion, State.SERVING)


def _earn(change: Change, companion: Companion, factor: str) -> None:
    stored = leadership_queries.retinue(change.viewer, companion.pc)
    # The scores that are told must count this death or revival, which is not stored yet.
    current = [companion if each == companion else each for each in stored.companions]
    leadership.earn(change, replace(stored, companions=current), factor)


def _in_state(change: Change, npc_id: UUID, *states: State) -> Companion:
    companion = access.companion(change.viewer, npc_id)
    if companion.state not in states:
        raise Refusal(f"{companion.npc.name} is not {states[0]}.", rule="P8")
    return companion
