from typing import Annotated, Any
from uuid import UUID

from pydantic import Field

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import honor_spending
from campaign.actions.honor_spending import MOST_DICE
from campaign.api import values as v
from campaign.api.bodies import Body, Noted, Reasoned, gathered
from campaign.api.routing import read, write
from campaign.api.shapes import Shape, at
from campaign.queries import honor_spending as queries
from rules.honor_spending import SIDES, Purchase


class Spend(Shape):
    id: UUID
    pc_id: UUID
    purchase: str
    state: str
    skill: str
    gp: int | None
    text: str
    cost: int


class Quote(Shape):
    dice: int = at("price.dice")
    least: int = at("price.least")
    most: int = at("price.most")
    overreach: float = Field(description="The chance of its costing more than the PC has.")


class Purse(Shape):
    pc_id: UUID = at("pc.id")
    waiting: Spend | None
    quotes: list[Quote]
    loans: list[Spend]
    why_not: str


class Quotes(Shape):
    items: list[Quote]


@read("/pcs/{pc_id}/honor/quotes", Quotes)
def list_quotes(
    viewer: Viewer,
    pc_id: UUID,
    purchase: Purchase = Purchase.SKILL,
    gp: Annotated[int, v.within(1, limits.GP)] | None = None,
) -> object:
    return {"items": queries.quotes(access.honored_pc(viewer, pc_id), purchase, gp)}


@write("/pcs/{pc_id}/honor/spends", honor_spending.ask_to_spend)
class AskToSpend(Body):
    purchase: Purchase
    skill: v.Words = ""
    gp: v.Gold | None = None
    text: v.Line = ""


class FavorPricing(Body):
    total: Annotated[int, v.whole(1, MOST_DICE * SIDES)] | None = Field(None, description="Of real dice.")
    cost: Annotated[int, v.whole(0, limits.POINTS)] | None = Field(None, description="In place of dice.")


@write("/spends/{spend_id}/grant", honor_spending.grant_purchase)
class GrantPurchase(FavorPricing):
    risk: v.Risk | None = None
    dice: Annotated[int, v.whole(1, MOST_DICE)] | None = None
    reply: v.Prose = ""

    def arguments(self) -> dict[str, Any]:
        return gathered(super().arguments(), pricing=honor_spending.Pricing)


write("/spends/{spend_id}/drop", honor_spending.drop_spend)(Noted)
write("/spends/{spend_id}/return", honor_spending.return_loan)(Body)
write("/pcs/{pc_id}/honor/another-spend", honor_spending.allow_spend)(Reasoned)
