"""Followers, many at a time (P6)."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from uuid import UUID

from campaign import access, limits
from campaign.access import Tie
from campaign.actions import companions, contacts, npcs
from campaign.journal import Change, action
from campaign.models import NPC, Companion, Contact, Relationship
from campaign.queries import leadership, recruiting
from rules.companions import NATURES, Kind
from rules.leadership import FOLLOWER_TRUST
from rules.refusals import Refusal


@dataclass(frozen=True)
class NewFollower:
    name: str
    gender: str = ""
    race: str = ""
    classes: str = ""
    level: int = 1
    profession: str = ""
    base: str = ""


@action("adding followers", player_may_undo=True)
def add_followers(change: Change, pc_id: UUID, *, followers: Sequence[NewFollower]) -> None:
    """A player fills free slots. The GM may go over, and those above the table are flagged."""
    pc = access.master(change.viewer, pc_id)
    if not followers:
        return
    if len(followers) > limits.FOLLOWERS_AT_ONCE:
        raise Refusal(f"Add at most {limits.FOLLOWERS_AT_ONCE} followers at a time.", field="text")
    retinue = leadership.retinue(change.viewer, pc)
    why = retinue.why_no_feat
    if not change.viewer.is_gm:
        why = recruiting.why_no_slot(change.viewer, retinue, [each.level for each in followers])
    if why:
        raise Refusal(why, rule="P6", field="text")
    npcs.require_room(change, len(followers), "text")
    change.refer_to(retinue.feat)
    ties = []
    for each in followers:
        details = asdict(each)
        npc = change.add(NPC(name=details.pop("name"), level=each.level, background=True))
        role = Companion(pc=pc, npc=npc, kind=Kind.FOLLOWER.value, settled_at=pc.level, **details)
        change.add(role).control, npc.title = NATURES[Kind.FOLLOWER].control, role.title
        ties.append(Tie(change.add(Relationship(pc=pc, npc=npc, met=True)), Contact(pc=pc, npc=npc)))
    if len(followers) == 1:
        companions.tell(change, "companion_joined", role, role=role.nature.name, was="", days=0)
    else:
        _tell(change, "followers_joined", role, [each.name for each in followers])
    contacts.enlist(change, ties, FOLLOWER_TRUST)


@action("moving followers", player_may_undo=True)
def move_followers(change: Change, pc_id: UUID, *, npc_ids: Collection[UUID], base: str) -> None:
    chosen = of_leader(change, pc_id, npc_ids)
    for each in chosen:
        change.edit(each).base = base
    _tell(change, "followers_moved", chosen[0], [each.npc.name for each in chosen], base=base)


def of_leader(change: Change, pc_id: UUID, npc_ids: Collection[UUID]) -> list[Companion]:
    pc, chosen = access.master(change.viewer, pc_id), access.own_companions(change.viewer, npc_ids)
    if any(each.pc != pc or each.kind != Kind.FOLLOWER for each in chosen):
        raise access.NotFound
    if not chosen:
        raise Refusal("Tick at least one follower.")
    return chosen


def _tell(change: Change, kind: str, one: Companion, names: list[str], **data: str) -> None:
    companions.tell_master(change, kind, one.pc, count=len(names), names=names[: npcs.NAMES_TOLD], **data)
