"""What honor buys, and at what price (H7, H8)."""

from bisect import bisect_left
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from math import comb

from rules.contacts import LEAST_RISK, MOST_RISK
from rules.refusals import Refusal

SIDES = 6
GP_PER_DIE = 2_000
BONUS_SKILLS = ("Bluff", "Diplomacy", "Intimidate")


class Purchase(StrEnum):
    SKILL = "skill"
    FAVOR = "favor"
    GIFT = "gift"
    LOAN = "loan"


@dataclass(frozen=True, slots=True)
class Price:
    purchase: Purchase
    dice: int

    def cost(self, total: int) -> int:
        if not self.dice <= total <= self.dice * SIDES:
            message = f"{self.dice}d{SIDES} comes to {self.dice} to {self.dice * SIDES}, not {total}."
            raise Refusal(message, rule="K5", field="total")
        return max(total // 2, 1) if self.purchase is Purchase.LOAN else total

    @property
    def least(self) -> int:
        return self.cost(self.dice)

    @property
    def most(self) -> int:
        return self.cost(self.dice * SIDES)

    def chance_of_overreaching(self, score: int) -> float:
        totals = range(self.dice, self.dice * SIDES + 1)
        affordable = bisect_left(totals, True, key=lambda total: not spend(score, self.cost(total)).granted)
        rolls: int = SIDES**self.dice
        return (rolls - _rolls_below(self.dice, totals.start + affordable)) / rolls


@lru_cache(maxsize=1024)
def _rolls_below(dice: int, total: int) -> int:
    """How many ways the dice come to less than `total`, by inclusion and exclusion."""
    overflows = range((total - 1 - dice) // SIDES + 1)
    return sum((-1) ** n * comb(dice, n) * comb(total - 1 - SIDES * n, dice) for n in overflows)


def price(purchase: Purchase, *, gp: int | None = None, risk: int = 1) -> Price:
    """`risk` is how much a favor asks, from 1 to 5."""
    match purchase:
        case Purchase.SKILL:
            return Price(purchase, 1)
        case Purchase.FAVOR:
            return Price(purchase, risk)
        case Purchase.GIFT | Purchase.LOAN:
            if gp is None:
                raise Refusal("Give its value in gp.", rule="H7", field="gp")
            return Price(purchase, max(-(-gp // GP_PER_DIE), 1))


def possible_prices(purchase: Purchase, gp: int | None) -> list[Price]:
    """Before the GM has said how much a favor asks."""
    return list(dict.fromkeys(price(purchase, gp=gp, risk=risk) for risk in range(LEAST_RISK, MOST_RISK + 1)))


@dataclass(frozen=True, slots=True)
class Spent:
    granted: bool
    score: int


def spend(score: int, cost: int) -> Spent:
    """Reaching too high takes all of the score, and buys nothing."""
    return Spent(granted=cost <= score, score=max(score - cost, 0))
