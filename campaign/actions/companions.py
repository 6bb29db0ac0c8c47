"""Gaining a companion, and keeping its page (P1, P5, P9)."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from campaign import access, limits
from campaign.actions import contacts, npcs, portraits
from campaign.journal import Basis, Change, action, gm_action, revise
from campaign.models import NPC, PC, Audience, Companion, Lesson, Line, Proposal, ShortRest, Topic, Track
from campaign.queries import recruiting
from campaign.queries.recruiting import Recruit, Terms
from rules.companions import NATURES, Kind, place
from rules.leadership import FOLLOWER_TRUST
from rules.refusals import Refusal
from rules.sheets import checked_number
from rules.skills import ability_named

State = Companion.State
OPEN_TO_PLAYERS = ("biography", "gender", "race", "profession", "base")


@gm_action("adding a companion")
def add_companion(
    change: Change,
    pc_id: UUID,
    *,
    recruit: Recruit,
    portrait: portraits.Picture | None = None,
    waiver: str = "",
) -> None:
    """Also promotes one: only the role changes, so bonds, trust and history stay."""
    pc, nature = access.master(change.viewer, pc_id), NATURES[recruit.kind]
    terms = recruiting.terms(change.viewer, pc, recruit)
    if recruit.kind is Kind.COHORT and not terms.level:
        raise Refusal("Give the cohort’s level.", rule="P5", field="level")
    if nature.expires and not recruit.days:
        raise Refusal("Say how many days it lasts. Less than a day counts as 1.", rule="P1", field="days")
    npc = change.edit(terms.npc or _newcomer(change, recruit))
    portraits.hang(change, npc, portrait)
    was = terms.role.nature.name if terms.role and terms.role.holds_its_place else ""
    companion = _enlist(change, pc, npc, recruit, terms)
    tell(
        change,
        "companion_joined",
        companion,
        role=nature.name,
        was=was,
        days=nature.has_a_term and recruit.days,
    )
    waive(change, companion, terms.why_not, waiver)
    _fill_vacancies(change, companion, terms)
    [tie] = access.ties(change.viewer, [(pc, npc)])
    if recruit.kind is Kind.FOLLOWER:
        contacts.enlist(change, [tie], FOLLOWER_TRUST)
    # Whatever is set for the party later, a master knows their own companion.
    change.edit(tie.pair).met = True


@action("editing a companion", player_may_undo=True)
def edit_companion(
    change: Change,
    /,
    npc_id: UUID,
    *,
    basis: Basis | None = None,
    name: str = "",
    portrait: portraits.Picture | None = None,
    remove_portrait: bool = False,
    more_numbers: Mapping[str, int] | None = None,
    **values: Any,
) -> None:
    """A player writes who it is. Its numbers are the GM's, who is held to no limit here."""
    companion = access.own_companion(change.viewer, npc_id)
    npc, title = companion.npc, companion.title
    if more_numbers:
        values["numbers"] = {**companion.numbers, **more_numbers}
    if not change.viewer.is_gm:
        values = {field: values[field] for field in OPEN_TO_PLAYERS if field in values}
    before = revise(change, companion, _checked(values), basis)
    changes = [_moved(companion, field, old) for field, old in before.items()]
    if change.viewer.is_gm or companion.nature.own:
        changes += [
            ["name", old, name] for old in revise(change, npc, {"name": name} if name else {}, basis).values()
        ]
        if portraits.hang(change, npc, portrait, remove=remove_portrait):
            changes.append(["portrait", "", ""])
        if npc.title == title != companion.title:
            change.edit(npc).title = companion.title
    if "level" in before:
        share_level(change, companion)
    if changes:
        tell(change, "companion_edited", companion, changes=changes)


def expire(change: Change, pc: PC, companion: Companion) -> None:
    leave(change, companion, State.EXPIRED)
    tell(change, "companion_expired", companion, role=companion.nature.name)


def leave(change: Change, companion: Companion, state: State) -> None:
    change.edit(companion)
    companion.state, companion.expires_on, companion.replaced = state.value, None, False
    companion.left_on, companion.left_at = change.campaign.days.elapsed, companion.pc.level
    companion.cause, companion.manner, companion.wronged = "", "", False
    companion.unwilling = False


def close_business(change: Change, npc_ids: list[UUID]) -> None:
    """A proposal, a lesson or an unfinished rest does not outlast the role that it was for."""
    rests = ShortRest.objects.filter(state=ShortRest.State.RESTING)
    for rows in (Proposal.objects.all(), Lesson.objects.all(), rests):
        for row in rows.filter(npc__in=npc_ids):
            change.remove(row)


def share_level(change: Change, companion: Companion) -> None:
    """A contact's gear goes by the NPC's level."""
    if companion.level and companion.level != companion.npc.level:
        change.edit(companion.npc).level = companion.level


def waive(change: Change, about: Companion | PC, why_not: str, waiver: str) -> None:
    if why_not and not waiver:
        raise Refusal(f"{why_not} To allow it anyway, give a reason.", field="waiver")
    if why_not:
        change.tell("rule_waived", Topic.COMPANIONS, Audience.PC, about, rule=why_not, text=waiver)


def tell(change: Change, kind: str, companion: Companion, /, **data: Any) -> Line:
    """For whoever plays the companion too."""
    return change.tell(kind, Topic.COMPANIONS, Audience.COMPANION, companion, **data)


def tell_master(change: Change, kind: str, about: Companion | PC, /, **data: Any) -> Line:
    return change.tell(kind, Topic.COMPANIONS, Audience.PC, about, **data)


def _newcomer(change: Change, recruit: Recruit) -> NPC:
    if not recruit.name:
        raise Refusal("Give a name, or choose someone who is known.", field="name")
    npcs.require_room(change, 1, "name")
    track, aside = Track.OPEN if NATURES[recruit.kind].person else Track.NONE, _is_aside(recruit.kind)
    return NPC(name=recruit.name, met=not aside, background=aside, track=track.value)


def _is_aside(kind: Kind) -> bool:
    """Followers and those under a passing spell are their master's business, and not the whole party's."""
    return kind is Kind.FOLLOWER or NATURES[kind].expires


def _enlist(change: Change, pc: PC, npc: NPC, recruit: Recruit, terms: Terms) -> Companion:
    companion, nature = change.edit(terms.role or Companion(pc=pc)), NATURES[recruit.kind]
    if terms.role:
        close_business(change, [npc.id])
    if companion.pc != pc:
        # What the last master wrote, and whom they shared it with, is not the next one's.
        if companion.biography:
            kept = f"{npc.notes}\n\nFrom their time with {companion.pc.name}: {companion.biography}"
            npc.notes, companion.biography = kept.strip(), ""
        Companion.objects.filter(id=companion.id).update(handler=None)
    companion.pc, companion.npc, companion.kind = pc, npc, recruit.kind.value
    leave(change, companion, State.SERVING)
    given = _checked({field: value for field, value in recruit.details.items() if value})
    for field, value in (given | {"numbers": companion.numbers | given.get("numbers", {})}).items():
        setattr(companion, field, value)
    companion.control, companion.level, companion.settled_at = nature.control, terms.level, pc.level
    companion.alignment = companion.alignment or terms.imported_alignment
    companion.levels_behind = pc.level - terms.counting_level
    if recruit.days and nature.has_a_term:
        companion.expires_on = change.campaign.days.elapsed + recruit.days
    if not terms.npc:
        npc.title = companion.title
    if npc.background and not _is_aside(recruit.kind):
        npc.background, npc.met = False, True
    share_level(change, companion)
    return companion


def _fill_vacancies(change: Change, companion: Companion, terms: Terms) -> None:
    for former in terms.retinue.companions:
        replaceable = former.kind == Kind.COHORT or recruiting.vacancy(former)
        alike = place(former.kind) == place(companion.kind) and former != companion
        if replaceable and alike and not former.holds_its_place:
            change.edit(former).replaced = True
    if terms.vacancy:
        replacement = terms.vacancy.replacement
        companion.unbonded_at = companion.pc.level
        cost = replacement.cost(companion.effective_level)
        tell_master(change, "replacement", companion, hours=replacement.ritual_hours, gp=cost)


def _checked(values: Mapping[str, Any]) -> dict[str, Any]:
    values = dict(values)
    if "numbers" in values:
        values["numbers"] = dict(checked_number(*each) for each in values["numbers"].items())
    if "increases" in values:
        values["increases"] = [ability_named(each, field="increases") for each in values["increases"]]
    for field, value in values.items():
        if isinstance(value, list | dict) and len(value) > limits.CHOICES:
            raise Refusal(f"A companion has at most {limits.CHOICES} of these.", field=field)
    return values


def _moved(companion: Companion, field: str, old: Any) -> list[Any]:
    """A change as the journal words it. Long texts and lists are only named."""
    new = getattr(companion, field)
    brief = field not in ("biography", "expires_on", "levels_behind") and not isinstance(new, list | dict)
    return [field, old, new] if brief else [field, "", ""]
