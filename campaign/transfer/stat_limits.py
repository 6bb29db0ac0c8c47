"""What a file says of a character, kept within what a sheet accepts."""

from campaign import limits
from campaign.models.imported import Imported
from campaign.transfer.typed import quoted
from rules.refusals import Refusal
from rules.sheets import TOTALS
from rules.skills import ABILITIES

_TOTALS = range(TOTALS[0], TOTALS[1] + 1)
_RANGES = {"hp": range(1, limits.HIT_POINTS + 1), "bab": range(100)} | dict.fromkeys(ABILITIES, range(1, 100))
_LEVELS = range(1, 41)


def range_of(name: str) -> range:
    """For "hp", "bab", or the name of an ability, a save or a skill."""
    return _RANGES.get(name, _TOTALS)


def too_many() -> Refusal:
    return Refusal(f"That has over {limits.NPCS:,} characters, the most that a campaign holds.", field="file")


def bounded(found: Imported) -> Imported:
    found.name = _cut(found, "name", found.name, limits.NAME)
    found.race = _cut(found, "race", found.race, limits.NAME)
    found.gender = _cut(found, "gender", found.gender, limits.NAME)
    found.texts = {key: _cut(found, "text", text, limits.TEXT) for key, text in found.texts.items() if text}
    found.abilities = _fitting(found, found.abilities)
    found.saves = _fitting(found, found.saves)
    found.skills = _fitting(found, found.skills)
    found.untrained = [name for name in found.untrained if name in found.skills]
    found.classes = [
        (_cut(found, "class", name, limits.NAME), level)
        for name, level in found.classes
        if _fits(found, name, level, _LEVELS)
    ]
    level = sum(level for _, level in found.classes)
    found.level = level if level and _fits(found, "Level", level, _LEVELS) else None
    found.hp = found.hp if _fits(found, "hp", found.hp, range_of("hp")) else None
    found.bab = found.bab if _fits(found, "Base attack", found.bab, range_of("bab")) else None
    return found


def _cut(found: Imported, label: str, text: str, most: int) -> str:
    if len(text) > most:
        found.doubts.append(f"The {label} was cut to {most:,} characters.")
    return text[:most].rstrip()


def _fitting(found: Imported, numbers: dict[str, int]) -> dict[str, int]:
    return {name: number for name, number in numbers.items() if _fits(found, name, number, range_of(name))}


def _fits(found: Imported, label: str, number: int | None, allowed: range) -> bool:
    if number is None or number in allowed:
        return True
    found.doubts.append(
        f"{quoted(f'{label} {number}')} is not between {allowed[0]} and {allowed[-1]:,}, and was left out."
    )
    return False
