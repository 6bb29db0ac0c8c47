"""What each spell could do for a dead companion (P8)."""

from typing import NamedTuple

from campaign.models import Companion
from rules import losses
from rules.losses import Corpse, Manner, Remains, Spell, Toll


class Prospect(NamedTuple):
    key: str
    spell: Spell
    toll: Toll
    why_not: str


def corpse(companion: Companion, remains: Remains, constitution: int | None) -> Corpse:
    """`constitution` is the score before any drain."""
    score = constitution or companion.numbers.get("Constitution")
    return Corpse(
        companion.nature,
        companion.level,
        companion.campaign.days.elapsed - companion.left_on,
        Manner(companion.manner),
        remains,
        score and score - companion.constitution_drain,
        companion.unwilling,
    )


def prospects(
    companion: Companion,
    remains: Remains = Remains.WHOLE,
    caster_level: int | None = None,
    constitution: int | None = None,
) -> list[Prospect]:
    body = corpse(companion, remains, constitution)
    return [
        Prospect(key, spell, spell.toll(body.class_levels), losses.why_no_revival(spell, body, caster_level))
        for key, spell in losses.SPELLS.items()
        if body.nature.bonded_animal or not spell.bonded_animals_only
    ]
