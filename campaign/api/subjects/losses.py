from typing import Annotated, Any
from uuid import UUID

from pydantic import Field

from campaign import access
from campaign.access import Viewer
from campaign.actions import losses
from campaign.api import values as v
from campaign.api.bodies import Body, gathered
from campaign.api.routing import read, write
from campaign.api.shapes import Shape, at
from campaign.queries import losses as queries
from rules.losses import SPELLS, Manner, Remains

Left = Annotated[Remains, v.by_name(Remains)]


@write("/companions/{npc_id}/loss", losses.record_loss)
class Loss(Body):
    how: Annotated[str, v.one_of(losses.WAYS)]
    cause: v.Prose = ""
    manner: Manner = Manner.ORDINARY
    blamed: v.Flag = Field(False, description="The master caused the death, or was cruel.")
    ends_contact: v.Flag = False

    def arguments(self) -> dict[str, Any]:
        return gathered(super().arguments() | {"how": losses.State(self.how)}, loss=losses.Loss)


@write("/pcs/{pc_id}/followers/loss", losses.lose_followers)
class LoseFollowers(Loss):
    npc_ids: v.Ids


class Prospect(Shape):
    spell: str = at("key")
    name: str = at("spell.name")
    gp: int = at("spell.gp")
    negative_levels: int = at("toll.negative_levels")
    constitution_drain: int = at("toll.constitution_drain")
    why_not: str


class Prospects(Shape):
    items: list[Prospect]


@read("/companions/{npc_id}/revive", Prospects, gm_only=True)
def list_revivals(viewer: Viewer, npc_id: UUID) -> object:
    """What each spell could do, with the body whole."""
    return {"items": queries.prospects(access.companion(viewer, npc_id))}


@write("/companions/{npc_id}/revive", losses.revive)
class Casting(Body):
    spell: Annotated[str, v.one_of(SPELLS)]
    remains: Left = Field("whole", validate_default=True)
    caster_level: v.Score | None = None
    constitution: v.Score | None = None
    forms: v.Names = Field([], description="Your own list to reincarnate from.")
    die: Annotated[int, v.whole(1, 100)] | None = None
    generous: v.Flag = False
    waiver: v.Line = ""

    def arguments(self) -> dict[str, Any]:
        return gathered(super().arguments(), casting=losses.Casting)


write("/companions/{npc_id}/refuse-to-return", losses.refuse_to_return)(Body)
write("/companions/{npc_id}/bring-back", losses.bring_back)(Body)
