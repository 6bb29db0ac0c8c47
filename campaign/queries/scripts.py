"""What the GM wrote for an NPC's ranks. None of it is for a player until a query elsewhere reveals it."""

from collections.abc import Collection, Iterable
from uuid import UUID

from campaign.models import NPC, Campaign, RankScript, Relationship
from campaign.prepared import Prepared
from rules import rank_ups
from rules.bonds import RANKS

_SCRIPTS = Prepared(RankScript.objects.all())
_WRITTEN = Prepared(RankScript.objects.exclude(reveal="", scene="").values_list("npc_id", "rank"))


def written(wanted: Iterable[tuple[UUID, int]]) -> dict[tuple[UUID, int], RankScript]:
    """The script for each NPC and rank, or a blank one."""
    wanted = set(wanted)
    rows = _SCRIPTS.where(npc__in={npc for npc, _ in wanted}, rank__in={rank for _, rank in wanted})
    stored = {(row.npc_id, row.rank): row for row in rows}
    return {(npc, rank): stored.get((npc, rank)) or RankScript(npc_id=npc, rank=rank) for npc, rank in wanted}


def with_text(npc_ids: Collection[UUID]) -> set[tuple[UUID, int]]:
    """The ranks that have something written for them."""
    return set(_WRITTEN.where(npc__in=npc_ids))


def one(npc_id: UUID, rank: int) -> RankScript:
    return written([(npc_id, rank)])[npc_id, rank]


def all_ten(npc: NPC) -> list[RankScript]:
    stored = {row.rank: row for row in _SCRIPTS.where(npc=npc.id)}
    return [stored.get(rank) or RankScript(npc_id=npc.id, rank=rank) for rank in RANKS]


def playable(campaign: Campaign, row: RankScript) -> rank_ups.Script:
    return rank_ups.script_for(row.rank, campaign.house, row.written_steps, starts_over=row.starts_over)


def next_for(pair: Relationship) -> rank_ups.Script:
    return playable(pair.campaign, one(pair.npc_id, pair.bond.target))
