"""Chances before a roll, from the same rules as the roll itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from campaign.models import Relationship
from rules import gifts, rank_ups
from rules.checks import Challenge, Modifier
from rules.gifts import Quality
from rules.rank_ups import Option, Script
from rules.refusals import MissingNumbers
from rules.sheets import Sheet
from rules.skills import Check


@dataclass(frozen=True)
class Supposing:
    """What the GM has typed on a card and not yet committed."""

    repetition: int = 0
    modifier: int = 0
    options: Sequence[int | None] = ()
    numbers: Mapping[str, int | None] = field(default_factory=dict)

    def sheet(self, pair: Relationship) -> Sheet:
        own = pair.pc.sheet
        return Sheet({**self.numbers, **own.numbers}, own.shamed, own.honor_skill)

    @property
    def situational(self) -> tuple[Modifier, ...]:
        return (Modifier("situation", self.modifier),)


AS_IT_STANDS = Supposing()


@dataclass(frozen=True)
class GiftOdds:
    lacking: list[Check]
    challenges: dict[Quality, Challenge | None]


@dataclass(frozen=True)
class StepOdds:
    number: int
    line: str
    passed: bool
    options: list[tuple[Option, Challenge | None]]

    @property
    def best(self) -> tuple[Option, Challenge] | None:
        known = {challenge: option for option, challenge in reversed(self.options) if challenge}
        if not all(challenge for _, challenge in self.options):
            return None
        best = rank_ups.likeliest(challenge for _, challenge in self.options if challenge)
        return known[best], best


@dataclass(frozen=True)
class RankUpOdds:
    lacking: list[Check]
    steps: list[StepOdds]
    chance: float | None
    bonuses: tuple[Modifier, ...]
    starts_over: bool


def of_gift(pair: Relationship, check: Check, supposing: Supposing = AS_IT_STANDS) -> GiftOdds:
    bond, sheet, house = pair.bond, supposing.sheet(pair), pair.campaign.house
    extra, repetition = supposing.situational, supposing.repetition
    try:
        challenges: dict[Quality, Challenge | None] = {
            quality: gifts.rate(
                bond, sheet, check, quality, house, repetition=repetition, situational=extra
            ).challenge
            for quality in Quality
        }
    except MissingNumbers:
        challenges = dict.fromkeys(Quality)
    return GiftOdds(pair.pc.sheet.lacking([check]), challenges)


def of_rank_up(pair: Relationship, script: Script, supposing: Supposing = AS_IT_STANDS) -> RankUpOdds:
    bond, sheet = pair.bond, supposing.sheet(pair)
    first = rank_ups.next_step(bond, script)

    def challenge(option: Option) -> Challenge | None:
        lacking = sheet.lacking([option.check])
        return None if lacking else rank_ups.challenge(bond, sheet, option, supposing.situational)

    steps = [
        StepOdds(
            index + 1, step.line, index < first, [(option, challenge(option)) for option in step.options]
        )
        for index, step in enumerate(script.steps)
    ]
    ahead = rank_ups.narrowed(script.steps[first:], supposing.options)
    try:
        chance = rank_ups.chance(rank_ups.best_challenges(bond, sheet, ahead, supposing.situational))
    except MissingNumbers:
        chance = None
    lacking = pair.pc.sheet.lacking(option.check for step in ahead for option in step.options)
    return RankUpOdds(lacking, steps, chance, rank_ups.bonuses(bond), script.starts_over)
