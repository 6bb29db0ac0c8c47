from typing import Annotated

from pydantic import BeforeValidator, Field

from campaign.access import Viewer
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.routing import read
from campaign.api.shapes import Row, Shape, at
from campaign.api.subjects.advancement import Growth, Proposal
from campaign.api.subjects.gifts import GiftOdds
from campaign.api.subjects.honor_events import Claim
from campaign.api.subjects.honor_spending import Purse
from campaign.api.subjects.interactions import Interaction
from campaign.api.subjects.pcs import SheetChange
from campaign.api.subjects.rank_ups import RankUpOdds
from campaign.api.subjects.requests import Request
from campaign.api.subjects.rests import Today
from campaign.api.subjects.tasks import Posting
from campaign.api.subjects.training import Lesson
from campaign.api.subjects.troubles import Plight
from campaign.queries import inbox

MOST_CARDS = 500


class EarlierGift(Shape):
    text: str
    check: str
    quality: s.Quality


class Card(Shape):
    request: Request
    pc: str = at("pair.pc.name")
    npc: str = at("pair.npc.name")
    likes: str = at("pair.npc.likes")
    dislikes: str = at("pair.npc.dislikes")
    bond: s.Bond = at("pair.bond")
    modifier: int = at("request.modifier")
    reason: str = at("request.reason")
    why_not: str
    gift_odds: GiftOdds | None = at("gift")
    earlier_gifts: list[EarlierGift] = at("earlier")
    rank_up_odds: RankUpOdds | None = at("rank_up")
    scene: str


class Logged(Shape):
    interaction: Interaction = at("row")
    npc: str = at("row.npc.name")
    why_not: str


class Proposed(Row):
    proposal: Proposal
    companion: Annotated[s.Named, BeforeValidator(lambda companion: companion.npc)]


class Asking(Row):
    pc: s.Named
    change: SheetChange


class Absent(Row):
    pc: s.Named
    contacts: int


class Notice(s.Named):
    notice: str = at("honor.notice")


class Inbox(Shape):
    waiting: int
    unshown: int = Field(description="Cards that a larger `size` would bring.")
    requests: list[Card] = at("cards")
    sheet_changes: Annotated[list[Asking], s.PAIRS]
    secret_fates: list[s.Face]
    honor_claims: list[Claim] = at("honor.claims")
    purses: list[Purse] = at("honor.purses")
    honor_notices: list[Notice] = at("honor.notices")
    rests: list[Today]
    interactions: list[Logged] = at("contacts.interactions")
    tasks: list[Posting] = at("contacts.tasks")
    troubles: list[Plight] = at("contacts.plights")
    absences: Annotated[list[Absent], s.PAIRS] = at("contacts.absent")
    proposals: list[Proposed] = at("companions.proposals")
    lessons: list[Lesson] = at("companions.lessons")
    growing: list[Growth] = at("companions.unattended")


@read("/inbox", Inbox, gm_only=True)
def get_inbox(viewer: Viewer, size: Annotated[int, v.within(1, MOST_CARDS)] = 10) -> object:
    """Whatever waits for an answer: at most `size` of each kind."""
    return inbox.inbox(viewer, size)
