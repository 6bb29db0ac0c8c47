from typing import Annotated, Any
from uuid import UUID

from pydantic import Field

from campaign import limits
from campaign.actions import honor_events
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body, Noted, gathered
from campaign.api.routing import write
from campaign.api.shapes import Row, Shape, at
from campaign.models import HonorPost
from campaign.queries.honor_events import Deed
from rules import honor_codes


class Claim(Shape):
    id: UUID = at("row.id")
    pc_id: UUID = at("pc.id")
    text: str = at("row.text")
    event: str = at("row.event")


class Unlanded(Shape):
    label: str
    points: int = at("asked")


class Rumored(Row):
    pc: s.Named
    post: Unlanded


class Rumor(Shape):
    """A deed that word of has not got out yet."""

    deed: int
    text: str
    day: int
    lands_on: int | None
    posts: list[Rumored]


@write("/honor/deeds/{deed}/make-known", honor_events.make_known)
class News(Body):
    """`deed` is a rumor's, as `/honor` gives it."""

    news: HonorPost.State = HonorPost.State.LANDED
    days: v.Days | None = Field(None, description="That the news travels. Without them, Troth rolls.")

    def arguments(self) -> dict[str, Any]:
        values = super().arguments()
        values["news"] = honor_events.News(self.news, values.pop("days"))
        return values


class ChosenEvent(Body):
    event: v.Name = Field(description="Its id in a code.")
    points: v.HonorPoints | None = None
    gp: v.Gold | None = None
    subject: v.Words = Field("", description="The city or NPC, where it counts once for each.")


@write("/honor/deeds", honor_events.record_honor)
class RecordHonor(News):
    """An honor event for several PCs, each judged by their own code."""

    pc_ids: v.Ids
    events: Annotated[list[ChosenEvent], v.at_most(limits.EVENTS)] = []
    points: v.HonorPoints | None = Field(
        None, description="For an event of your own, which `text` describes."
    )
    text: v.Prose = ""
    waive: v.Flag = Field(False, description="Count an event again in spite of its once-per limit.")
    claim_id: UUID | None = None

    def arguments(self) -> dict[str, Any]:
        values = super().arguments()
        values["reasons"] = [honor_codes.Reason(**dict(each)) for each in values.pop("events")]
        return gathered(values, deed=Deed)


write("/honor/deeds/{deed}/forget", honor_events.forget_deed)(Body)


@write("/pcs/{pc_id}/honor/claims", honor_events.claim_honor)
class ClaimHonor(Body):
    text: v.Saying
    event: v.Words = ""


write("/claims/{claim_id}/drop", honor_events.drop_claim)(Noted)
