from typing import Annotated, Any
from uuid import UUID

from pydantic import Field

from campaign import limits
from campaign.actions import advancement
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body, Noted, Versioned, gathered
from campaign.api.routing import write
from campaign.api.shapes import Row, Shape, at
from rules.advancement import Choices
from rules.levels import TOP_LEVEL
from rules.skills import ABILITIES


class Room(Shape):
    feats: int
    skill_ranks: int
    increases: int
    bonus_tricks: int
    evolution_points: int


class Gain(Row):
    what: str
    before: str
    after: str


class Growth(Shape):
    """What is due to a companion at its master's level."""

    npc: s.Named = at("companion.npc")
    room: Room
    gains: list[Gain]
    level: int | None
    why_not: str


class Proposal(Shape):
    npc_id: UUID
    version: int
    choices: dict[str, list[str] | dict[str, int]]
    level: int | None
    classes: str
    text: str


@write("/companions/{npc_id}/advance", advancement.advance, name="advance_companion")
class AdvanceCompanion(Body):
    """A GM's counts at once, and a player's waits for them."""

    feats: v.Names = []
    skills: v.Counts = {}
    increases: Annotated[list[Annotated[str, v.one_of(ABILITIES)]], v.at_most(limits.CHOICES)] = []
    bonus_tricks: v.Names = []
    evolutions: v.Counts = Field({}, description="An eidolon's are all chosen afresh.")
    level: Annotated[int, v.whole(1, TOP_LEVEL + 1)] | None = Field(None, description="A cohort's next.")
    classes: v.Words = ""
    text: v.Prose = ""

    def arguments(self) -> dict[str, Any]:
        return gathered(super().arguments(), choices=Choices, step=advancement.Step)


@write("/companions/{npc_id}/advance/drop", advancement.drop_proposal)
class DropProposal(Versioned, Noted):
    pass


write("/companions/{npc_id}/advance/approve", advancement.approve_proposal)(Versioned)
write("/companions/{npc_id}/advance/later", advancement.put_off)(Body)
