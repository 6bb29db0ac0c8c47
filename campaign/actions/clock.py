from collections.abc import Collection
from uuid import UUID

from campaign import access
from campaign.actions import sessions
from campaign.journal import Basis, Change, gm_action, revise
from campaign.models import PC, Audience, CarriedTry, Topic
from campaign.queries import clock as queries
from rules.refusals import Refusal


@gm_action("advancing the milestone")
def advance_milestone(
    change: Change, *, from_number: int, name: str = "", carry_for: Collection[UUID] = ()
) -> None:
    clock = change.viewer.clock
    if clock.number != from_number:
        raise Refusal("The milestone has already moved on.", rule="T2")
    absent = [access.pc(change.viewer, pc_id) for pc_id in dict.fromkeys(carry_for)]
    following = clock.milestone.following(change.campaign.milestones_per_chapter)
    _tell(change, "milestone", following.chapter, following.position, name)
    if absent:
        _carry(change, absent)
    change.edit(clock)
    clock.number, clock.name = clock.number + 1, name
    clock.chapter, clock.position = following.chapter, following.position
    if change.campaign.milestone_is_session:
        sessions.turn_over(change)


@gm_action("setting the milestone")
def set_milestone(
    change: Change, *, chapter: int, position: int, name: str = "", basis: Basis | None = None
) -> None:
    """Say where the story stands. No try lapses or comes back."""
    if position > (most := change.campaign.milestones_per_chapter):
        raise Refusal(f"A chapter has {most} milestones in this campaign.", rule="T2", field="position")
    clock = change.viewer.clock
    revise(change, clock, {"chapter": chapter, "position": position, "name": name}, basis)
    _tell(change, "milestone_set", clock.chapter, clock.position, clock.name)


def _tell(change: Change, kind: str, chapter: int, position: int, name: str) -> None:
    change.tell(kind, Topic.CAMPAIGN, Audience.PARTY, chapter=chapter, position=position, name=name)


def _carry(change: Change, absent: list[PC]) -> None:
    present = change.viewer.clock.number
    kept = CarriedTry.objects.filter(pc__in=absent, until__gte=present)
    earlier = {(row.pc_id, row.npc_id, row.kind, row.milestone): row for row in kept}
    for pc, by_kind in queries.unused_tries(change.viewer, absent).items():
        unused = [(kind, *each) for kind, some in by_kind.items() for each in some]
        for kind, npc, milestone in unused:
            row = earlier.get((pc.id, npc.id, kind, milestone)) or CarriedTry(
                pc_id=pc.id, npc_id=npc.id, kind=kind.value, milestone=milestone
            )
            change.edit(row).until = present + 1
        change.tell("carried", Topic.CAMPAIGN, Audience.PC, pc, secret={"count": len(unused)})
