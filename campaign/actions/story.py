from collections.abc import Collection, Sequence
from typing import Any
from uuid import UUID

from campaign import access, limits
from campaign.journal import Basis, Change, action, gm_action, revise
from campaign.models import Audience, BondNote, Part, Reply, Share, Topic
from campaign.models.story import stored_steps
from campaign.queries import scripts
from rules.rank_ups import Step
from rules.refusals import Refusal


@gm_action("writing a rank")
def write_rank(
    change: Change,
    /,
    npc_id: UUID,
    rank: int,
    *,
    steps: Sequence[Step] | None = None,
    basis: Basis | None = None,
    **values: Any,
) -> None:
    access.require_part(change.viewer, Part.BONDS)
    npc = access.npc(change.viewer, npc_id)
    if steps is not None:
        values["steps"] = stored_steps(_checked(steps))
    revise(change, scripts.one(npc.id, rank), values, basis)
    change.tell("rank_written", Topic.STORY, Audience.GM, npc, rank=rank)


def _checked(steps: Sequence[Step]) -> Sequence[Step]:
    if len(steps) > limits.STEPS or any(len(step.options) > limits.CHECKS_PER_STEP for step in steps):
        raise Refusal(
            f"A rank has at most {limits.STEPS} steps of {limits.CHECKS_PER_STEP} checks.", field="steps"
        )
    if not all(step.options for step in steps):
        raise Refusal("Every step needs a check.", rule="R12", field="steps")
    return steps


@action("writing notes", player_may_undo=True)
def write_note(change: Change, pc_id: UUID, npc_id: UUID, *, text: str, basis: Basis | None = None) -> None:
    pair = access.pair(change.viewer, pc_id, npc_id)
    note = BondNote.objects.filter(pc=pc_id, npc=npc_id).first() or BondNote(pc_id=pc_id, npc_id=npc_id)
    revise(change, note, {"text": text}, basis)
    change.tell("note_written", Topic.STORY, Audience.PC, pair)


@action("sharing a passage", player_may_undo=True)
def share_passage(
    change: Change, pc_id: UUID, npc_id: UUID, *, rank: int, with_ids: Collection[UUID]
) -> None:
    pair = access.pair(change.viewer, pc_id, npc_id)
    if not 1 <= rank <= pair.rank:
        raise access.NotFound
    listeners = [access.pc(change.viewer, each) for each in dict.fromkeys(with_ids) if each != pc_id]
    if not listeners:
        raise Refusal("Choose who hears it.", field="with_ids")
    told = set(Share.objects.filter(npc=npc_id, rank=rank).values_list("pc_id", flat=True))
    if not (news := [pc for pc in listeners if pc.id not in told]):
        raise Refusal("They have been told this already.", field="with_ids")
    change.tell("shared", Topic.STORY, Audience.PC, pair, rank=rank, names=[pc.name for pc in news])
    for theirs in access.relationships(change.viewer, ((pc, pair.npc) for pc in news)):
        if not theirs.has_met:
            raise Refusal(f"{theirs.pc.name} has not met {pair.npc.name} yet.", field="with_ids")
        change.add(Share(pc=theirs.pc, npc=pair.npc, rank=rank, teller=pair.pc))
        change.tell("heard", Topic.STORY, Audience.PC, theirs, rank=rank, teller=pair.pc.name)


@gm_action("a reply")
def reply(change: Change, line_id: UUID, *, text: str, basis: Basis | None = None) -> None:
    line = access.one(access.lines(change.viewer).filter(id=line_id, pc__isnull=False, npc__isnull=False))
    part = Part.CONTACTS if line.topic == Topic.CONTACTS else Part.BONDS
    (pair,) = access.pairs(change.viewer, line.pc_id or line.id, [line.npc_id or line.id], part)
    revise(change, Reply.objects.filter(line=line).first() or Reply(line=line), {"text": text}, basis)
    change.tell("replied", Topic.STORY, Audience.GM, pair)
