from uuid import UUID

from pydantic import Field

from campaign.actions import interactions
from campaign.api import values as v
from campaign.api.bodies import Body, Noted
from campaign.api.routing import write
from campaign.api.shapes import Shape


class Interaction(Shape):
    id: UUID
    pc_id: UUID
    npc_id: UUID
    text: str
    profound: bool
    then_raise: bool


@write("/pcs/{pc_id}/contacts/{npc_id}/interactions", interactions.log_interaction)
class LogInteraction(Body):
    """A GM's counts at once, and a player's waits for them."""

    text: v.Prose = ""
    profound: v.Flag = False
    then_raise: v.Flag = False
    numbers: v.Numbers = {}


@write("/interactions/{interaction_id}/count", interactions.count_interaction)
class CountInteraction(Body):
    profound: v.Flag
    die: v.Die | None = None
    reply: v.Prose = ""


write("/interactions/{interaction_id}/drop", interactions.drop_interaction)(Noted)


@write("/pcs/{pc_id}/contacts/{npc_id}/raise-trust", interactions.raise_trust)
class RaiseTrust(Body):
    die: v.Die | None = None
    modifier: v.Bonus = Field(0, description="A GM's only.")
    reason: v.Words = ""
    numbers: v.Numbers = {}
