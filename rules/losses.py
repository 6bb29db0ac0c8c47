"""Bringing a companion back from the dead, or replacing one (P8, P9)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple

from rules import printed
from rules.calendar import DAYS_IN_A_YEAR
from rules.companions import Kind, Nature
from rules.dice import Die
from rules.refusals import Refusal

CONSTITUTION_DRAIN = 2
RESTORATION_GP = 1_000


class Manner(StrEnum):
    """What about a death some spells cannot undo."""

    ORDINARY = ""
    DEATH_EFFECT = "death_effect"
    OLD_AGE = "old_age"
    NEVER_ALIVE = "never_alive"


class Remains(IntEnum):
    NONE = 0
    PART = 1
    WHOLE = 2


class Toll(NamedTuple):
    negative_levels: int = 0
    constitution_drain: int = 0


@dataclass(frozen=True, slots=True)
class Spell:
    name: str
    gp: int
    minutes: int
    negative_levels: int
    needs: Remains
    # How long dead it can reach: so many days, or so many for each caster level.
    days: int = 0
    days_per_level: int = 0
    least_caster_level: int = 1
    undoes: Manner = Manner.ORDINARY
    raises_outsiders: bool = False
    bonded_animals_only: bool = False

    def toll(self, class_levels: int) -> Toll:
        if class_levels > 1 or not self.negative_levels:
            return Toll(self.negative_levels)
        return Toll(constitution_drain=CONSTITUTION_DRAIN)

    def caster_level_for(self, days_dead: int) -> int:
        return max(-(-days_dead // self.days_per_level), 1) if self.days_per_level else 1


_DECADE = 10 * DAYS_IN_A_YEAR
REINCARNATE = "reincarnate"
SPELLS = {
    "raise_animal_companion": Spell(
        "Raise animal companion",
        1_000,
        1,
        2,
        Remains.WHOLE,
        days_per_level=1,
        least_caster_level=9,
        bonded_animals_only=True,
    ),
    "raise_dead": Spell("Raise dead", 5_000, 1, 2, Remains.WHOLE, days_per_level=1, least_caster_level=9),
    REINCARNATE: Spell("Reincarnate", 1_000, 10, 2, Remains.PART, days=7, undoes=Manner.OLD_AGE),
    "resurrection": Spell(
        "Resurrection",
        10_000,
        1,
        1,
        Remains.PART,
        days_per_level=_DECADE,
        least_caster_level=13,
        undoes=Manner.DEATH_EFFECT,
    ),
    "true_resurrection": Spell(
        "True resurrection",
        25_000,
        10,
        0,
        Remains.NONE,
        days_per_level=_DECADE,
        least_caster_level=17,
        undoes=Manner.DEATH_EFFECT,
        raises_outsiders=True,
    ),
}
_CANNOT_UNDO = {
    Manner.DEATH_EFFECT: "someone killed by a death effect",
    Manner.OLD_AGE: "someone who died of old age",
    Manner.NEVER_ALIVE: "a construct or an undead creature",
}


@dataclass(frozen=True, slots=True)
class Corpse:
    nature: Nature
    class_levels: int
    days_dead: int
    manner: Manner = Manner.ORDINARY
    remains: Remains = Remains.WHOLE
    constitution: int | None = None
    unwilling: bool = False


def why_no_revival(spell: Spell, corpse: Corpse, caster_level: int | None = None) -> str:
    """With no caster level, it is the least that can cast the spell."""
    if corpse.unwilling:
        return "They have refused to return."
    if spell.bonded_animals_only and not corpse.nature.bonded_animal:
        return f"{spell.name} is for an animal companion, a familiar or a bonded mount."
    if corpse.nature.outsider and not spell.raises_outsiders:
        return f"{spell.name} cannot bring back an outsider."
    if corpse.manner not in (Manner.ORDINARY, spell.undoes):
        return f"{spell.name} cannot bring back {_CANNOT_UNDO[corpse.manner]}."
    if corpse.remains < spell.needs:
        return (
            f"{spell.name} needs {'the whole body' if spell.needs is Remains.WHOLE else 'part of the body'}."
        )
    if spell.days and corpse.days_dead > spell.days:
        return f"{spell.name} reaches back {spell.days} days, and it has been {corpse.days_dead}."
    if (needed := spell.caster_level_for(corpse.days_dead)) > (caster_level or spell.least_caster_level):
        return f"After {corpse.days_dead:,} days, {spell.name.lower()} takes caster level {needed}."
    drain = spell.toll(corpse.class_levels).constitution_drain
    if corpse.constitution is not None and corpse.constitution <= drain:
        return f"With Constitution {corpse.constitution}, they would not survive the drain."
    return ""


class Form(NamedTuple):
    # Empty where the GM chooses.
    name: str
    adjustments: tuple[tuple[str, int], ...] = ()


_FORMS = printed.rows("reincarnate")


def reincarnation_die(nature: Nature, own_list: Sequence[str]) -> int:
    if nature.animal and not own_list:
        raise Refusal("List a few creatures that it could come back as.", rule="P8", field="forms")
    return len(own_list) or 100


def reincarnated(die: Die, own_list: Sequence[str]) -> Form:
    if own_list:
        return Form(own_list[die.face - 1])
    row = next(row for row in _FORMS if die.face <= int(row["d100_max"]))
    if not row["str"]:
        return Form("")
    return Form(
        row["form"], tuple((key.title(), int(row[key])) for key in ("str", "dex", "con") if int(row[key]))
    )


@dataclass(frozen=True, slots=True)
class Replacement:
    wait_days: int
    ritual_hours: int = 0
    gp_per_level: int = 0
    ends_with_a_level: bool = False
    note: str = ""

    @property
    def days(self) -> int:
        """From the loss to the first day of the new one. A ritual of a whole day takes that day."""
        return self.wait_days + self.ritual_hours // 24

    def cost(self, class_level: int) -> int:
        return self.gp_per_level * class_level

    def days_left(self, days_since: int, levels_since: int) -> int:
        return 0 if self.ends_with_a_level and levels_since > 0 else max(self.days - days_since, 0)


REPLACEMENTS = {
    Kind.FAMILIAR: Replacement(7, 8, 200),
    Kind.WITCH_FAMILIAR: Replacement(1, 8, 500),
    Kind.ANIMAL_COMPANION: Replacement(0, 24, note="The ritual is unbroken prayer, where such animals live."),
    Kind.PALADIN_MOUNT: Replacement(
        30,
        ends_with_a_level=True,
        note="A new level ends the wait. Until then, −1 on attack and weapon damage.",
    ),
    Kind.CAVALIER_MOUNT: Replacement(
        7, note="The new mount has no link, evasion or devotion until the cavalier’s next level."
    ),
}
