from collections.abc import Collection, Mapping
from uuid import UUID

from campaign import access, limits
from campaign.actions import interactions, requests, rolls
from campaign.journal import Change, action, gm_action
from campaign.models import Audience, Line, Part, Relationship, RequestKind, Status, Topic
from rules.refusals import Refusal


@action("claiming a deed")
def claim_deed(change: Change, pc_id: UUID, npc_id: UUID, *, text: str) -> None:
    pair = access.pair(change.viewer, pc_id, npc_id)
    requests.require_unfrozen(change, pair)
    request = requests.open_request(change, pair, RequestKind.DEED, text=text)
    requests.tell(change, "request_sent", request, pair, text=text)


@gm_action("answering a deed")
def answer_deed(
    change: Change, request_id: UUID, *, version: int, points: int, reply: str = "", interaction: bool = False
) -> None:
    request, pair = requests.to_answer(change, request_id, version, RequestKind.DEED)
    requests.move(change, request, Status.ANSWERED)
    rolls.add_reply(change, _award(change, pair, points, request.text), reply)
    if interaction:
        interactions.follow_bond(change, [pair], counts=True)


@gm_action("recording a deed")
def record_deed(
    change: Change,
    *,
    pc_ids: Collection[UUID],
    points: Mapping[UUID, int],
    text: str = "",
    interaction: bool = False,
) -> None:
    """One deed by several PCs, which may please one NPC and offend another (R5)."""
    access.require_part(change.viewer, Part.BONDS)
    if not pc_ids:
        raise Refusal("Choose who did it.", field="pc_ids")
    if not points:
        raise Refusal("Give points for at least one NPC.", field="points")
    if len(pc_ids) * len(points) > limits.PAIRS_AT_ONCE:
        raise Refusal(f"One deed can touch at most {limits.PAIRS_AT_ONCE:,} bonds.", field="points")
    doers = [access.pc(change.viewer, pc_id) for pc_id in dict.fromkeys(pc_ids)]
    npcs = access.these_npcs(change.viewer, points)
    pairs = access.relationships(change.viewer, ((pc, npc) for pc in doers for npc in npcs))
    for pair in pairs:
        requests.require_unfrozen(change, pair)
        _award(change, pair, points[pair.npc_id], text)
    if interaction:
        interactions.follow_bond(change, [pair for pair in pairs if points[pair.npc_id] > 0], counts=True)


def _award(change: Change, pair: Relationship, points: int, text: str) -> Line:
    before = pair.bond
    change.edit(pair).become(before.gaining(points))
    applied = pair.bond.points - before.points
    return change.tell("deed", Topic.DEEDS, Audience.PC, pair, text=text, gained=applied, asked=points)
