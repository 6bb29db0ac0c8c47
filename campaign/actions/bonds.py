"""What is set on a pair rather than rolled for."""

from collections.abc import Collection, Iterable
from typing import Any
from uuid import UUID

from campaign import access
from campaign.actions import corrections, xp
from campaign.journal import Basis, Change, action, gm_action, revise
from campaign.journal.merge import require_untouched
from campaign.journal.rows import validate
from campaign.models import Audience, Relationship, Topic
from campaign.queries import scripts
from rules.bonds import Affinity, Bond
from rules.refusals import Refusal


@gm_action("changing a bond’s terms")
def set_terms(
    change: Change, /, pc_id: UUID, npc_id: UUID, *, basis: Basis | None = None, **values: Any
) -> None:
    """Affinity, whether it is hidden, and where this PC differs from the party in `met` and `available`."""
    pair = access.pair(change.viewer, pc_id, npc_id)
    changed = revise(change, pair, values, basis).keys()
    validate(pair, changed)
    if "affinity" in changed:
        tell_affinity(change, pair)
    if others := {name: getattr(pair, name) for name in changed - {"affinity"}}:
        change.tell("terms", Topic.CHARACTERS, Audience.GM, pair, **others)


@gm_action("a correction")
def correct_bond(
    change: Change,
    pc_id: UUID,
    npc_id: UUID,
    *,
    rank: int,
    reason: str,
    points: int | None = None,
    failures: int | None = None,
    passed: int | None = None,
    pay_xp: bool = False,
    basis: Basis | None = None,
) -> None:
    """A value that is left out stays, or on a new rank starts afresh."""
    pair = access.pair(change.viewer, pc_id, npc_id)
    before = pair.bond
    require_untouched(change, [pair], basis, rank=before.rank, points=before.points)
    after = before.at_rank(rank).but(points=points, failures=failures, passed=passed)
    require_steps(change, [(pair, after)], field="passed")
    if after == before:
        raise Refusal("Change at least one value.")
    change.edit(pair).become(after)
    corrections.tell(change, "corrected", pair, reason, changes=differences(before, after))
    if pay_xp and rank < before.rank:
        xp.take_back(change, pair)
    elif pay_xp:
        xp.pay(change, pair, range(before.rank + 1, rank + 1))


@action("labeling a bond")
def set_label(change: Change, pc_id: UUID, npc_id: UUID, *, text: str, agreed: bool = False) -> None:
    """A player's own label needs nobody's agreement. A GM's is a proposal, unless they vouch for it."""
    pair = access.pair(change.viewer, pc_id, npc_id)
    agreed = bool(text) and (agreed or pair.pc.player_id == change.viewer.member.id)
    declined = not text and not pair.label_agreed and not change.viewer.is_gm
    revise(change, pair, {"label": text, "label_agreed": agreed}, None)
    change.tell("labeled", Topic.STORY, Audience.PC, pair, label=text, agreed=agreed, declined=declined)


def require_steps(change: Change, moves: Iterable[tuple[Relationship, Bond]], field: str = "") -> None:
    moves = [(pair, after) for pair, after in moves if after.passed and after.passed != pair.passed]
    written = scripts.written((pair.npc_id, after.target) for pair, after in moves)
    for pair, after in moves:
        steps = len(scripts.playable(change.campaign, written[pair.npc_id, after.target]).steps)
        if after.passed >= steps:
            message = f"Rank {after.target} of {pair.npc.name} has no step {after.passed + 1}."
            raise Refusal(f"{message} Write its steps first.", rule="R13", field=field)


def tell_affinity(change: Change, pair: Relationship) -> None:
    change.tell("affinity", Topic.CHARACTERS, Audience.AFFINITY, pair, affinity=Affinity(pair.affinity).label)


def differences(before: Bond, after: Bond) -> Collection[list[Any]]:
    """What a player may read of a change to a bond's numbers, which leaves affinity out."""
    names = {"rank": "rank", "points": "points", "failures": "failed tries", "passed": "steps passed"}
    changes = ([label, getattr(before, name), getattr(after, name)] for name, label in names.items())
    return [each for each in changes if each[1] != each[2]]
