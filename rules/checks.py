"""A d20 and labelled modifiers against a DC (K1–K4, R9)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.dice import D20, Die
from rules.refusals import Refusal
from rules.sheets import Sheet
from rules.skills import Check, CheckKind, Skill

SHAME = -2
HONOR_BONUS = 5
UNTRAINED_KNOWLEDGE_DC = 10


@dataclass(frozen=True, slots=True)
class Modifier:
    label: str
    amount: int


@dataclass(frozen=True, slots=True)
class Challenge:
    """A check before its die is cast. Odds and the real roll both come from here."""

    check: Check
    dc: int
    modifiers: tuple[Modifier, ...]
    instead_of: str = ""

    @property
    def bonus(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)

    @property
    def edge(self) -> int:
        return self.bonus - self.dc

    @property
    def lowest_passing_face(self) -> int:
        """From 1, when any die passes, to 21, when none does."""
        naturals_count = self.check.kind in (CheckKind.SAVE, CheckKind.ATTACK)
        least, most = (2, 20) if naturals_count else (1, 21)
        return min(max(-self.edge, least), most)

    @property
    def chance(self) -> float:
        return (21 - self.lowest_passing_face) / 20


@dataclass(frozen=True, slots=True)
class Roll:
    challenge: Challenge
    die: Die

    @property
    def total(self) -> int:
        return self.die.face + self.challenge.bonus

    @property
    def margin(self) -> int:
        return self.total - self.challenge.dc

    @property
    def passed(self) -> bool:
        return self.die.face >= self.challenge.lowest_passing_face


@dataclass(frozen=True, slots=True)
class Contest:
    """An opposed check. The PC must roll higher, so the NPC's total sets their DC one above it (K2)."""

    own: Challenge
    theirs: tuple[Modifier, ...]

    def their_total(self, die: Die) -> int:
        return die.face + sum(modifier.amount for modifier in self.theirs)

    def against(self, their_die: Die) -> Challenge:
        return replace(self.own, dc=self.their_total(their_die) + 1)

    def roll(self, die: Die, their_die: Die) -> Roll:
        return Roll(self.against(their_die), die)

    @property
    def chance(self) -> float:
        return sum(self.against(die).chance for die in D20) / len(D20)


def situational(amount: int, reason: str) -> tuple[Modifier, ...]:
    if amount and not reason:
        raise Refusal("Give the modifier a reason.", rule="K5", field="reason")
    return (Modifier(reason, amount),) if amount else ()


def skill_challenge(sheet: Sheet, check: Check, dc: int, extras: Iterable[Modifier] = ()) -> Challenge:
    sheet.require(check)
    return Challenge(check, dc, _own_modifiers(sheet, check) + tuple(each for each in extras if each.amount))


def bond_challenge(sheet: Sheet, check: Check, dc: int, target: int, extras: Iterable[Modifier]) -> Challenge:
    """A gift or rank-up check: the skill, or its key ability at a lower DC, whichever is better (R9)."""
    extras = tuple(modifier for modifier in extras if modifier.amount)
    skill = check.skill
    if skill is None:
        return Challenge(check, dc, _own_modifiers(sheet, check) + extras)
    sheet.require(check)
    ability = Check(skill.ability, CheckKind.ABILITY)
    by_ability = Challenge(ability, dc - target, _own_modifiers(sheet, ability) + extras, check.name)
    if sheet.is_untrained(check.name) and not _usable_untrained(skill, dc):
        return by_ability
    by_skill = Challenge(check, dc, _own_modifiers(sheet, check) + extras)
    return by_ability if by_ability.edge > by_skill.edge else by_skill


def _usable_untrained(skill: Skill, dc: int) -> bool:
    return not skill.trained_only or (skill.name.startswith("Knowledge") and dc <= UNTRAINED_KNOWLEDGE_DC)


def _own_modifiers(sheet: Sheet, check: Check) -> tuple[Modifier, ...]:
    if (skill := check.skill) and sheet.is_untrained(check.name):
        modifiers = [Modifier(f"{check.name}, untrained", sheet.bonus(skill.ability))]
    else:
        modifiers = [Modifier(check.name, sheet.bonus(check.name))]
    if check.name == sheet.honor_skill:
        modifiers.append(Modifier("honor", HONOR_BONUS))
    if sheet.shamed and (check.charisma_based or check.name == "Will"):
        modifiers.append(Modifier("shamed", SHAME))
    return tuple(modifiers)
