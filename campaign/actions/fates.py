"""Death, departure, betrayal, and taking a character out of the campaign."""

from collections.abc import Sequence
from uuid import UUID

from campaign import access
from campaign.actions import companions, honor_spending, rank_ups, requests, tasks
from campaign.journal import Change, gm_action, revise
from campaign.models import (
    NPC,
    OPEN,
    PC,
    Audience,
    Companion,
    Fate,
    Pick,
    Relationship,
    Request,
    SheetChange,
    Status,
    Topic,
)
from campaign.queries.fates import involving, with_business
from rules.levels import POINTS_PER_PICK


@gm_action("setting a fate")
def set_fate(change: Change, character_id: UUID, *, fate: str, announced: bool = False) -> None:
    """An empty fate brings the character back into play."""
    character = access.character(change.viewer, character_id)
    known = character.known_fate(to_gm=False)
    befall(change, character, fate, announced=announced)
    if character.known_fate(to_gm=False) != known:
        _follow_fate(change, character)


def befall(change: Change, character: PC | NPC, fate: str, *, announced: bool, quietly: bool = False) -> None:
    """`quietly` is for a caller that tells of it in its own words."""
    fate_before, known_before = character.fate, character.known_fate(to_gm=False)
    if not revise(change, character, {"fate": fate, "fate_announced": announced and bool(fate)}, None):
        return
    known = character.known_fate(to_gm=False)
    if known != known_before and not quietly:
        change.tell("fate", Topic.STORY, Audience.PARTY, character, fate=known)
    if not known and (fate or not known_before):
        change.tell("fate", Topic.STORY, Audience.GM, character, fate=fate)
    if fate:
        for request, pair in _open_requests(change, character):
            if request.status == Status.HANDED:
                rank_ups.take_dice_back(change, request, pair)
    # With no fate before, a pick can only be marked as in vain because a secret fate was undone.
    if not (fate and fate_before):
        _settle_picks(change, character, give_back=False)
    elif known:
        _settle_picks(change, character, give_back=True)


@gm_action("archiving")
def set_archived(change: Change, character_id: UUID, *, archived: bool) -> None:
    character = access.character(change.viewer, character_id)
    revise(change, character, {"archived": archived}, None)
    change.tell("archived", Topic.CHARACTERS, Audience.GM, character, archived=archived)
    if archived:
        put_away(change, [character])


def put_away(change: Change, characters: Sequence[PC | NPC]) -> None:
    """Close the business of those who are being archived."""
    busy = with_business(characters)
    for character in (each for each in characters if each.id in busy):
        _withdraw_all(change, character)
        _settle_picks(change, character, give_back=bool(character.fate))
        # Otherwise restoring them could give a PC two cohorts.
        for role in access.companions(change.viewer, npc=character.id):
            if role.holds_its_place:
                companions.leave(change, role, Companion.State.RELEASED)
                companions.tell(change, "companion_free", role, role=role.nature.name)


@gm_action("closing loose ends")
def withdraw_requests_of(change: Change, character_id: UUID) -> None:
    _withdraw_all(change, access.character(change.viewer, character_id))


def _follow_fate(change: Change, character: PC | NPC) -> None:
    """A companion's service ends with an announced fate, and resumes if that is lifted."""
    known = character.known_fate(to_gm=False)
    for role in access.companions(change.viewer, npc=character.id):
        state = Companion.State.DEAD if known == Fate.DEAD else Companion.State.LOST
        if role.holds_its_place and known:
            companions.close_business(change, [role.npc_id])
            companions.leave(change, role, state)
        elif role.state in (Companion.State.DEAD, Companion.State.LOST):
            back = Companion.State.RELEASED if role.replaced else Companion.State.SERVING
            change.edit(role).state = (state if known else back).value


def _withdraw_all(change: Change, character: PC | NPC) -> None:
    for request, pair in _open_requests(change, character):
        requests.move(change, request, Status.WITHDRAWN)
        requests.tell(change, "request_withdrawn", request, pair, by_gm=True)
    tasks.drop_all(change, involving(character))
    companions.close_business(
        change, [role.npc_id for role in access.companions(change.viewer, involving(character))]
    )
    if isinstance(character, PC):
        honor_spending.drop_waiting(change, character)
    for asked in SheetChange.objects.filter(pc=character.id):
        change.remove(asked)
        change.tell("sheet_change_answered", Topic.LEVELS, Audience.PC, character, approved=False, text="")


def _open_requests(change: Change, character: PC | NPC) -> list[tuple[Request, Relationship]]:
    found = list(Request.objects.filter(involving(character), status__in=OPEN).select_related("npc"))
    pairs = access.relationships(change.viewer, ((change.viewer.pcs[r.pc_id], r.npc) for r in found))
    return list(zip(found, pairs, strict=True))


def _settle_picks(change: Change, character: PC | NPC, *, give_back: bool) -> None:
    """Picks spent while a fate was secret come back when it is announced, and stand if it is lifted."""
    picks = list(Pick.objects.filter(involving(character), in_vain=True).select_related("npc"))
    wanted = [(change.viewer.pcs[pick.pc_id], pick.npc) for pick in picks if pick.npc]
    for pick, pair in zip(picks, access.relationships(change.viewer, wanted), strict=True):
        other = pair.npc if isinstance(character, PC) else pair.pc
        if other.fate and not give_back:
            continue
        change.edit(pick).in_vain = False
        if give_back:
            pick.npc = None
            change.edit(pair).become(pair.bond.gaining(-POINTS_PER_PICK))
            change.tell("pick_returned", Topic.LEVELS, Audience.PC, pair)
