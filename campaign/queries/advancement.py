"""What is due to a companion at its master's level (P3, P5)."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from campaign.access import Viewer
from campaign.models import PC, Companion, Proposal
from campaign.prepared import Prepared
from campaign.queries import leadership
from campaign.queries.leadership import Retinue
from rules import advancement
from rules.advancement import Room
from rules.companions import Growth

CHOOSING = (Growth.ANIMAL, Growth.EIDOLON, Growth.COHORT)
_PROPOSALS = Prepared(Proposal.objects.all())


@dataclass(frozen=True)
class Due:
    companion: Companion
    room: Room
    gains: list[tuple[str, str, str]] = field(default_factory=list)
    # A cohort's next level, and why it is out of reach.
    level: int | None = None
    why_not: str = ""

    @property
    def is_news(self) -> bool:
        """Its master has gained a level since, and something comes of it."""
        fresh = self.companion.settled_at < self.companion.pc.level
        return fresh and not self.why_not and bool(self.level or self.gains or max(self.room) > 0)


def due(companion: Companion, retinue: Retinue) -> Due | None:
    growth = companion.nature.growth
    if growth not in CHOOSING or not companion.holds_its_place:
        return None
    if growth is Growth.COHORT:
        level = companion.level + 1
        why = retinue.why_no_cohort(level, companion.alignment)
        return Due(companion, advancement.due_to_cohort(level), level=level, why_not=why)
    settled = advancement.stage(
        growth, min(companion.level_at(companion.settled_at), companion.effective_level)
    )
    return Due(companion, companion.build.room, advancement.gains(settled, companion.stage))


def proposal(companion: Companion) -> Proposal | None:
    return next(iter(_PROPOSALS.where(npc=companion.npc_id)), None)


def news(retinues: Iterable[Retinue]) -> list[Due]:
    """What nobody has made a proposal for yet."""
    found = (due(each, retinue) for retinue in retinues for each in retinue.present)
    fresh = {each.companion.npc_id: each for each in found if each and each.is_news}
    proposed = {row.npc_id for row in _PROPOSALS.where(npc__in=list(fresh))}
    return [each for npc_id, each in fresh.items() if npc_id not in proposed]


def news_of(viewer: Viewer, pcs: list[PC]) -> list[Due]:
    return news(leadership.retinues(viewer, pcs)) if viewer.campaign.uses_companions else []
