"""What the end of one game session and the start of the next set off."""

from typing import NamedTuple

from campaign import access
from campaign.access import Viewer
from campaign.models import OPEN, PC, Request, RequestKind, Spend
from campaign.queries import scripts
from campaign.queries.honor_spending import purses
from rules import rank_ups


class Turnover(NamedTuple):
    bonuses: dict[PC, list[Request]]
    loans: list[tuple[PC, Spend]]


def turnover(viewer: Viewer) -> Turnover:
    return Turnover(_bonuses_at_stake(viewer), chargeable_loans(viewer))


def chargeable_loans(viewer: Viewer) -> list[tuple[PC, Spend]]:
    """What the next game session begins by charging. A fate that is still secret must not show in it."""
    if not viewer.campaign.uses_honor:
        return []
    pcs = [pc for pc in viewer.party if not pc.fate_announced and not pc.honor.renounced]
    # After an undone start, a loan can belong to the very session that is about to begin.
    number = viewer.campaign.session.number
    loans = ((each.pc, loan) for each in purses(viewer, pcs) for loan in each.loans)
    return [(pc, loan) for pc, loan in loans if (loan.session or 0) <= number]


def _bonuses_at_stake(viewer: Viewer) -> dict[PC, list[Request]]:
    """Each PC with a bought +5, and their open requests that could still use it."""
    access.require_gm(viewer)
    stakes: dict[PC, list[Request]] = {pc: [] for pc in viewer.party if pc.sheet.honor_skill}
    if not (stakes and viewer.campaign.uses_bonds):
        return stakes
    waiting = Request.objects.filter(pc__in=stakes, status__in=OPEN).select_related("npc")
    asked = list(waiting.order_by("sequence"))
    pairs = access.relationships(viewer, ((viewer.pcs[each.pc_id], each.npc) for each in asked))
    written = scripts.written((pair.npc_id, pair.bond.target) for pair in pairs)
    for request, pair in zip(asked, pairs, strict=True):
        checks = {request.check_name}
        if request.kind == RequestKind.RANK_UP or request.then_rank_up:
            script = scripts.playable(viewer.campaign, written[pair.npc_id, pair.bond.target])
            ahead = script.steps[rank_ups.next_step(pair.bond, script) :]
            checks |= {option.check.name for step in ahead for option in step.options}
        if pair.pc.sheet.honor_skill in checks:
            stakes[pair.pc].append(request)
    return stakes
