"""Gifts and interactions (R7–R10)."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from rules.bonds import Bond
from rules.checks import Challenge, Modifier, Roll, bond_challenge
from rules.dice import Die
from rules.house import HouseRules
from rules.refusals import Refusal
from rules.sheets import Sheet
from rules.skills import Check, CheckKind

DC_PER_RANK = 2
PENALTY_BELOW_TERRIBLE = -5


class Quality(IntEnum):
    TERRIBLE = 1
    POOR = 2
    ACCEPTABLE = 3
    GOOD = 4
    PERFECT = 5

    @property
    def label(self) -> str:
        return self.name.title()


@dataclass(frozen=True, slots=True)
class Terms:
    base_dc: int
    points: int
    margin_for_one_more: int | None


TERMS = {
    Quality.TERRIBLE: Terms(25, 1, None),
    Quality.POOR: Terms(20, 1, 10),
    Quality.ACCEPTABLE: Terms(15, 1, 5),
    Quality.GOOD: Terms(10, 1, 5),
    Quality.PERFECT: Terms(5, 2, 10),
}


@dataclass(frozen=True, slots=True)
class RatedGift:
    bond: Bond
    quality: Quality
    challenge: Challenge


@dataclass(frozen=True, slots=True)
class GiftResult:
    roll: Roll
    gained: int
    bond: Bond


def check_named(text: str) -> Check:
    check = Check.named(text)
    if check.kind is CheckKind.SAVE:
        raise Refusal("A gift is given with a skill, not a save.", rule="R7", field="check")
    return check


def rate(
    bond: Bond,
    sheet: Sheet,
    check: Check,
    quality: Quality,
    house: HouseRules,
    *,
    repetition: int = 0,
    situational: Iterable[Modifier] = (),
) -> RatedGift:
    bond.require_room_to_grow()
    lowered = Quality(max(quality - repetition, Quality.TERRIBLE))
    steps_below_terrible = lowered - (quality - repetition)
    extras = [
        Modifier("affinity", int(bond.affinity) if house.affinity_on_gifts else 0),
        Modifier("repetition", steps_below_terrible * PENALTY_BELOW_TERRIBLE),
        *situational,
    ]
    dc = TERMS[lowered].base_dc + DC_PER_RANK * bond.target
    return RatedGift(bond, lowered, bond_challenge(sheet, check, dc, bond.target, extras))


def give(gift: RatedGift, die: Die) -> GiftResult:
    gained = points_for(gift, die)
    return GiftResult(Roll(gift.challenge, die), gained, gift.bond.gaining(gained))


def points_for(gift: RatedGift, die: Die) -> int:
    roll, terms = Roll(gift.challenge, die), TERMS[gift.quality]
    gained = terms.points if roll.passed else 0
    if terms.margin_for_one_more is not None and roll.margin >= terms.margin_for_one_more:
        gained += 1
    return gained
