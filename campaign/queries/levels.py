from collections import defaultdict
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
    def of(cls, viewer: Viewer, pc: PC) -> Picks:
        return cls(_OF_OPEN_LEVELS.where(pc=pc.id), viewer.campaign.house)

    @property
    def unspent(self) -> list[Pick]:
        return [pick for pick in self.rows if pick.npc_id is None]

    def to_spend_on(self, *npc_ids: UUID) -> dict[UUID, list[Pick]]:
        """The picks that each would take. One who can have none is absent."""
        held, free = defaultdict[int, list[UUID | None]](list), defaultdict[int, list[Pick]](list)
        for pick in self.rows:
            held[pick.level].append(pick.npc_id)
        for pick in self.unspent:
            free[pick.level].append(pick)
        taken: dict[UUID, list[Pick]] = {}
        for npc_id, level in levels.allot(npc_ids, held, self.house):
            taken.setdefault(npc_id, []).append(free[level].pop(0))
        return taken
