from typing import Annotated, Any
from uuid import UUID

from ninja import Query
from pydantic import Field

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import story
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import KEPT, Body, Edit, Finding
from campaign.api.routing import read, write
from campaign.api.shapes import Page, Shape, at
from campaign.api.subjects.rank_ups import Option
from campaign.models import Part
from campaign.queries import scripts
from campaign.queries import story as queries
from rules import rank_ups
from rules.skills import CUSTOM_KINDS, Check, CheckKind


class Passage(Shape):
    rank: int
    text: str
    teller: str


class Reward(Shape):
    rank: int
    kind: str
    name: str
    text: str


class Story(Shape):
    npc: s.Face = at("face")
    rank: int
    passages: list[Passage]
    rewards: list[Reward]


@read("/pcs/{pc_id}/story", Page[Story])
def list_stories(viewer: Viewer, pc_id: UUID, finding: Query[Finding]) -> object:
    """What a PC has learned and won."""
    return queries.of_pc(viewer, access.own_pc(viewer, pc_id), finding.search)


@write("/pcs/{pc_id}/bonds/{npc_id}/note", story.write_note)
class WriteNote(Edit):
    text: v.Prose


@write("/pcs/{pc_id}/bonds/{npc_id}/share", story.share_passage)
class Share(Body):
    rank: v.Rank
    with_ids: v.Ids


class Step(Shape):
    line: str
    options: list[Option]


class Script(Shape):
    rank: int
    scene: str
    steps: list[Step] = at("written_steps")
    starts_over: bool
    reveal: str
    reward_name: str
    reward: str


class Scripts(Shape):
    items: list[Script]


@read("/npcs/{npc_id}/ranks", Scripts, gm_only=True)
def list_ranks(viewer: Viewer, npc_id: UUID) -> object:
    """What is written for each of the ten."""
    access.require_part(viewer, Part.BONDS)
    return {"items": scripts.all_ten(access.npc(viewer, npc_id))}


class NewOption(Body):
    check: v.Name
    kind: CheckKind = Field(CheckKind.SKILL, description="Counts only for a check of your own.")
    dc: Annotated[int, v.whole(0, 199)]

    @property
    def option(self) -> rank_ups.Option:
        own = self.kind in CUSTOM_KINDS
        return rank_ups.Option(
            Check.custom(self.check, self.kind) if own else Check.named(self.check), self.dc
        )


class NewStep(Body):
    line: v.Line = ""
    options: Annotated[list[NewOption], v.at_most(limits.CHECKS_PER_STEP)]


@write("/npcs/{npc_id}/ranks/{rank}", story.write_rank)
class WriteRank(Edit):
    scene: v.Prose = KEPT
    steps: Annotated[list[NewStep], v.at_most(limits.STEPS)] = KEPT
    starts_over: v.Flag = KEPT
    reveal: v.Prose = KEPT
    reward_name: v.Words = KEPT
    reward: v.Prose = KEPT

    def arguments(self) -> dict[str, Any]:
        values = super().arguments()
        if "steps" in values:
            values["steps"] = [
                rank_ups.Step(tuple(each.option for each in step.options), step.line) for step in self.steps
            ]
        return values
