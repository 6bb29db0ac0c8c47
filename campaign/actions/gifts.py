from dataclasses import dataclass
from uuid import UUID

from campaign import access
from campaign.actions import interactions, pcs, rank_ups, requests, rolls
from campaign.journal import Change, action, gm_action
from campaign.models import Relationship, Request, RequestKind, Status, Topic
from rules import gifts
from rules.checks import situational
from rules.gifts import Quality
from rules.skills import Check


@dataclass(frozen=True)
class Rating:
    quality: Quality
    repetition: int = 0
    modifier: int = 0
    reason: str = ""
    die: int | None = None
    reply: str = ""
    interaction: bool = False


@action("sending a gift")
def send_gift(
    change: Change,
    pc_id: UUID,
    npc_id: UUID,
    *,
    text: str,
    check: str,
    die: int | None = None,
    then_rank_up: bool = False,
    numbers: pcs.Numbers | None = None,
) -> None:
    pair = access.pair(change.viewer, pc_id, npc_id)
    request = _open(change, pair, text, check, then_rank_up)
    if die is not None:
        request.die = change.d20(die).face
    pcs.remember(change, pair.pc, numbers)
    # The player has the sheet in hand now. By the time the GM rates this, they may be days away.
    pair.pc.sheet.require(Check.named(check))
    requests.tell(change, "request_sent", request, pair, text=text, check=request.check_name, die=die)


@gm_action("rating a gift")
def rate_gift(
    change: Change, request_id: UUID, *, version: int, rating: Rating, numbers: pcs.Numbers | None = None
) -> None:
    request, pair = requests.to_answer(change, request_id, version, RequestKind.GIFT)
    pcs.remember(change, pair.pc, numbers)
    _roll(change, request, pair, rating)


@gm_action("rating a gift")
def give_gift(
    change: Change,
    pc_id: UUID,
    npc_id: UUID,
    *,
    check: str,
    rating: Rating,
    text: str = "",
    numbers: pcs.Numbers | None = None,
) -> None:
    """A gift said aloud at the table: opened and rated in one go."""
    pair = access.pair(change.viewer, pc_id, npc_id)
    request = _open(change, pair, text, check, then_rank_up=False)
    requests.require_turn(change, request, pair)
    pcs.remember(change, pair.pc, numbers)
    _roll(change, request, pair, rating)


def _open(change: Change, pair: Relationship, text: str, check: str, then_rank_up: bool) -> Request:
    return requests.claim_try(
        change,
        pair,
        RequestKind.GIFT,
        text=text,
        check_name=gifts.check_named(check).name,
        then_rank_up=then_rank_up,
    )


def _roll(change: Change, request: Request, pair: Relationship, rating: Rating) -> None:
    gift = gifts.rate(
        pair.bond,
        pair.pc.sheet,
        Check.named(request.check_name),
        rating.quality,
        change.campaign.house,
        repetition=rating.repetition,
        situational=situational(rating.modifier, rating.reason),
    )
    result = gifts.give(gift, change.d20(request.die if rating.die is None else rating.die))
    change.edit(pair).become(result.bond)
    requests.move(change, request, Status.ANSWERED)
    request.quality = int(gift.quality)
    secret = {
        "quality": gift.quality.label,
        "lowered_from": rating.quality.label if rating.repetition else "",
    }
    line = rolls.tell_roll(
        change, "gift", Topic.GIFTS, pair, result.roll, secret, text=request.text, gained=result.gained
    )
    rolls.add_reply(change, line, rating.reply)
    interactions.follow_bond(change, [pair], counts=rating.interaction)
    if request.then_rank_up:
        rank_ups.follow_gift(change, request, pair)
