from typing import Annotated
from uuid import UUID

from pydantic import Field

from campaign import limits
from campaign.actions import deeds
from campaign.api import values as v
from campaign.api.bodies import Body, Versioned
from campaign.api.routing import write


@write("/pcs/{pc_id}/bonds/{npc_id}/deeds", deeds.claim_deed)
class ClaimDeed(Body):
    text: v.Saying


@write("/requests/{request_id}/answer-deed", deeds.answer_deed)
class AnswerDeed(Versioned):
    points: v.Points
    reply: v.Prose = ""
    interaction: v.Flag = False


@write("/deeds", deeds.record_deed)
class RecordDeed(Body):
    """One deed by several PCs, which may please one NPC and offend another."""

    pc_ids: v.Ids
    points: Annotated[dict[UUID, v.Points], v.at_most(limits.NPCS)] = Field(description="By NPC.")
    text: v.Prose = ""
    interaction: v.Flag = False
