from uuid import UUID

from campaign import access, limits
from campaign.journal import Basis, Change, gm_action, revise
from campaign.models import Audience, NPCTie, Topic
from rules.refusals import Refusal


@gm_action("writing a tie between NPCs")
def add_tie(change: Change, npc_id: UUID, *, other_id: UUID, label: str, secret_label: str) -> None:
    npc, other = access.npc(change.viewer, npc_id), access.npc(change.viewer, other_id)
    if npc == other:
        raise Refusal("Choose someone else.", field="other_id")
    if not (label or secret_label):
        raise Refusal("Say what the tie is, in public, in secret or both.", field="label")
    if NPCTie.objects.filter(campaign=change.campaign).count() >= limits.TIES:
        raise Refusal(f"A campaign holds at most {limits.TIES:,} ties.")
    _tell(change, change.add(NPCTie(npc=npc, other=other, label=label, secret_label=secret_label)))


@gm_action("editing a tie between NPCs")
def edit_tie(
    change: Change, tie_id: UUID, *, label: str, secret_label: str, basis: Basis | None = None
) -> None:
    """With neither label, it is removed."""
    tie, kept = access.npc_tie(change.viewer, tie_id), bool(label or secret_label)
    if kept:
        revise(change, tie, {"label": label, "secret_label": secret_label}, basis)
    else:
        change.remove(tie)
    _tell(change, tie, kept=kept)


def _tell(change: Change, tie: NPCTie, *, kept: bool = True) -> None:
    labels = [label for label in (tie.label, tie.secret_label) if label and kept]
    change.tell("tie_written", Topic.CHARACTERS, Audience.GM, tie.npc, other=tie.other.name, labels=labels)
