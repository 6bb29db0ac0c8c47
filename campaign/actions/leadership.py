"""The Leadership feat and its modifiers (P4)."""

from collections.abc import Mapping
from uuid import UUID

from campaign import access
from campaign.actions import companions
from campaign.journal import Basis, Change, gm_action, revise
from campaign.queries import leadership as queries
from campaign.queries.leadership import Retinue
from rules import leadership
from rules.leadership import Leader
from rules.refusals import Refusal


@gm_action("granting Leadership")
def grant_leadership(change: Change, pc_id: UUID, *, alignment: str = "", waiver: str = "") -> None:
    retinue = _retinue(change, pc_id)
    pc = retinue.pc
    if retinue.leads:
        raise Refusal(f"{pc.name} has Leadership already.")
    feat = change.edit(retinue.feat)
    feat.held, feat.alignment = True, alignment or feat.alignment
    companions.tell_master(change, "leadership_gained", pc, **_scores(retinue.leader))
    if pc.level < leadership.LEAST_LEVEL:
        why = f"Leadership takes level {leadership.LEAST_LEVEL}, and {pc.name} is level {pc.level}."
        companions.waive(change, pc, why, waiver)


@gm_action("setting Leadership modifiers")
def set_modifiers(
    change: Change,
    pc_id: UUID,
    *,
    ticks: Mapping[str, bool],
    cohort_deaths: int,
    alignment: str,
    basis: Basis | None = None,
) -> None:
    """`ticks` holds the GM's own word. A factor that it leaves out is as Troth knows it."""
    retinue = _led(change, pc_id)
    if not ticks.keys() <= set(leadership.TICKS):
        raise Refusal("There is no such modifier.", rule="P4")
    before = retinue.leader
    values = {"ticks": dict(ticks), "cohort_deaths": cohort_deaths, "alignment": alignment}
    revise(change, retinue.feat, values, basis)
    _tell(change, retinue, before)


@gm_action("taking Leadership away")
def revoke_leadership(change: Change, pc_id: UUID) -> None:
    """The cohort and followers stay, flagged, until the GM parts with them."""
    retinue = _led(change, pc_id)
    change.edit(retinue.feat).held = False
    companions.tell_master(change, "leadership_lost", retinue.pc)


def earn(change: Change, retinue: Retinue, factor: str) -> None:
    """Take up a modifier that a death or a revival has offered."""
    if not retinue.leads:
        return
    before, feat = retinue.leader, change.edit(retinue.feat)
    if factor == leadership.COHORT_DEATHS:
        feat.cohort_deaths += 1
    else:
        feat.ticks = feat.ticks | {factor: True}
    _tell(change, retinue, before)


def _retinue(change: Change, pc_id: UUID) -> Retinue:
    return queries.retinue(change.viewer, access.master(change.viewer, pc_id))


def _led(change: Change, pc_id: UUID) -> Retinue:
    retinue = _retinue(change, pc_id)
    if retinue.why_no_feat:
        raise Refusal(retinue.why_no_feat, rule="P4")
    return retinue


def _tell(change: Change, retinue: Retinue, before: Leader) -> None:
    after = retinue.leader
    moved = [
        [factor.label, factor.amount * by]
        for key, factor in leadership.FACTORS.items()
        if (by := after.factors.get(key, 0) - before.factors.get(key, 0))
    ]
    companions.tell_master(change, "leadership_moved", retinue.pc, moved=moved, **_scores(after))


def _scores(leader: Leader) -> dict[str, int]:
    return {"cohort": leader.cohort_score.total, "followers": leader.follower_score.total}
