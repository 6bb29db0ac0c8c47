from typing import Annotated, Any
from uuid import UUID

from pydantic import Field

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import rank_ups
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body, Versioned, gathered
from campaign.api.routing import read, write
from campaign.api.shapes import Row, Shape, at
from campaign.queries import odds, scripts

OptionIndex = Annotated[int, v.whole(0, limits.CHECKS_PER_STEP)]


@write("/pcs/{pc_id}/bonds/{npc_id}/rank-ups", rank_ups.ask_rank_up)
class AskRankUp(Body):
    text: v.Prose = ""


@write("/pcs/{pc_id}/bonds/{npc_id}/played-rank-ups", rank_ups.start_rank_up)
class Ruling(Body):
    """With no dice, Troth rolls every step."""

    hand_over: v.Flag = Field(False, description="Let the player roll.")
    dice: Annotated[list[v.Die], v.at_most(limits.STEPS)] = []
    options: Annotated[list[OptionIndex | None], v.at_most(limits.STEPS)] = Field(
        [], description="The check for each remaining step, counted from 0. Null takes the likeliest."
    )
    modifier: v.Bonus = 0
    reason: v.Words = ""
    reply: v.Prose = ""
    numbers: v.Numbers = {}

    def arguments(self) -> dict[str, Any]:
        return gathered(super().arguments(), ruling=rank_ups.Ruling)


@write("/requests/{request_id}/answer-rank-up", rank_ups.answer_rank_up)
class AnswerRankUp(Ruling, Versioned):
    pass


@write("/requests/{request_id}/roll", rank_ups.roll_step)
class RollStep(Versioned):
    """For the step that the player has been handed the dice for."""

    option: OptionIndex = Field(description="Its place among the turn's `choices`, counted from 0.")
    seen_check: v.Name = Field(description="That choice's `check`.")
    die: v.Die | None = None
    numbers: v.Numbers = {}


write("/requests/{request_id}/take-back", rank_ups.take_back)(Versioned)


class Option(Shape):
    check: str = at("check.name")
    kind: str = at("check.kind")
    dc: int


class OptionOdds(Row):
    option: Option
    challenge: s.Challenge | None


class StepOdds(Shape):
    number: int
    line: str
    passed: bool
    options: list[OptionOdds]


class RankUpOdds(Shape):
    lacking: s.Lacking
    steps: list[StepOdds]
    chance: float | None
    bonuses: list[s.Modifier]
    starts_over: bool


@read("/pcs/{pc_id}/bonds/{npc_id}/rank-up-odds", RankUpOdds, gm_only=True)
def get_rank_up_odds(viewer: Viewer, pc_id: UUID, npc_id: UUID, modifier: v.QueryBonus = 0) -> object:
    pair = access.pair(viewer, pc_id, npc_id)
    return odds.of_rank_up(pair, scripts.next_for(pair), odds.Supposing(modifier=modifier))
