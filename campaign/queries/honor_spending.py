"""What a PC may buy in this game session, and if nothing, why not. Pages and actions both ask here."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.models import PC, Part, Spend
from campaign.prepared import Prepared
from rules.honor_spending import Price, Purchase, possible_prices

_SPENDS = Prepared(Spend.objects.order_by("sequence"))


class Quote(NamedTuple):
    price: Price
    overreach: float


@dataclass(frozen=True)
class Purse:
    pc: PC
    waiting: Spend | None
    loans: list[Spend]
    # The spend that has used up the session in play.
    used: Spend | None

    @property
    def why_not(self) -> str:
        if self.pc.fate_announced:
            return f"{self.pc.name} is out of play."
        if self.pc.honor.renounced:
            return "With no code there is no honor to spend."
        if self.loans:
            return f"Nothing else can be bought until the loan is returned: {self.loans[0].text}"
        return "This game session’s spend is used. Again next game session." if self.used else ""

    @property
    def why_no_answer(self) -> str:
        return self.why_not or ("" if self.pc.campaign.session.in_play else "No game session is in play.")

    @property
    def quotes(self) -> list[Quote]:
        return quotes(self.pc, Purchase(self.waiting.purchase), self.waiting.gp) if self.waiting else []


def purses(viewer: Viewer, pcs: Collection[PC]) -> list[Purse]:
    access.require_part(viewer, Part.HONOR)
    session = viewer.campaign.session
    present = Q(state__in=(Spend.State.WAITING, Spend.State.ON_LOAN)) | Q(session=session.number)
    rows = _SPENDS.where(present, pc__in=pcs)
    found = []
    for pc in pcs:
        own = [row for row in rows if row.pc_id == pc.id]
        used = (row for row in own if session.in_play and row.session == session.number and not row.waived)
        waiting = (row for row in own if row.state == Spend.State.WAITING)
        loans = [row for row in own if row.state == Spend.State.ON_LOAN]
        found.append(Purse(pc, next(waiting, None), loans, next(used, None)))
    return found


def purse(viewer: Viewer, pc: PC) -> Purse:
    return purses(viewer, [pc])[0]


def quotes(pc: PC, purchase: Purchase, gp: int | None) -> list[Quote]:
    if gp is None and purchase in (Purchase.GIFT, Purchase.LOAN):
        return []
    return [
        Quote(each, each.chance_of_overreaching(pc.honor.score)) for each in possible_prices(purchase, gp)
    ]
