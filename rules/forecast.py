"""The chance of each rank at each coming milestone, worked out exactly from the rules that roll them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from rules import gifts, levels, rank_ups
from rules.bonds import TOP_RANK, Bond
from rules.dice import D20
from rules.gifts import Quality
from rules.house import HouseRules
from rules.rank_ups import Script
from rules.sheets import UNTRAINED, Sheet
from rules.skills import DIPLOMACY, Check, CheckKind

# Standings less likely than this are dropped. Together they stay far below a rounded percent.
NEGLIGIBLE = 2e-6


@dataclass(frozen=True, slots=True)
class Assumptions:
    """At each milestone: any deeds and level, then a gift, then a rank-up if the pair is ready."""

    quality: Quality = Quality.GOOD
    check: Check = DIPLOMACY
    skill_per_level: int = 1
    levels_per_chapter: int = 2
    deed_points_per_chapter: int = 2
    spends_a_pick: bool = True


@dataclass(frozen=True, slots=True)
class Courtship:
    bond: Bond
    sheet: Sheet
    level: int
    # For ranks 1 to 10.
    scripts: Sequence[Script]
    house: HouseRules
    milestones_per_chapter: int


class Milestone(NamedTuple):
    """What comes to the pair before their gift."""

    points: int
    levels_gained: int


def schedule(courtship: Courtship, assumed: Assumptions, length: int) -> Iterator[Milestone]:
    """Levels and deeds are spread evenly through each chapter."""

    def by(number: int, per_chapter: int) -> int:
        return number * per_chapter // courtship.milestones_per_chapter

    has_picks = assumed.spends_a_pick and levels.picks(
        courtship.sheet.numbers["Charisma"] or 0, courtship.house
    )
    gained = 0
    for number in range(1, length + 1):
        before = gained
        gained = min(by(number, assumed.levels_per_chapter), levels.TOP_LEVEL - courtship.level)
        deeds = by(number, assumed.deed_points_per_chapter) - by(number - 1, assumed.deed_points_per_chapter)
        yield Milestone(deeds + (gained - before) * levels.POINTS_PER_PICK * bool(has_picks), gained)


def grown(sheet: Sheet, by: int) -> Sheet:
    """Trained skills rise. Ability scores, saves and untrained skills stay as they are."""
    return Sheet(
        {
            name: number + by
            if number is not UNTRAINED and Check.custom(name, CheckKind.OTHER).skill
            else number
            for name, number in sheet.numbers.items()
        }
    )


class _Standing(NamedTuple):
    """What varies of a Bond. There are many thousands, and a tuple is far quicker to count."""

    rank: int
    points: int
    failures: int
    passed: int


def _standing(bond: Bond) -> _Standing:
    return _Standing(bond.rank, bond.points, bond.failures, bond.passed)


def forecast(courtship: Courtship, assumed: Assumptions, length: int) -> list[list[float]]:
    """For each milestone, the chance of holding each rank from 0 to 10 at its end."""
    start = courtship.bond

    @cache
    def bond_at(standing: _Standing) -> Bond:
        return Bond(*standing[:2], start.figures, start.affinity, *standing[2:])

    @cache
    def sheet_after(levels_gained: int) -> Sheet:
        return grown(courtship.sheet, levels_gained * assumed.skill_per_level)

    @cache
    def gift(rank: int, levels_gained: int) -> list[tuple[int, float]]:
        bond, sheet = start.at_rank(rank), sheet_after(levels_gained)
        rated = gifts.rate(bond, sheet, assumed.check, assumed.quality, courtship.house)
        counts = Counter(gifts.points_for(rated, die) for die in D20)
        return [(gained, count / len(D20)) for gained, count in counts.items()]

    @cache
    def gaining(standing: _Standing, points: int) -> _Standing:
        return _standing(bond_at(standing).gaining(points))

    @cache
    def attempt(standing: _Standing) -> tuple[int, int, list[_Standing]] | None:
        """The step that it starts at, its bonus, and where it ends on failing each step or passing all."""
        bond = bond_at(standing)
        if not bond.ready:
            return None
        script = courtship.scripts[bond.rank]
        first = rank_ups.next_step(bond, script)
        ends = [rank_ups.failed_at(bond, script, step) for step in range(first, len(script.steps))]
        bonus = sum(modifier.amount for modifier in rank_ups.bonuses(bond))
        return first, bonus, [_standing(each) for each in (*ends, rank_ups.gained(bond))]

    # Standings with the same bonus face the same odds, however they came by it.
    odds: dict[tuple[int, int, int], list[float]] = {}
    spread, found = {_standing(start): 1.0}, []
    for points, levels_gained in schedule(courtship, assumed, length):
        given, after = defaultdict[_Standing, float](float), defaultdict[_Standing, float](float)
        for standing, chance in spread.items():
            if standing.rank == TOP_RANK:
                after[standing] += chance
                continue
            for gained, share in gift(standing.rank, levels_gained):
                given[gaining(standing, points + gained)] += chance * share
        for standing, chance in given.items():
            if not (tried := attempt(standing)):
                after[standing] += chance
                continue
            first, bonus, ends = tried
            if (key := (standing.rank, bonus, levels_gained)) not in odds:
                steps = courtship.scripts[standing.rank].steps
                challenges = rank_ups.best_challenges(bond_at(standing), sheet_after(levels_gained), steps)
                odds[key] = [each.chance for each in challenges]
            for passes, end in zip(odds[key][first:], ends, strict=False):
                after[end] += chance * (1 - passes)
                chance *= passes
            after[ends[-1]] += chance
        spread = {standing: chance for standing, chance in after.items() if chance > NEGLIGIBLE}
        found.append(_by_rank(spread))
    return found


def _by_rank(spread: dict[_Standing, float]) -> list[float]:
    ranks = [0.0] * (TOP_RANK + 1)
    for standing, chance in spread.items():
        ranks[standing.rank] += chance
    total = sum(ranks)
    return [chance / total for chance in ranks]


def rollable(script: Script, sheet: Sheet) -> Script:
    """Without the checks that the sheet has no number for, wherever a step has another."""
    steps = (
        replace(
            step, options=tuple(o for o in step.options if not sheet.lacking([o.check])) or step.options[:1]
        )
        for step in script.steps
    )
    return replace(script, steps=tuple(steps))
