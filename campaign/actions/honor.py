"""What is set on a ledger: its score, its code and institution, and renouncing them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from uuid import UUID

from campaign import access
from campaign.actions import honor_codes, honor_spending, ledgers
from campaign.journal import Basis, Change, action, gm_action, revise
from campaign.journal.merge import require_untouched
from campaign.models import NPC, PC, Audience, HonorClaim, HonorLedger, HonorPost, Topic
from campaign.queries.honor_codes import Codes
from rules.refusals import Refusal


@dataclass(frozen=True)
class HonorPosition:
    """None keeps a value. Only an NPC has a CR."""

    character_id: UUID
    score: int | None = None
    cr: str | None = None


@gm_action("adjusting honor")
def adjust_honor(
    change: Change, character_id: UUID, *, reason: str, points: int | None = None, score: int | None = None
) -> None:
    character, ledger = access.ledger(change.viewer, character_id)
    _require_code(character, ledger)
    if score is not None and points is None:
        ledgers.set_score(change, ledger, score, "Set by the GM", reason)
    elif points and score is None:
        if isinstance(character, NPC):
            _set_cr(change, character, ledger, character.cr)
        if not ledger.length:
            raise Refusal("Give them a CR first, or set the score.", rule="H3", field="points")
        ledgers.post(change, ledger, HonorPost.Kind.EVENT, points, "By the GM’s ruling", reason)
    else:
        raise Refusal("Give either the points or the new score.", field="points")


@gm_action("setting a code")
def set_honor_terms(
    change: Change,
    character_id: UUID,
    *,
    code: str,
    institution: str,
    cr: str = "",
    basis: Basis | None = None,
) -> None:
    """A change of code keeps the score. For a PC who has renounced theirs, it starts them afresh (H10)."""
    character, ledger = access.ledger(change.viewer, character_id)
    codes = Codes.of(change.viewer)
    values = {"code_id": honor_codes.to_follow(change, codes, code), "institution": institution}
    if revise(change, ledger, values, basis) or ledger.renounced:
        name = codes.followed_by(ledger).name
        ledgers.tell(change, "honor_terms", ledger, code=name, institution=ledger.institution)
    if ledger.renounced and isinstance(character, PC):
        ledgers.start(change, ledger, character)
        ledger.renounced, ledger.notice = False, ""
    if isinstance(character, NPC):
        _set_cr(change, character, ledger, cr or character.cr)


@gm_action("setting starting honor")
def set_honor_positions(
    change: Change, *, positions: Sequence[HonorPosition], basis: Basis | None = None
) -> None:
    by_id = {position.character_id: position for position in positions}
    found = access.ledgers(change.viewer, by_id)
    require_untouched(change, [ledger for _, ledger in found], basis)
    for character, ledger in found:
        position = by_id[character.id]
        if position.cr and isinstance(character, NPC):
            _set_cr(change, character, ledger, position.cr)
        if position.score is not None and (position.score != ledger.score or not ledger.length):
            _require_code(character, ledger)
            ledgers.set_score(change, ledger, position.score, "Starting position")


@action("renouncing a code", player_may_undo=True)
def renounce_code(change: Change, pc_id: UUID) -> None:
    pc = access.honored_pc(change.viewer, pc_id)
    ledger = change.edit(pc.honor)
    _require_code(pc, ledger)
    name = Codes.of(change.viewer).followed_by(ledger).name
    ledger.renounced, ledger.bonus_skill = True, ""
    ledgers.set_score(change, ledger, 0, f"Renounced: {name}")
    ledger.notice = HonorLedger.Notice.RENOUNCED.value
    honor_spending.drop_waiting(change, pc)
    for claim in HonorClaim.objects.filter(pc=pc.id):
        change.remove(claim)


@gm_action("ruling on lost honor")
def settle_notice(change: Change, pc_id: UUID, *, text: str = "", avoiding: Collection[UUID] = ()) -> None:
    """Close the prompt after shame or a renunciation. The NPCs in `avoiding` become unavailable to the PC."""
    pc = access.honored_pc(change.viewer, pc_id)
    if not pc.honor.notice:
        raise Refusal("This has been ruled on already.")
    change.edit(pc.honor).notice = ""
    ledgers.tell(change, "honor_ruling", pc.honor, to_gm=not text, text=text)
    for pair in access.relationships(
        change.viewer, ((pc, npc) for npc in access.these_npcs(change.viewer, avoiding))
    ):
        change.edit(pair).available = False
        change.tell("terms", Topic.CHARACTERS, Audience.GM, pair, available=False)


def _set_cr(change: Change, npc: NPC, ledger: HonorLedger, cr: str) -> None:
    if revise(change, npc, {"cr": cr}, None):
        change.tell("npc_edited", Topic.CHARACTERS, Audience.GM, npc, fields=["CR"])
        ledgers.follow_cr(change, ledger, npc)
    elif npc.cr and not ledger.length:
        # An import gives a CR, and leaves the ledger until it is wanted.
        ledgers.follow_cr(change, ledger, npc)


def _require_code(character: PC | NPC, ledger: HonorLedger) -> None:
    if ledger.renounced:
        raise Refusal(f"{character.name} has renounced their code.", rule="H10")
