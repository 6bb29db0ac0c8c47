"""Starting positions, for a campaign that is under way or a replacement PC."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from campaign import access, limits
from campaign.actions import bonds
from campaign.journal import Basis, Change, gm_action
from campaign.journal.merge import require_untouched
from campaign.models import Audience, Part, Relationship, Topic
from rules.bonds import Affinity, Bond
from rules.refusals import Refusal


@dataclass(frozen=True)
class Position:
    """Where a pair stands. None keeps a value, or for a new rank starts it afresh."""

    pc_id: UUID
    npc_id: UUID
    rank: int | None = None
    points: int | None = None
    affinity: Affinity | None = None
    failures: int | None = None
    passed: int | None = None

    def applied_to(self, bond: Bond) -> Bond:
        bond = bond if self.rank is None else bond.at_rank(self.rank)
        return bond.but(
            points=self.points, affinity=self.affinity, failures=self.failures, passed=self.passed
        )


@gm_action("setting starting positions")
def set_positions(change: Change, *, positions: Sequence[Position], basis: Basis | None = None) -> None:
    pairs = pairs_of(change.viewer, positions)
    moves = [(pair, position.applied_to(pair.bond)) for pair, position in zip(pairs, positions, strict=True)]
    moves = [(pair, after) for pair, after in moves if after != pair.bond]
    require_untouched(change, [pair for pair, _ in moves], basis)
    bonds.require_steps(change, moves)
    for pair, after in moves:
        _place(change, pair, after)


def pairs_of(viewer: access.Viewer, positions: Sequence[Position]) -> list[Relationship]:
    access.require_part(viewer, Part.BONDS)
    if len(positions) > limits.PAIRS_AT_ONCE:
        raise Refusal(f"Set at most {limits.PAIRS_AT_ONCE:,} positions at once.")
    npcs = {npc.id: npc for npc in access.these_npcs(viewer, {each.npc_id for each in positions})}
    return access.relationships(viewer, ((access.pc(viewer, p.pc_id), npcs[p.npc_id]) for p in positions))


def _place(change: Change, pair: Relationship, after: Bond) -> None:
    before = pair.bond
    change.edit(pair).become(after)
    if after.rank != before.rank:
        pair.starting_rank = after.rank
    if after.rank and not pair.has_met:
        pair.met = True
        change.tell("terms", Topic.CHARACTERS, Audience.GM, pair, met=True)
    if changes := bonds.differences(before, after):
        change.tell("placed", Topic.CORRECTIONS, Audience.PC, pair, changes=changes)
    if after.affinity != before.affinity:
        bonds.tell_affinity(change, pair)
