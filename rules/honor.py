"""The honor score and its ledger (H1–H3, H9)."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from rules.refusals import Refusal

MOST = 100
PER_CR = 5
CRS = ("1/8", "1/6", "1/4", "1/3", "1/2", *map(str, range(1, 41)))
NOT_A_CR = "A CR is 1/8, 1/6, 1/4, 1/3, 1/2 or a whole number up to 40."


def clamped(score: int) -> int:
    return min(max(score, 0), MOST)


def applied(score: int, asked: int) -> int:
    """How much of a change the score has room for."""
    return clamped(score + asked) - score


def pc_base(charisma: int, level: int) -> int:
    return charisma + level


def npc_base(cr: str) -> int:
    if cr not in CRS:
        raise Refusal(NOT_A_CR, rule="H3", field="cr")
    return int(Fraction(cr) * PER_CR)


def is_shamed(score: int, *, renounced: bool = False) -> bool:
    return score == 0 and not renounced


class Move(NamedTuple):
    """A change as it was asked for. One that `sets` the score ignores what came before."""

    amount: int
    sets: bool = False


def replayed(moves: Iterable[Move]) -> int:
    """The score that these changes come to. Clamping makes it differ from their sum."""
    score = 0
    for amount, sets in moves:
        score = clamped(amount if sets else score + amount)
    return score
