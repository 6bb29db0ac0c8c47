"""Asking a contact for something, and how it turns out (C3, C5–C9)."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules.calendar import DAYS_IN_A_WEEK
from rules.checks import Challenge, Contest, Modifier, Roll, skill_challenge
from rules.dice import D20
from rules.refusals import Refusal
from rules.sheets import Sheet
from rules.skills import DIPLOMACY, Check, CheckKind

BASE_DC = 10
RETRY_BONUS = 4
RETRY_DIE = 4
MOST_EXTRA_TIME = 4
CRITICAL_MARGIN = -5


class Outcome(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    CRITICAL = "critical"
    ABANDONED = "abandoned"


def check_named(text: str) -> Check:
    check = Check.named(text)
    if check.kind is CheckKind.SAVE:
        raise Refusal("A task is done with a skill or an ability, not a save.", rule="C7", field="check")
    return check


def effective_risk(risk: int, minimum: int) -> int:
    return max(risk, minimum)


def enticement(gear: int) -> int:
    return gear // 2


def refuses(trust: int, risk: int, *, enticed: bool) -> bool:
    return risk > trust + (1 if enticed else 0)


def negotiation(
    sheet: Sheet, diplomacy: int, risk: int, frustration: int, *, retry: bool, extras: Iterable[Modifier] = ()
) -> Contest:
    """The PC's Diplomacy against the contact's, at this effective risk."""
    against = (
        Modifier("risk", risk),
        Modifier("frustration", frustration),
        Modifier("tried before", RETRY_BONUS if retry else 0),
    )
    theirs = (Modifier(DIPLOMACY.name, diplomacy), *(each for each in against if each.amount))
    return Contest(skill_challenge(sheet, DIPLOMACY, 0, extras), theirs)


@dataclass(frozen=True, slots=True)
class Job:
    """`risk` is the task's own, whatever the contact's minimum."""

    cr: str
    risk: int
    modifier: int = 0
    long_term: bool = False
    extra_time: int = 0

    @property
    def dc(self) -> int:
        return (
            BASE_DC
            + int(Fraction(self.cr))
            + self.risk
            + self.modifier
            - min(self.extra_time, MOST_EXTRA_TIME)
        )

    @property
    def days(self) -> int:
        return (1 + self.extra_time) * (DAYS_IN_A_WEEK if self.long_term else 1)

    def challenge(self, check: Check, bonus: int) -> Challenge:
        return Challenge(check, self.dc, (Modifier(check.name, bonus),))


def outcome(roll: Roll) -> Outcome:
    if roll.passed:
        return Outcome.SUCCESS
    return Outcome.CRITICAL if roll.margin <= CRITICAL_MARGIN else Outcome.FAILURE


def chance_of(wanted: Outcome, challenge: Challenge) -> float:
    return sum(outcome(Roll(challenge, die)) is wanted for die in D20) / len(D20)
