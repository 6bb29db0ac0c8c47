from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from campaign.access import Viewer
from campaign.models import PC, Pick
from rules import levels
from rules.house import HouseRules


@dataclass(frozen=True)
class Picks:
    rows: list[Pick]
    house: HouseRules

    @classmethod
    def of(cls, viewer: Viewer, pc: PC) -> "Picks":
        unspent_levels = Pick.objects.filter(pc=pc.id, npc=None).values("level")
        return cls(list(Pick.objects.filter(pc=pc.id, level__in=unspent_levels)), viewer.campaign.house)

    @property
    def unspent(self) -> list[Pick]:
        return [pick for pick in self.rows if pick.npc_id is None]

    def to_spend_on(self, npc_id: UUID) -> Pick | None:
        """Drawn from the level with the most left, which keeps the most choices open."""
        left = Counter(pick.level for pick in self.unspent)
        allowed = {
            level
            for level in left
            if levels.may_pick(npc_id, [pick.npc_id for pick in self.rows if pick.level == level], self.house)
        }
        candidates = [pick for pick in self.unspent if pick.level in allowed]
        return min(candidates, key=lambda pick: (-left[pick.level], pick.level), default=None)
