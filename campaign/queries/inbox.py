"""Whatever needs the GM, with all that it takes to decide."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.models import (
    IN_LINE,
    NPC,
    PC,
    Relationship,
    Request,
    RequestKind,
    SheetChange,
    ShortRest,
    Status,
)
from campaign.prepared import Prepared
from campaign.queries import (
    companion_inbox,
    contact_inbox,
    faces,
    honor,
    odds,
    rests,
    scripts,
    sheet_changes,
    tries,
)
from campaign.queries.faces import Face
from campaign.queries.levels import Picks
from campaign.queries.odds import GiftOdds, RankUpOdds
from campaign.queries.tries import Tries
from rules.gifts import Quality
from rules.skills import DIPLOMACY, Check

EARLIER_GIFTS = 4


class _Queued(NamedTuple):
    id: UUID
    pc_id: UUID
    npc_id: UUID
    kind: str
    status: str
    npc__fate: str


_QUEUE = Prepared(Request.objects.order_by("sequence").values_list(*_Queued._fields))
_REQUESTS = Prepared(Request.objects.select_related("npc"))
_RATED_GIFTS = Prepared(
    Request.objects.filter(quality__isnull=False)
    .order_by("-sequence")
    .values_list("pc_id", "npc_id", "text", "check_name", "quality")
)
_SECRET_FATES = Prepared(
    NPC.objects.filter(~Q(fate=""), fate_announced=False, archived=False)
    .order_by("sort_name")
    .values_list(*faces.COLUMNS)
)


class EarlierGift(NamedTuple):
    text: str
    check: str
    quality: Quality


@dataclass
class Card:
    """A request to answer. With no request, it is one that the GM may play straight from the grid."""

    pair: Relationship
    kind: str
    request: Request | None = None
    why_not: str = ""
    gift: GiftOdds | None = None
    earlier: Sequence[EarlierGift] = ()
    rank_up: RankUpOdds | None = None
    scene: str = ""


@dataclass(frozen=True)
class Inbox:
    cards: list[Card]
    unshown: int
    sheet_changes: dict[PC, SheetChange]
    secret_fates: list[Face]
    honor: honor.Waiting
    rests: list[rests.Today]
    contacts: contact_inbox.Waiting
    companions: companion_inbox.Waiting
    waiting: int

    @property
    def empty(self) -> bool:
        others = self.sheet_changes, self.secret_fates, self.honor.purses, self.rests, self.contacts.plights
        return not (self.waiting or self.cards or any(others))


@dataclass(frozen=True)
class CellCards:
    pair: Relationship
    cards: list[Card] = field(default_factory=list)
    spent: list[str] = field(default_factory=list)
    has_pick: bool = False


def inbox(viewer: Viewer, size: int, on_screen: Collection[str] = ()) -> Inbox:
    """Requests whose ids are `on_screen` keep their cards, whatever has arrived since."""
    access.require_gm(viewer)
    queue = _queue(viewer)
    first_of_pair = {(each.pc_id, each.npc_id): each.id for each in reversed(queue)}
    turns = set(first_of_pair.values())

    def place(each: _Queued) -> tuple[bool, ...]:
        # Gifts lead, so that nothing interrupts a run of key presses. What cannot be answered yet comes last.
        frozen = bool(each.npc__fate or viewer.pcs[each.pc_id].fate)
        new = bool(on_screen) and str(each.id) not in on_screen
        return new, frozen, each.id not in turns, each.status == Status.HANDED, each.kind != RequestKind.GIFT

    leading = [each.id for each in sorted(queue, key=place)[:size]]
    shown = {request.id: request for request in _REQUESTS.where(id__in=leading, status__in=IN_LINE)}
    requests = [shown[each] for each in leading if each in shown]
    pairs = access.relationships(viewer, ((viewer.pcs[r.pc_id], r.npc) for r in requests))
    cards = [_request_card(viewer, r, pair, r.id in turns) for r, pair in zip(requests, pairs, strict=True)]
    _fill(cards)
    changes, of_honor, resting = sheet_changes.waiting(viewer), honor.waiting(viewer), rests.under_way(viewer)
    for_gm = sum(each.status == Status.WAITING for each in queue) + len(changes) + of_honor.count
    for_gm += sum(each.state == ShortRest.State.ASKED for each in resting)
    others = contact_inbox.waiting(viewer, size), companion_inbox.waiting(viewer, size)
    unshown = len(queue[size:]) + sum(each.unshown for each in others)
    for_gm += sum(each.count for each in others)
    return Inbox(cards, unshown, changes, _secret_fates(viewer), of_honor, resting, *others, for_gm)


def count(viewer: Viewer) -> int:
    access.require_gm(viewer)
    return len(_queue(viewer))


def _queue(viewer: Viewer) -> list[_Queued]:
    rows = _QUEUE.where(campaign=viewer.campaign.id, status__in=IN_LINE) if viewer.campaign.uses_bonds else []
    return [_Queued(*row) for row in rows]


def for_cell(viewer: Viewer, pair: Relationship) -> CellCards:
    access.require_gm(viewer)
    found = Tries.of_pair(viewer, pair)
    requests = [r for r in found.open_requests(pair.pc_id, pair.npc_id) if r.status in IN_LINE]
    kinds = (RequestKind.GIFT, RequestKind.RANK_UP)
    cards = [_request_card(viewer, request, pair, request is requests[0]) for request in requests] or [
        Card(pair, kind, why_not=tries.why_no_try(viewer, pair, kind, found)) for kind in kinds
    ]
    _fill(cards)
    in_reach = not tries.why_out_of_reach(viewer, pair)
    return CellCards(
        pair,
        cards,
        spent=[kind.value for kind in kinds if in_reach and not found.left(pair.pc_id, pair.npc_id, kind)],
        has_pick=in_reach and bool(Picks.of(viewer, pair.pc).to_spend_on(pair.npc_id)),
    )


def _request_card(viewer: Viewer, request: Request, pair: Relationship, its_turn: bool) -> Card:
    why = tries.why_frozen(viewer, pair) or (
        "" if its_turn else "An earlier request of theirs is answered first."
    )
    if not why and request.kind != RequestKind.DEED:
        why = tries.why_no_room(pair, RequestKind(request.kind))
    return Card(pair, request.kind, request, why)


def _fill(cards: list[Card]) -> None:
    gifts = [card for card in cards if card.kind == RequestKind.GIFT and not card.why_not]
    earlier = _earlier_gifts([card.pair for card in gifts])
    for card in gifts:
        card.gift = odds.of_gift(
            card.pair, Check.named(card.request.check_name) if card.request else DIPLOMACY
        )
        card.earlier = earlier[card.pair.pc_id, card.pair.npc_id][:EARLIER_GIFTS]
    rank_ups = [card for card in cards if card.kind == RequestKind.RANK_UP and not card.why_not]
    written = scripts.written((card.pair.npc_id, card.pair.bond.target) for card in rank_ups)
    for card in rank_ups:
        script = written[card.pair.npc_id, card.pair.bond.target]
        supposing = odds.Supposing(modifier=card.request.modifier if card.request else 0)
        card.rank_up = odds.of_rank_up(card.pair, scripts.playable(card.pair.campaign, script), supposing)
        card.scene = script.scene


def _earlier_gifts(pairs: list[Relationship]) -> dict[tuple[UUID, UUID], list[EarlierGift]]:
    earlier = defaultdict(list)
    if pairs:
        theirs = Q(*(Q(pc=pair.pc_id, npc=pair.npc_id) for pair in pairs), _connector=Q.OR)
        for pc, npc, text, check, quality in _RATED_GIFTS.where(theirs):
            earlier[pc, npc].append(EarlierGift(text, check, Quality(quality or 0)))
    return earlier


def _secret_fates(viewer: Viewer) -> list[Face]:
    pcs = [faces.of(viewer, pc) for pc in viewer.party if pc.fate and not pc.fate_announced]
    return pcs + [Face(*row) for row in _SECRET_FATES.where(campaign=viewer.campaign.id)]
