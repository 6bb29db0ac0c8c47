"""Gaining, raising and losing trust (C2, C4, C10, C11)."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from rules.calendar import DAYS_IN_A_MONTH, DAYS_IN_A_YEAR
from rules.checks import Challenge, Modifier, Roll, skill_challenge
from rules.dice import Die
from rules.refusals import Refusal
from rules.sheets import Sheet
from rules.skills import DIPLOMACY

LEAST_TRUST, MOST_TRUST = 1, 5
LEAST_RISK, MOST_RISK = 1, 5
INTERACTIONS_NEEDED = 5
PROFOUND_BONUS = 5
TRUST_DCS = {1: 20, 2: 15, 3: 10, 4: 15, 5: 20}


class Cadence(StrEnum):
    MONTHLY = "monthly"
    YEARLY = "yearly"
    NEVER = "never"


PERIODS = {Cadence.MONTHLY: DAYS_IN_A_MONTH, Cadence.YEARLY: DAYS_IN_A_YEAR}


def shifted(trust: int, by: int) -> int:
    return min(max(trust + by, LEAST_TRUST), MOST_TRUST)


def makes_a_contact(interactions: int, *, profound: bool) -> bool:
    return profound or interactions >= INTERACTIONS_NEEDED


def raise_challenge(
    sheet: Sheet,
    trust: int,
    frustration: int,
    dc_increase: int,
    *,
    profound: bool,
    extras: Iterable[Modifier] = (),
) -> Challenge:
    if trust == MOST_TRUST:
        raise Refusal("Trust is at its highest.", rule="C4")
    bonus = Modifier("profound", PROFOUND_BONUS if profound else 0)
    return skill_challenge(sheet, DIPLOMACY, TRUST_DCS[trust] + frustration + dc_increase, (bonus, *extras))


def trust_after_raising(trust: int, roll: Roll) -> int:
    return shifted(trust, 1 if roll.passed else 0)


def absence_checks_owed(days_apart: int, cadence: Cadence) -> int:
    return max(days_apart, 0) // PERIODS[cadence] if cadence in PERIODS else 0


def absence_challenge(sheet: Sheet, trust: int, frustration: int) -> Challenge:
    return skill_challenge(sheet, DIPLOMACY, TRUST_DCS[trust] + frustration)


def drift(sheet: Sheet, trust: int, frustration: int, dice: Iterable[Die]) -> Iterator[tuple[Roll, int]]:
    """Each absence check and the trust after it, until the dice run out or there is nothing left to lose."""
    for die in dice:
        roll = Roll(absence_challenge(sheet, trust, frustration), die)
        trust = shifted(trust, 0 if roll.passed else -1)
        yield roll, trust
        if trust == LEAST_TRUST:
            return


class Consequence(NamedTuple):
    """What a critical failure asks of the PC, and what follows if it is not put right."""

    loss: int
    future_penalty: int
    dc_increase: int
    gear_share: Fraction | None = None
    deadline_days: int | None = None

    def price(self, gear: int | None) -> int | None:
        return int(gear * self.gear_share) if gear is not None and self.gear_share else None


# By effective risk. At risk 1 there is none.
CONSEQUENCES = {
    2: Consequence(1, 1, 0, gear_share=Fraction(1, 3)),
    3: Consequence(2, 2, 5, gear_share=Fraction(1, 2)),
    4: Consequence(3, 0, 5),
    5: Consequence(4, 0, 5, deadline_days=7),
}
