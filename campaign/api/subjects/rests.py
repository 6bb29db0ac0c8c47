from typing import Annotated, Any
from uuid import UUID

from pydantic import Field

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import rests
from campaign.api import values as v
from campaign.api.bodies import Body, Reasoned, gathered
from campaign.api.routing import read, write
from campaign.api.shapes import Shape, at
from campaign.queries import rests as queries
from rules.rest import CASTING_ABILITIES, SPELL_LEVELS


class Rest(Shape):
    state: str
    call: int = Field(description="Shared by those who rest together.")
    temporary_hp: int
    slots: list[tuple[int, int]] = Field(description="Each a spell level, and how many were regained.")
    prepared: str


class Today(Shape):
    pc_id: UUID = at("pc.id")
    companion_id: UUID | None = at("companion.npc_id", default=None)
    name: str
    rest: Rest | None
    why_not: str


class Rests(Shape):
    items: list[Today]


@read("/rests", Rests, gm_only=True)
def list_rests(viewer: Viewer) -> object:
    """Today's, for each PC and companion."""
    return {"items": queries.of_party(viewer)}


@read("/pcs/{pc_id}/rest", Today)
def get_rest(viewer: Viewer, pc_id: UUID) -> object:
    return queries.of_pc(viewer, access.own_pc(viewer, pc_id))


@read("/companions/{npc_id}/rest", Today)
def get_companions_rest(viewer: Viewer, npc_id: UUID) -> object:
    return queries.of_companion(viewer, access.companion(viewer, npc_id))


@write("/rests", rests.call_rest)
class CallRest(Body):
    pc_ids: v.Ids = []
    npc_ids: v.Ids = []


@write("/pcs/{pc_id}/rest/finish", rests.finish_rest)
@write("/companions/{npc_id}/rest/finish", rests.finish_companions_rest)
class Condition(Body):
    max_hp: Annotated[int, v.whole(1, limits.HIT_POINTS)]
    current_hp: Annotated[int, v.whole(-99, limits.HIT_POINTS)]
    bab: v.Count
    casts_with: Annotated[
        list[Annotated[str, v.one_of(CASTING_ABILITIES)]], v.at_most(len(CASTING_ABILITIES))
    ] = []
    slots: Annotated[list[v.Count], v.at_most(len(SPELL_LEVELS))] = Field(
        [], description="How many are regained at each spell level, from the 1st up."
    )
    prepared: v.Prose = ""
    numbers: v.Numbers = {}

    def arguments(self) -> dict[str, Any]:
        values = super().arguments() | {"slots": dict(zip(SPELL_LEVELS, self.slots, strict=False))}
        return gathered(values, condition=rests.Condition)


@write("/rests/interrupt", rests.interrupt_rest)
class InterruptRest(Body):
    """Nobody in that rest gains anything."""

    call: v.Revision = Field(description="The rest's own, as `/rests` gives it.")


write("/rests/long", rests.take_long_rest)(Body)
write("/pcs/{pc_id}/rest/ask", rests.ask_for_rest)(Body)
write("/pcs/{pc_id}/rest/drop", rests.drop_rest)(Body)
write("/pcs/{pc_id}/rest/another", rests.allow_rest)(Reasoned)
write("/companions/{npc_id}/rest/join", rests.join_rest)(Body)
