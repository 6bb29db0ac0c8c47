"""The Leadership scores, and the cohort and followers that they allow (P4–P6)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules import printed
from rules.checks import Modifier
from rules.sheets import ability_modifier

LEAST_LEVEL = 7
COHORT_LEVELS_BELOW = 2
FOLLOWER_LEVELS = range(1, 7)
FOLLOWER_TRUST = 4


class Factor(NamedTuple):
    label: str
    amount: int
    on_cohort: bool = True
    on_followers: bool = True


GENEROUS, KEEPS_ANIMAL, OTHER_ALIGNMENT = "generous", "keeps_animal", "other_alignment"
COHORT_DEATHS, FOLLOWER_DEATHS = "cohort_deaths", "follower_deaths"
FACTORS = {
    "renown": Factor("Great renown", 2),
    GENEROUS: Factor("Fair and generous", 1),
    "power": Factor("A special power", 1),
    "failure": Factor("Known for failure", -1),
    "aloof": Factor("Aloof", -1),
    "cruel": Factor("Cruel", -2),
    KEEPS_ANIMAL: Factor("Has a familiar, special mount or animal companion", -2, on_followers=False),
    OTHER_ALIGNMENT: Factor("The cohort’s alignment differs", -1, on_followers=False),
    COHORT_DEATHS: Factor("Caused a cohort’s death", -2, on_followers=False),
    "stronghold": Factor("Has a stronghold or base", 2, on_cohort=False),
    "roving": Factor("Always on the move", -1, on_cohort=False),
    FOLLOWER_DEATHS: Factor("Caused the death of followers", -1, on_cohort=False),
}
# The one factor that counts each time is a number. The others are ticks.
TICKS = tuple(key for key in FACTORS if key != COHORT_DEATHS)

_TABLE = {int(row["score"]): row for row in printed.rows("leadership_table")}


@dataclass(frozen=True, slots=True)
class Score:
    modifiers: tuple[Modifier, ...]

    @property
    def total(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)

    def look_up(self, column: str) -> int:
        return int(_TABLE[min(max(self.total, min(_TABLE)), max(_TABLE))][column])


@dataclass(frozen=True, slots=True)
class Leader:
    level: int
    charisma: int
    # How many times each factor applies.
    factors: Mapping[str, int]

    @property
    def cohort_score(self) -> Score:
        return self._score([key for key, factor in FACTORS.items() if factor.on_cohort])

    @property
    def follower_score(self) -> Score:
        return self._score([key for key, factor in FACTORS.items() if factor.on_followers])

    @property
    def cap_by_score(self) -> int:
        return self.cohort_score.look_up("cohort_level")

    @property
    def cap_by_level(self) -> int:
        return max(self.level - COHORT_LEVELS_BELOW, 0)

    @property
    def cohort_cap(self) -> int:
        return min(self.cap_by_score, self.cap_by_level)

    @property
    def slots(self) -> dict[int, int]:
        score = self.follower_score
        return {level: score.look_up(f"followers_l{level}") for level in FOLLOWER_LEVELS}

    def why_no_cohort_of(self, level: int) -> str:
        if level > self.cap_by_level:
            below = f"{COHORT_LEVELS_BELOW} levels below their leader"
            return f"A cohort stays {below}, so level {self.cap_by_level} is the most."
        if level > self.cap_by_score:
            allowed = f"a cohort of level {self.cap_by_score} at most" if self.cap_by_score else "no cohort"
            return f"A Leadership score of {self.cohort_score.total} allows {allowed}."
        return ""

    def _score(self, keys: list[str]) -> Score:
        base = Modifier("level", self.level), Modifier("Charisma", ability_modifier(self.charisma))
        counted = ((FACTORS[key], times) for key in keys if (times := self.factors.get(key, 0)))
        return Score(
            base
            + tuple(
                Modifier(factor.label + (f" × {times}" if times > 1 else ""), factor.amount * times)
                for factor, times in counted
            )
        )
