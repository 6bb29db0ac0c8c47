"""What companions leave for the GM to decide."""

from dataclasses import dataclass, field

from campaign import access
from campaign.access import Viewer
from campaign.models import Companion, Lesson, Proposal
from campaign.prepared import Prepared
from campaign.queries import advancement, training
from campaign.queries.advancement import Due
from campaign.queries.training import Teaching

_PROPOSALS = Prepared(Proposal.objects.order_by("version"))


@dataclass(frozen=True)
class Waiting:
    proposals: list[tuple[Proposal, Companion]] = field(default_factory=list)
    lessons: list[Teaching] = field(default_factory=list)
    # Of PCs with no player to propose anything.
    unattended: list[Due] = field(default_factory=list)
    count: int = 0
    unshown: int = 0


def waiting(viewer: Viewer, size: int) -> Waiting:
    """At most `size` cards of each kind."""
    access.require_gm(viewer)
    if not viewer.campaign.uses_companions:
        return Waiting()
    today = viewer.campaign.days.elapsed
    proposals = _PROPOSALS.where(campaign=viewer.campaign.id)
    lessons = [
        row for row in training.lessons(viewer) if row.state != Lesson.State.ASSURED and row.check_on <= today
    ]
    npc_ids = [row.npc_id for rows in (proposals, lessons) for row in rows[:size]]
    found = {each.npc_id: each for each in access.companions(viewer, npc__in=npc_ids)}
    unattended = advancement.news_of(viewer, [pc for pc in viewer.party if not (pc.player_id or pc.fate)])
    return Waiting(
        [(row, found[row.npc_id]) for row in proposals[:size]],
        [training.teaching(viewer, row, found[row.npc_id]) for row in lessons[:size]],
        unattended[:size],
        count=len(proposals) + len(lessons) + len(unattended),
        unshown=sum(len(each[size:]) for each in (proposals, lessons, unattended)),
    )
