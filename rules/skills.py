"""What can be rolled: skills, abilities, saves, and whatever else a GM names."""

import re
from dataclasses import dataclass
from enum import StrEnum

from rules import printed
from rules.refusals import Refusal

ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
SAVES = ("Fortitude", "Reflex", "Will")


@dataclass(frozen=True, slots=True)
class Skill:
    name: str
    ability: str
    trained_only: bool
    has_specialties: bool


def _read_skills() -> dict[str, Skill]:
    ability = {name[:3].lower(): name for name in ABILITIES}
    return {
        row["skill"]: Skill(
            row["skill"], ability[row["ability"]], row["trained_only"] == "1", row["has_specialties"] == "1"
        )
        for row in printed.rows("skills")
    }


SKILLS = _read_skills()


def ability_named(text: str, *, field: str) -> str:
    """In full, or by its first three letters."""
    for name in ABILITIES:
        if text.title() in (name, name[:3]):
            return name
    raise Refusal(f"“{text}” is not an ability.", field=field)


class CheckKind(StrEnum):
    SKILL = "skill"
    ABILITY = "ability"
    SAVE = "save"
    ATTACK = "attack"
    OTHER = "other"
    OTHER_CHARISMA = "other_charisma"


# The kinds that a GM may give to a check of their own.
CUSTOM_KINDS = (CheckKind.OTHER, CheckKind.OTHER_CHARISMA, CheckKind.ATTACK)
_LISTED = {
    name.casefold(): (name, kind)
    for names, kind in ((SKILLS, CheckKind.SKILL), (ABILITIES, CheckKind.ABILITY), (SAVES, CheckKind.SAVE))
    for name in names
}


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    kind: CheckKind

    @classmethod
    def named(cls, text: str) -> Check:
        """The skill, ability or save of this name, however it is spaced or capitalized."""
        head, _, rest = text.casefold().partition("(")
        head, detail = " ".join(head.split()), " ".join(re.sub(r"\)\s*$", "", rest).split())
        skill = SKILLS.get(head.title())
        if skill and skill.has_specialties:
            if not detail:
                raise Refusal(f"Say which kind of {skill.name}.", rule="K3", field="check")
            return cls(f"{skill.name} ({detail})", CheckKind.SKILL)
        if listed := _LISTED.get(f"{head} ({detail})" if detail else head):
            return cls(*listed)
        raise Refusal(f"“{text}” is not a skill, an ability or a save.", rule="K3", field="check")

    @classmethod
    def custom(cls, text: str, kind: CheckKind) -> Check:
        """A check of the GM's own. One that is really a listed check must share that check's number."""
        try:
            return cls.named(text)
        except Refusal:
            return cls(" ".join(text.split()), kind)

    @property
    def skill(self) -> Skill | None:
        if self.kind is not CheckKind.SKILL:
            return None
        return SKILLS.get(self.name) or SKILLS[self.name.partition(" (")[0]]

    @property
    def key_ability(self) -> Check | None:
        return Check(skill.ability, CheckKind.ABILITY) if (skill := self.skill) else None

    @property
    def charisma_based(self) -> bool:
        ability = skill.ability if (skill := self.skill) else self.name
        return ability == "Charisma" or self.kind is CheckKind.OTHER_CHARISMA


DIPLOMACY = Check("Diplomacy", CheckKind.SKILL)
