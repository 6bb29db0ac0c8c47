"""The life of a request between asking and answer, whatever it asks for."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from campaign import access
from campaign.actions import corrections, pcs
from campaign.journal import Change, action, gm_action
from campaign.models import IN_LINE, OPEN, Audience, Relationship, Request, RequestKind, Status, Topic
from campaign.prepared import Prepared
from campaign.queries import tries
from campaign.queries.tries import Tries
from rules import gifts
from rules.refusals import Refusal

TOPICS = {
    RequestKind.GIFT.value: Topic.GIFTS,
    RequestKind.RANK_UP.value: Topic.RANKS,
    RequestKind.DEED.value: Topic.DEEDS,
}
_REQUESTS = Prepared(Request.objects.all())


@action("editing a request")
def edit_request(
    change: Change,
    request_id: UUID,
    *,
    version: int,
    text: str,
    check: str = "",
    then_rank_up: bool = False,
    numbers: pcs.Numbers | None = None,
) -> None:
    request, pair = current(change, request_id, version)
    if not (change.viewer.is_gm or request.player_may_edit):
        raise Refusal("A die has been rolled for this, so only the GM can change it.", rule="K5")
    resent = request.status == Status.SENT_BACK
    move(change, request, Status.WAITING if resent else Status(request.status))
    request.text, request.note = text, ""
    if resent:
        require_unfrozen(change, pair)
        request.sequence = change.revision
    if request.kind == RequestKind.GIFT:
        request.check_name, request.then_rank_up = gifts.check_named(check).name, then_rank_up
        pcs.remember(change, pair.pc, numbers)
        pair.pc.sheet.require(gifts.check_named(check))
    tell(change, "request_edited", request, pair, text=text, resent=resent)


@action("withdrawing a request")
def withdraw_request(change: Change, request_id: UUID, *, version: int) -> None:
    request, pair = current(change, request_id, version)
    if request.dice_are_cast and not change.viewer.is_gm:
        raise Refusal("A die has been rolled for this, so only the GM can withdraw it.", rule="K5")
    move(change, request, Status.WITHDRAWN)
    tell(change, "request_withdrawn", request, pair, by_gm=change.viewer.is_gm)


@gm_action("sending a request back")
def send_back(change: Change, request_id: UUID, *, version: int, note: str) -> None:
    request, pair = current(change, request_id, version, IN_LINE)
    move(change, request, Status.SENT_BACK)
    request.note = note
    tell(change, "request_sent_back", request, pair, text=note)


@gm_action("granting another try")
def grant_try(change: Change, pc_id: UUID, npc_id: UUID, *, kind: RequestKind, reason: str) -> None:
    pair = access.pair(change.viewer, pc_id, npc_id)
    used = Tries.of_pair(change.viewer, pair).used(pc_id, npc_id, kind)
    if not used:
        raise Refusal(f"{pair.pc.name} still has this milestone’s {kind.label}.")
    change.edit(max(used, key=lambda request: request.sequence)).waived = True
    corrections.tell(change, "try_granted", pair, reason, what=kind.label)


def claim_try(change: Change, pair: Relationship, kind: RequestKind, **details: Any) -> Request:
    """Open a request on the oldest try that the pair has left."""
    found = Tries.of_pair(change.viewer, pair)
    if why := tries.why_no_try(change.viewer, pair, kind, found):
        raise Refusal(why, rule="R7" if kind is RequestKind.GIFT else "R11")
    return take_try(change, pair, kind, found.left(pair.pc_id, pair.npc_id, kind)[0], **details)


def take_try(
    change: Change, pair: Relationship, kind: RequestKind, milestone: int, **details: Any
) -> Request:
    # Touching the requests that gave this try up makes undoing their withdrawal or waiver undo this one too.
    for earlier in _REQUESTS.where(pc=pair.pc_id, npc=pair.npc_id, kind=kind, milestone=milestone):
        change.edit(earlier).version = change.revision
    return open_request(change, pair, kind, milestone=milestone, **details)


def open_request(change: Change, pair: Relationship, kind: RequestKind, **details: Any) -> Request:
    details = {"sequence": change.revision, "version": change.revision, **details}
    return change.add(Request(pc_id=pair.pc_id, npc_id=pair.npc_id, kind=kind.value, **details))


def current(
    change: Change, request_id: UUID, version: int, statuses: Iterable[str] = OPEN
) -> tuple[Request, Relationship]:
    """The request, provided that it is still what the user was looking at."""
    request, pair = access.request(change.viewer, request_id)
    if request.status not in OPEN:
        raise Refusal(f"This request has already been {request.status}.")
    if request.version != version or request.status not in statuses:
        raise Refusal("This request has changed since you saw it. Have another look.")
    return request, pair


def to_answer(
    change: Change,
    request_id: UUID,
    version: int,
    kind: RequestKind,
    statuses: Iterable[str] = (Status.WAITING,),
) -> tuple[Request, Relationship]:
    request, pair = current(change, request_id, version, statuses)
    if request.kind != kind:
        raise access.NotFound
    require_turn(change, request, pair)
    return request, pair


def require_turn(change: Change, request: Request, pair: Relationship) -> None:
    require_unfrozen(change, pair)
    if _REQUESTS.where(pc=pair.pc_id, npc=pair.npc_id, status__in=IN_LINE, sequence__lt=request.sequence):
        raise Refusal(f"{pair.pc.name} has an earlier request for {pair.npc.name}. It is answered first.")


def require_unfrozen(change: Change, pair: Relationship) -> None:
    if why := tries.why_frozen(change.viewer, pair):
        raise Refusal(why)


def move(change: Change, request: Request, status: Status) -> None:
    change.edit(request)
    request.status, request.version = status.value, change.revision


def tell(change: Change, kind: str, request: Request, pair: Relationship, **data: Any) -> None:
    change.tell(kind, TOPICS[request.kind], Audience.PC, pair, what=RequestKind(request.kind).label, **data)
