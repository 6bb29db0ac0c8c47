from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Exists, OuterRef

from campaign.access import Viewer
from campaign.models import PC, Pick
from campaign.prepared import Prepared
from rules import levels
from rules.house import HouseRules

_UNSPENT = Pick.objects.filter(pc=OuterRef("pc"), level=OuterRef("level"), npc=None)
_OF_OPEN_LEVELS = Prepared(Pick.objects.filter(Exists(_UNSPENT)))


@dataclass(frozen=True)
class Picks:
    rows: list[Pick]
    house: HouseRules

    @classmethod
    def of(cls, viewer: Viewer, pc: PC) -> "Picks":
        return cls(_OF_OPEN_LEVELS.where(pc=pc.id), viewer.campaign.house)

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
