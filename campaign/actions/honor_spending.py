"""Buying things with honor, and paying for a loan that is kept (H7, H8)."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from campaign import access, limits
from campaign.actions import ledgers
from campaign.journal import Change, action, gm_action
from campaign.models import PC, HonorPost, Spend
from campaign.queries import honor_spending as queries
from rules import honor_spending
from rules.honor_spending import BONUS_SKILLS, SIDES, Price, Purchase
from rules.refusals import Refusal

SHOWN_DICE = 12
MOST_DICE = honor_spending.price(Purchase.GIFT, gp=limits.GP).dice


@dataclass(frozen=True)
class Pricing:
    """A cost set outright, or else dice: by the rules, or so many. `total` is what real ones came to."""

    risk: int | None = None
    dice: int | None = None
    total: int | None = None
    cost: int | None = None
    reply: str = ""


@action("asking to spend honor", player_may_undo=True)
def ask_to_spend(
    change: Change, pc_id: UUID, *, purchase: Purchase, skill: str = "", gp: int | None = None, text: str = ""
) -> None:
    pc = access.honored_pc(change.viewer, pc_id)
    purse = queries.purse(change.viewer, pc)
    if why := purse.why_not or (purse.waiting and "A request to spend honor is waiting already."):
        raise Refusal(why, rule="H7")
    spend = Spend(pc=pc, purchase=purchase.value, text=text, sequence=change.revision)
    if purchase is Purchase.SKILL:
        if skill not in BONUS_SKILLS:
            raise Refusal("Choose Bluff, Diplomacy or Intimidate.", rule="H8", field="skill")
        spend.skill = skill
    elif not text:
        raise Refusal("Say what you ask for, and from whom.", field="text")
    elif purchase is not Purchase.FAVOR:
        honor_spending.price(purchase, gp=gp)
        spend.gp = gp
    ledgers.tell(change, "spend_asked", pc.honor, what=change.add(spend).what, text=text)


@gm_action("a spend of honor")
def grant_purchase(change: Change, spend_id: UUID, *, pricing: Pricing) -> None:
    _buy(change, *_waiting(change, spend_id), pricing)


def buy_favor(change: Change, pc: PC, text: str, pricing: Pricing) -> bool:
    """Through a contact, with no request of its own."""
    spend = Spend(pc=pc, purchase=Purchase.FAVOR.value, text=text[: limits.LINE], sequence=change.revision)
    return _buy(change, queries.purse(change.viewer, pc), spend, pricing)


def _buy(change: Change, purse: queries.Purse, spend: Spend, pricing: Pricing) -> bool:
    if why := purse.why_no_answer:
        raise Refusal(why, rule="H7")
    ledger, session = purse.pc.honor, change.campaign.session.number
    cost, rolled = _cost(change, spend, pricing)
    granted = honor_spending.spend(ledger.score, cost).granted
    for waived in Spend.objects.filter(pc=spend.pc_id, session=session, waived=True):
        change.rely_on(waived)
    change.edit(spend)
    spend.session, spend.cost = session, cost
    kept = Spend.State.ON_LOAN if spend.purchase == Purchase.LOAN else Spend.State.GRANTED
    spend.state = (kept if granted else Spend.State.OVERREACHED).value
    details: dict[str, Any] = {
        "what": spend.what,
        "text": spend.text,
        "reply": pricing.reply,
        "cost": cost,
        "dice": rolled,
    }
    ledgers.tell(change, "spend", ledger, granted=granted, **details)
    label = f"{'Bought' if granted else 'Overreached for'}: {spend.what}"
    ledgers.post(change, ledger, HonorPost.Kind.SPEND, -cost, label)
    if granted and spend.skill:
        # Only a waiver allows a second bonus, and a sheet holds one.
        if ledger.bonus not in (None, spend.skill):
            ledgers.tell(change, "bonus_ended", ledger, skill=ledger.bonus)
        ledger.bonus_skill, ledger.bonus_session = spend.skill, session
    return granted


@action("dropping a request to spend honor")
def drop_spend(change: Change, spend_id: UUID, *, note: str = "") -> None:
    """The GM refuses it, or the player withdraws it. Either costs nothing."""
    purse, spend = _waiting(change, spend_id)
    gm = change.viewer.is_gm
    _drop(change, purse.pc, spend, "refused" if gm else "withdrawn", note if gm else "")


@gm_action("returning a loan")
def return_loan(change: Change, spend_id: UUID) -> None:
    spend, pc = access.spend(change.viewer, spend_id)
    if spend.state != Spend.State.ON_LOAN:
        raise Refusal("That is not out on loan.")
    change.edit(spend).state = Spend.State.GRANTED.value
    ledgers.tell(change, "loan_returned", pc.honor, text=spend.text)


@gm_action("allowing another spend")
def allow_spend(change: Change, pc_id: UUID, *, reason: str) -> None:
    pc = access.honored_pc(change.viewer, pc_id)
    if not (used := queries.purse(change.viewer, pc).used):
        raise Refusal(f"{pc.name} still has this game session’s spend.")
    change.edit(used).waived = True
    ledgers.tell(change, "limit_waived", pc.honor, what="spend of honor", text=reason)


def charge_loans(change: Change, loans: list[tuple[PC, Spend]]) -> None:
    """As a game session starts. The first of a PC's charges uses that session's spend."""
    number = change.campaign.session.number
    taken = Spend.objects.filter(pc__in=[pc for pc, _ in loans], session=number, waived=False)
    used = set(taken.values_list("pc", flat=True))
    for pc, loan in loans:
        charge = Spend(
            pc=pc, purchase=loan.purchase, state=Spend.State.CHARGED.value, sequence=change.revision
        )
        charge.session, charge.cost, charge.waived = number, loan.cost, pc.id in used
        change.add(charge)
        used.add(pc.id)
        ledgers.post(change, pc.honor, HonorPost.Kind.SPEND, -loan.cost, "A loan not returned", loan.text)


def drop_waiting(change: Change, pc: PC) -> None:
    for spend in Spend.objects.filter(pc=pc.id, state=Spend.State.WAITING):
        _drop(change, pc, spend, "withdrawn", "")


def _drop(change: Change, pc: PC, spend: Spend, outcome: str, note: str) -> None:
    change.remove(spend)
    ledgers.tell(change, "spend_dropped", pc.honor, what=spend.what, outcome=outcome, text=note)


def _waiting(change: Change, spend_id: UUID) -> tuple[queries.Purse, Spend]:
    spend, pc = access.spend(change.viewer, spend_id)
    if spend.state != Spend.State.WAITING:
        raise Refusal("This request has already been answered.")
    return queries.purse(change.viewer, pc), spend


def _cost(change: Change, spend: Spend, pricing: Pricing) -> tuple[int, dict[str, object] | None]:
    if pricing.cost is not None:
        if pricing.total is not None:
            raise Refusal("Give the dice’s total or a cost, not both.", field="cost")
        if pricing.cost < 0:
            raise Refusal("A cost cannot be below 0.", rule="H7", field="cost")
        return pricing.cost, None
    purchase = Purchase(spend.purchase)
    if purchase is Purchase.FAVOR and not (pricing.risk or pricing.dice):
        raise Refusal("Choose the dice for this favor, or set a cost.", rule="H7", field="dice")
    usual = honor_spending.price(purchase, gp=spend.gp, risk=pricing.risk or 1)
    price = Price(purchase, pricing.dice) if pricing.dice and not pricing.risk else usual
    faces = [change.roll(SIDES) for _ in range(price.dice)] if pricing.total is None else []
    total = sum(faces) or pricing.total or 0
    shown = faces if len(faces) <= SHOWN_DICE else []
    return price.cost(total), {"count": price.dice, "faces": shown, "total": total, "typed": not faces}
