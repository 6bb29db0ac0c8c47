from collections.abc import Iterable
from uuid import UUID

from campaign import access
from campaign.journal import Change, action
from campaign.models import Audience, Award, CopiedXP, Part, Relationship, Topic
from campaign.prepared import Prepared
from campaign.queries.xp import earnings
from rules import rank_ups
from rules.house import XPMode

_RANKS_PAID = Prepared(Award.objects.values_list("rank", flat=True))


@action("marking XP as copied", player_may_undo=True)
def mark_copied(change: Change, pc_id: UUID, *, total: int) -> None:
    """The character sheet now holds `total`, as it was on screen. XP may have arrived since."""
    access.require_part(change.viewer, Part.BONDS)
    pc = access.own_pc(change.viewer, pc_id)
    earned = earnings([pc])[pc.id]
    if written := total - (earned.total - earned.uncopied):
        change.add(CopiedXP(pc=pc, xp=written))
        change.tell("xp_copied", Topic.LEVELS, Audience.PC, pc, xp=written)


def pay(change: Change, pair: Relationship, ranks: Iterable[int]) -> None:
    """Each rank pays once per pair, unless a correction has taken its XP back (R15)."""
    house = change.campaign.house
    paid = _RANKS_PAID.where(earner=pair.pc_id, npc=pair.npc_id)
    # A fate that is still secret must not show in who is paid.
    others = [pc for pc in change.viewer.party if not pc.known_fate(to_gm=False) and pc != pair.pc]
    sharers = [pair.pc, *others] if house.xp_mode is XPMode.SPLIT else [pair.pc]
    for rank in ranks:
        amount = rank_ups.xp_each(rank, house, len(sharers))
        if not amount or rank in paid or rank <= pair.starting_rank:
            continue
        for pc in sharers:
            change.add(
                Award(pc=pc, earner=pair.pc, npc=pair.npc, rank=rank, xp=amount, revision=change.revision)
            )
            change.tell("xp", Topic.LEVELS, Audience.PC, pair if pc == pair.pc else pc, xp=amount)


def take_back(change: Change, pair: Relationship) -> None:
    """What was paid for ranks above the one that the pair now holds."""
    awards = list(Award.objects.filter(earner=pair.pc_id, npc=pair.npc_id, rank__gt=pair.rank))
    for award in awards:
        change.remove(award)
    for pc in change.viewer.pcs.values():
        if total := sum(award.xp for award in awards if award.pc_id == pc.id):
            change.tell("xp_taken_back", Topic.LEVELS, Audience.PC, pair if pc == pair.pc else pc, xp=total)
