from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Final

from rules.refusals import MissingNumbers, Refusal
from rules.skills import ABILITIES, Check, CheckKind

UNTRAINED: Final = None


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


# The least and the most of a skill, a save or any other total.
TOTALS = (-99, 199)


def checked_number(name: str, number: int | None) -> tuple[str, int | None]:
    """A number fit for a sheet, under its proper name."""
    check = Check.custom(name, CheckKind.OTHER)
    least, most = (1, 99) if check.kind is CheckKind.ABILITY else TOTALS
    if number is UNTRAINED:
        if check.kind is not CheckKind.SKILL:
            raise Refusal(f"Only a skill can be untrained, and {name} is not one.", rule="K3", field=name)
    elif not least <= number <= most:
        raise Refusal(f"{check.name} runs from {least} to {most}.", rule="K3", field=name)
    return check.name, number


@dataclass(frozen=True, slots=True)
class Sheet:
    """A PC's numbers by name: ability scores, and totals for all else. One not entered yet is absent."""

    numbers: Mapping[str, int | None] = field(default_factory=dict)
    shamed: bool = False
    honor_skill: str | None = None

    def lacking(self, checks: Iterable[Check]) -> list[Check]:
        """What must be entered before these bond checks are rolled: each one, and a skill's key ability."""
        needed = (each for check in checks for each in (check, check.key_ability) if each)
        return [check for check in dict.fromkeys(needed) if check.name not in self.numbers]

    def require(self, *checks: Check) -> None:
        if lacking := self.lacking(checks):
            raise MissingNumbers(check.name for check in lacking)

    def bonus(self, name: str) -> int:
        number = self.numbers.get(name)
        if number is UNTRAINED:
            raise MissingNumbers([name])
        return ability_modifier(number) if name in ABILITIES else number

    def is_untrained(self, skill: str) -> bool:
        return self.numbers[skill] is UNTRAINED
