from typing import Annotated, Any
from uuid import UUID

from pydantic import Field

from campaign import access
from campaign.access import Viewer
from campaign.actions import gifts
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body, Versioned, gathered
from campaign.api.routing import read, write
from campaign.api.shapes import Row, Shape, at
from campaign.queries import odds
from rules.gifts import check_named


@write("/pcs/{pc_id}/bonds/{npc_id}/gifts", gifts.send_gift)
class SendGift(Body):
    """Log a gift, which waits for the GM's rating."""

    text: v.Saying
    check: v.Name = Field(description="A skill, such as Diplomacy or Craft (jewelry), or an ability.")
    die: v.Die | None = None
    then_rank_up: v.Flag = False
    numbers: v.Numbers = {}


class Rating(Body):
    quality: v.Quality
    repetition: Annotated[int, v.whole(0, 20)] = 0
    modifier: v.Bonus = 0
    reason: v.Words = ""
    die: v.Die | None = Field(None, description="A real d20. Without one, Troth rolls.")
    reply: v.Prose = ""
    interaction: v.Flag = False
    numbers: v.Numbers = {}

    def arguments(self) -> dict[str, Any]:
        return gathered(super().arguments(), rating=gifts.Rating)


@write("/requests/{request_id}/rate", gifts.rate_gift)
class RateGift(Rating, Versioned):
    """Rate a waiting gift, and roll it."""


@write("/pcs/{pc_id}/bonds/{npc_id}/rated-gifts", gifts.give_gift)
class GiveGift(Rating):
    """A gift said aloud: logged and rated in one go."""

    check: v.Name
    text: v.Prose = ""


class Rated(Row):
    quality: s.Quality
    challenge: s.Challenge | None


class GiftOdds(Shape):
    lacking: s.Lacking
    ratings: Annotated[list[Rated], s.PAIRS] = at("challenges")


@read("/pcs/{pc_id}/bonds/{npc_id}/gift-odds", GiftOdds, gm_only=True)
def get_gift_odds(
    viewer: Viewer,
    pc_id: UUID,
    npc_id: UUID,
    check: v.Words = "Diplomacy",
    repetition: Annotated[int, v.within(0, 20)] = 0,
    modifier: v.QueryBonus = 0,
) -> object:
    pair = access.pair(viewer, pc_id, npc_id)
    return odds.of_gift(pair, check_named(check), odds.Supposing(repetition, modifier))
