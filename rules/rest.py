"""What a short rest gives back (S2, S4)."""

from collections.abc import Collection, Iterable, Mapping

from rules.refusals import Refusal
from rules.sheets import Sheet
from rules.skills import Check, CheckKind

SPELL_LEVELS = range(1, 10)
CASTING_ABILITIES = ("Intelligence", "Wisdom", "Charisma")


def temporary_hp(max_hp: int, current_hp: int, bab: int) -> int:
    if current_hp > max_hp:
        raise Refusal(f"That is above the maximum of {max_hp}.", rule="S2", field="current_hp")
    return min(max_hp // 4 + bab, max_hp - current_hp)


def casting_checks(casts_with: Iterable[str]) -> list[Check]:
    return [Check(name, CheckKind.ABILITY) for name in casts_with]


def spell_budget(sheet: Sheet, casts_with: Collection[str]) -> int:
    sheet.require(*casting_checks(casts_with))
    return max([0, *map(sheet.bonus, casts_with)])


def spell_levels(slots: Mapping[int, int]) -> int:
    """Of so many slots at each spell level."""
    return sum(level * count for level, count in slots.items())


def require_within(budget: int, slots: Mapping[int, int]) -> None:
    if any(level not in SPELL_LEVELS or count < 0 for level, count in slots.items()):
        raise Refusal("Count the slots regained at spell levels 1 to 9.", rule="S4", field="slots")
    if (levels := spell_levels(slots)) > budget:
        message = f"That is {levels} spell levels, and this rest gives back {budget}."
        raise Refusal(
            message if budget else "This rest gives back no spell levels.", rule="S4", field="slots"
        )
