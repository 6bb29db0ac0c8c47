"""A PC's Leadership, with the modifiers that Troth can know filled in (P4, P5)."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.models import PC, Companion, Leadership
from campaign.prepared import Prepared
from rules import leadership
from rules.companions import Kind, opposed
from rules.leadership import Leader

_FEATS = Prepared(Leadership.objects.all())
CLOSE = Q(~Q(kind=Kind.FOLLOWER.value), npc__archived=False)


@dataclass(frozen=True)
class Retinue:
    """A PC with their companions, past and present, apart from followers."""

    pc: PC
    companions: list[Companion]
    # An unsaved row stands in for a PC who has never had the feat.
    feat: Leadership

    @property
    def leads(self) -> bool:
        return self.feat.held

    @property
    def present(self) -> list[Companion]:
        return [each for each in self.companions if each.holds_its_place]

    @property
    def cohort(self) -> Companion | None:
        return next((each for each in self.present if each.kind == Kind.COHORT), None)

    @property
    def alignment_of_cohort(self) -> str:
        return self.cohort.alignment if self.cohort else ""

    def known(self, alignment: str) -> dict[str, bool]:
        """With a cohort of this alignment."""
        own = self.feat.alignment
        return {
            leadership.KEEPS_ANIMAL: any(each.nature.bonded_animal for each in self.present),
            leadership.OTHER_ALIGNMENT: bool(own and alignment) and own != alignment,
        }

    def with_cohort_of(self, alignment: str) -> Leader:
        factors = (
            self.known(alignment) | self.feat.ticks | {leadership.COHORT_DEATHS: self.feat.cohort_deaths}
        )
        return Leader(self.pc.level, self.pc.charisma, factors)

    @property
    def leader(self) -> Leader:
        return self.with_cohort_of(self.alignment_of_cohort)

    @property
    def slots(self) -> dict[int, int]:
        return self.leader.slots if self.leads else dict.fromkeys(leadership.FOLLOWER_LEVELS, 0)

    @property
    def why_no_feat(self) -> str:
        return "" if self.leads else f"{self.pc.name} does not have Leadership."

    def why_no_cohort(self, level: int, alignment: str) -> str:
        return self.why_no_feat or self.with_cohort_of(alignment).why_no_cohort_of(level)

    def opposes(self, alignment: str) -> bool:
        return opposed(self.feat.alignment, alignment)


def retinues(viewer: Viewer, pcs: Sequence[PC]) -> list[Retinue]:
    """Of PCs that are already authorised."""
    feats = {row.pc_id: row for row in _FEATS.where(pc__in=pcs)}
    found = access.companions(viewer, CLOSE, pc__in=pcs)
    return [
        Retinue(pc, [each for each in found if each.pc is pc], feats.get(pc.id) or Leadership(pc=pc))
        for pc in pcs
    ]


def retinue(viewer: Viewer, pc: PC) -> Retinue:
    return retinues(viewer, [pc])[0]
