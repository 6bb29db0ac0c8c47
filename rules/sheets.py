from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.refusals import MissingNumbers
from rules.skills import ABILITIES

UNTRAINED = None


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


@dataclass(frozen=True, slots=True)
class Sheet:
    """A PC's numbers by name: ability scores, and totals for all else. One not entered yet is absent."""

    numbers: Mapping[str, int | None] = field(default_factory=dict)
    shamed: bool = False
    honor_skill: str | None = None

    def require(self, *names: str) -> None:
        if missing := [name for name in names if name not in self.numbers]:
            raise MissingNumbers(missing)

    def bonus(self, name: str) -> int:
        number = self.numbers.get(name)
        if number is UNTRAINED:
            raise MissingNumbers([name])
        return ability_modifier(number) if name in ABILITIES else number

    def is_untrained(self, skill: str) -> bool:
        return self.numbers[skill] is UNTRAINED
