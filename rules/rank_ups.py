"""Attempts at the next rank, and what it awards (R4, R10–R15)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain, repeat
from math import prod

from rules.bonds import BREAKTHROUGHS, Bond
from rules.checks import Challenge, Modifier, Roll, bond_challenge
from rules.dice import Die
from rules.house import HouseRules, XPMode
from rules.refusals import MissingNumbers, Refusal
from rules.sheets import Sheet
from rules.skills import DIPLOMACY, Check

RETRY_BONUS = 2
BREAKTHROUGH_STEPS = 3
XP = (135, 200, 800, 1_200, 1_600, 4_800, 6_400, 9_600, 12_800, 28_800)
REWARD_KINDS = {4: "Skilled Bond", 7: "Bonus Trait", 10: "Teamwork Feat"}


@dataclass(frozen=True, slots=True)
class Option:
    check: Check
    dc: int


@dataclass(frozen=True, slots=True)
class Step:
    options: tuple[Option, ...]
    line: str = ""

    def option(self, index: int) -> Option:
        if not 0 <= index < len(self.options):
            raise Refusal("This step does not offer that check.", rule="R12")
        return self.options[index]


@dataclass(frozen=True, slots=True)
class Script:
    steps: tuple[Step, ...]
    starts_over: bool = False


class Outcome(StrEnum):
    GAINED = "gained"
    FAILED = "failed"
    UNFINISHED = "unfinished"


@dataclass(frozen=True, slots=True)
class Attempt:
    first_step: int
    rolls: tuple[Roll, ...]
    outcome: Outcome
    bond: Bond


def script_for(rank: int, house: HouseRules, written: Sequence[Step], *, starts_over: bool) -> Script:
    if written:
        return Script(tuple(written), starts_over)
    step = Step((Option(DIPLOMACY, house.default_dc_base + house.default_dc_per_rank * rank),))
    return Script((step,) * (BREAKTHROUGH_STEPS if rank in BREAKTHROUGHS else 1), starts_over)


def require_ready(bond: Bond) -> None:
    bond.require_room_to_grow()
    if not bond.ready:
        raise Refusal(f"Not ready: rank {bond.target} needs {bond.short} more camaraderie.", rule="R11")


def next_step(bond: Bond, script: Script) -> int:
    # The GM may have shortened the script since the last attempt. A rank is never gained without a roll.
    return min(bond.passed, len(script.steps) - 1)


def narrowed(steps: Sequence[Step], choices: Sequence[int | None]) -> tuple[Step, ...]:
    """The steps with only their chosen checks. One with no choice made keeps them all."""
    return tuple(
        step if choice is None else replace(step, options=(step.option(choice),))
        for step, choice in zip(steps, chain(choices, repeat(None)), strict=False)
    )


def retry_bonus(bond: Bond) -> int:
    return RETRY_BONUS * bond.failures


def bonuses(bond: Bond) -> tuple[Modifier, ...]:
    candidates = (
        Modifier("surplus", bond.surplus),
        Modifier("affinity", int(bond.affinity)),
        Modifier("retry", retry_bonus(bond)),
    )
    return tuple(modifier for modifier in candidates if modifier.amount)


def challenge(bond: Bond, sheet: Sheet, option: Option, situational: Iterable[Modifier] = ()) -> Challenge:
    return bond_challenge(sheet, option.check, option.dc, bond.target, (*bonuses(bond), *situational))


def likeliest(challenges: Iterable[Challenge]) -> Challenge:
    return max(challenges, key=lambda each: (each.chance, each.edge))


def best_challenges(
    bond: Bond, sheet: Sheet, steps: Iterable[Step], situational: Sequence[Modifier] = ()
) -> list[Challenge]:
    """The likeliest check of each step. Every number that is lacking is asked for at once."""
    best, missing = [], list[str]()
    for step in steps:
        challenges = []
        for option in step.options:
            try:
                challenges.append(challenge(bond, sheet, option, situational))
            except MissingNumbers as lack:
                missing += lack.names
        if not missing:
            best.append(likeliest(challenges))
    if missing:
        raise MissingNumbers(missing)
    return best


def chance(challenges: Iterable[Challenge]) -> float:
    return prod(each.chance for each in challenges)


def attempt(bond: Bond, script: Script, challenges: Iterable[Challenge], dice: Iterable[Die]) -> Attempt:
    """Roll on from the next step, until one fails, the rank is gained, or the challenges or dice run out."""
    require_ready(bond)
    first, rolls = next_step(bond, script), list[Roll]()
    for step, each, die in zip(range(first, len(script.steps)), challenges, dice, strict=False):
        rolls.append(Roll(each, die))
        if not rolls[-1].passed:
            return Attempt(first, tuple(rolls), Outcome.FAILED, failed_at(bond, script, step))
    if first + len(rolls) < len(script.steps):
        return Attempt(first, tuple(rolls), Outcome.UNFINISHED, replace(bond, passed=first + len(rolls)))
    return Attempt(first, tuple(rolls), Outcome.GAINED, gained(bond))


def failed_at(bond: Bond, script: Script, step: int) -> Bond:
    return replace(bond, failures=bond.failures + 1, passed=0 if script.starts_over else step)


def gained(bond: Bond) -> Bond:
    return replace(bond, rank=bond.target, points=bond.needed, failures=0, passed=0)


def xp_each(rank: int, house: HouseRules, party_size: int = 1) -> int:
    """What each PC who shares in a rank's XP receives."""
    match house.xp_mode:
        case XPMode.TO_PC:
            return XP[rank - 1]
        case XPMode.SPLIT:
            return XP[rank - 1] // party_size
        case XPMode.UNUSED:
            return 0
