"""What a master's level makes due to a companion, and which choices are allowed (P3)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from rules import printed, training
from rules.companions import Growth
from rules.levels import TOP_LEVEL
from rules.refusals import Refusal
from rules.sheets import ability_modifier
from rules.skills import ABILITIES, Check, CheckKind

_ANIMALS = printed.document("animals")
ANIMAL_FEATS: list[str] = _ANIMALS["feats"]
ANIMAL_SKILLS: list[str] = _ANIMALS["skills"]
_FEAT_NAMED = {feat.casefold(): feat for feat in ANIMAL_FEATS} | {
    f"{weight} armor proficiency": f"Armor Proficiency ({weight})" for weight in ("light", "medium", "heavy")
}
LATER_FEATS_FROM_HIT_DICE = 3
EIDOLON_RANKS_PER_HIT_DIE = 6
# What a cavalier's new mount goes without until their next level.
OF_THE_BOND = ("link", "evasion", "devotion", "improved evasion")


@dataclass(frozen=True, slots=True)
class Stage:
    """A row of a table. The counts are totals up to that level."""

    hit_dice: int = 0
    bab: int | None = None
    feats: int = 0
    increases: int = 0
    bonus_tricks: int = 0
    evolution_pool: int = 0
    intelligence: int | None = None
    # The rest is only shown.
    figures: tuple[tuple[str, str], ...] = ()
    abilities: tuple[str, ...] = ()


_SHOWN = {
    "hd": ("Hit Dice", "{}"),
    "bab": ("Base attack", "+{}"),
    "fort": ("Fortitude", "+{}"),
    "ref": ("Reflex", "+{}"),
    "will": ("Will", "+{}"),
    "good_save": ("Good saves", "+{}"),
    "bad_save": ("Bad save", "+{}"),
    "natural_armor": ("Natural armor", "+{}"),
    "armor_bonus": ("Armor", "+{}"),
    "str_dex_bonus": ("Str and Dex", "+{}"),
    "evolution_pool": ("Evolution pool", "{}"),
    "max_attacks": ("Most attacks", "{}"),
    "int": ("Intelligence", "{}"),
}
_COUNTED = {
    "hd": "hit_dice",
    "bab": "bab",
    "feats": "feats",
    "ability_increases_total": "increases",
    "bonus_tricks": "bonus_tricks",
    "evolution_pool": "evolution_pool",
    "int": "intelligence",
}
# Each table, with the column that holds the level at which a row starts.
_TABLES = {
    Growth.ANIMAL: (printed.rows("animal_companion"), "effective_level"),
    Growth.EIDOLON: (printed.rows("eidolon"), "summoner_level"),
    Growth.FAMILIAR: (printed.rows("familiar"), "master_level_min"),
}


@cache
def stage(growth: Growth, level: int) -> Stage:
    """By the master's effective level, or a cohort's own."""
    level = min(max(level, 1), TOP_LEVEL)
    if growth is Growth.COHORT:
        return Stage(hit_dice=level, feats=(level + 1) // 2, increases=level // 4)
    if growth is Growth.NONE:
        return Stage()
    table, column = _TABLES[growth]
    reached = [row for row in table if int(row[column]) <= level]
    row = reached[-1]
    return Stage(
        **{name: int(row[key]) for key, name in _COUNTED.items() if key in row},
        figures=tuple((label, form.format(row[key])) for key, (label, form) in _SHOWN.items() if key in row),
        abilities=tuple(
            gain.replace("_", " ") for each in reached for gain in each["gains"].split(";") if gain
        ),
    )


def gains(before: Stage, after: Stage) -> list[tuple[str, str, str]]:
    """Each figure that moves, with what it was and is, and then each new ability."""
    moved = zip(before.figures, after.figures, strict=True)
    figures = [(label, old, new) for (label, old), (_, new) in moved if old != new]
    return figures + [(ability, "", "") for ability in after.abilities if ability not in before.abilities]


@dataclass(frozen=True, slots=True)
class Choices:
    feats: list[str] = field(default_factory=list)
    skills: Mapping[str, int] = field(default_factory=dict)
    increases: list[str] = field(default_factory=list)
    bonus_tricks: list[str] = field(default_factory=list)
    # An eidolon's are chosen afresh each time. The others add up.
    evolutions: Mapping[str, int] = field(default_factory=dict)

    def then(self, more: Choices) -> Choices:
        return Choices(
            [*self.feats, *more.feats],
            dict(Counter(self.skills) + Counter(more.skills)),
            [*self.increases, *more.increases],
            [*self.bonus_tricks, *more.bonus_tricks],
            dict(more.evolutions or self.evolutions),
        )


class Room(NamedTuple):
    """How many of each are still to be chosen. Below 0 is too many."""

    feats: int = 0
    skill_ranks: int = 0
    increases: int = 0
    bonus_tricks: int = 0
    evolution_points: int = 0


@dataclass(frozen=True, slots=True)
class Build:
    """An animal or an eidolon at its master's level, with what has been chosen for it."""

    growth: Growth
    level: int
    intelligence: int
    chosen: Choices = field(default_factory=Choices)
    taught: Sequence[str] = ()
    learns_tricks: bool = True

    @property
    def stage(self) -> Stage:
        return stage(self.growth, self.level)

    @property
    def held_to_the_lists(self) -> bool:
        return self.growth is Growth.ANIMAL and self.intelligence < training.SENTIENT

    @property
    def room(self) -> Room:
        base = EIDOLON_RANKS_PER_HIT_DIE if self.growth is Growth.EIDOLON else 1
        ranks = self.stage.hit_dice * max(base + ability_modifier(self.intelligence), 1)
        return Room(
            self.stage.feats - len(self.chosen.feats),
            ranks - sum(self.chosen.skills.values()),
            self.stage.increases - len(self.chosen.increases),
            self.stage.bonus_tricks * self.learns_tricks - len(self.chosen.bonus_tricks),
            self.stage.evolution_pool - sum(self.chosen.evolutions.values()),
        )


_ROOM_FIELDS = {
    "feats": ("feat", "feat"),
    "skill_ranks": ("skill rank", "skill"),
    "increases": ("ability increase", "increase"),
    "bonus_tricks": ("bonus trick", "trick"),
    "evolution_points": ("evolution point", "evolution"),
}


def allowed(build: Build, asked: Choices) -> Choices:
    """The choices under their proper names, or a refusal. An increase to Intelligence counts for the rest."""
    smarter = replace(build, intelligence=build.intelligence + asked.increases.count("Intelligence"))
    tricks = [trick.casefold() for trick in asked.bonus_tricks]
    for place, trick in enumerate(tricks):
        known = [*build.chosen.bonus_tricks, *tricks[:place]]
        training.require_learnable(training.Pupil(build.intelligence, build.taught, known), trick)
    feats = [_animal_feat(smarter, feat) for feat in asked.feats]
    choices = _named(replace(asked, feats=feats, bonus_tricks=tricks), build.chosen, build.stage.hit_dice)
    if smarter.held_to_the_lists and (odd := [name for name in choices.skills if name not in ANIMAL_SKILLS]):
        raise _off_the_list(smarter, odd[0], "skill")
    after = replace(smarter, chosen=build.chosen.then(choices)).room
    for (noun, name), had, left in zip(_ROOM_FIELDS.values(), smarter.room, after, strict=True):
        # What the GM has granted beyond the table stands, and only blocks more of the same.
        if left < min(had, 0):
            over = min(had, 0) - left
            raise Refusal(f"That is {over} {noun}{'s' * (over > 1)} too many.", rule="P3", field=name)
    return choices


def allowed_for_cohort(level: int, chosen: Choices, asked: Choices) -> Choices:
    """For the step up to `level`. Feats and skill ranks depend on a class, so the GM judges how many."""
    if len(asked.increases) > due_to_cohort(level).increases:
        raise Refusal("An ability goes up by one at every fourth level.", rule="P3", field="increase")
    return replace(_named(asked, chosen, level), bonus_tricks=[], evolutions={})


def due_to_cohort(level: int) -> Room:
    before, after = stage(Growth.COHORT, level - 1), stage(Growth.COHORT, level)
    return Room(feats=after.feats - before.feats, increases=after.increases - before.increases)


def _named(asked: Choices, chosen: Choices, hit_dice: int) -> Choices:
    if any(ability not in ABILITIES for ability in asked.increases):
        raise Refusal("Choose an ability.", rule="P3", field="increase")
    feats = [feat.casefold() for feat in chosen.feats]
    for feat in asked.feats:
        if feat.casefold() in feats and feat.casefold() != "improved natural armor":
            raise Refusal(f"{feat} has been taken already.", rule="P3", field="feat")
        feats.append(feat.casefold())
    skills = Counter[str]()
    for typed, ranks in asked.skills.items():
        check = Check.custom(typed, CheckKind.OTHER)
        if check.kind is not CheckKind.SKILL:
            raise Refusal(f"“{typed}” is not a skill’s full name.", rule="P3", field="skill")
        skills[check.name] += ranks
        if skills[check.name] + chosen.skills.get(check.name, 0) > hit_dice:
            message = f"{check.name} can have {hit_dice} ranks in all, one for each Hit Die."
            raise Refusal(message, rule="P3", field="skill")
    return replace(asked, skills=dict(skills))


def _animal_feat(build: Build, typed: str) -> str:
    """A listed feat may carry a detail, as in “Skill Focus (Stealth)”."""
    head, _, detail = typed.replace(":", "(").partition("(")
    if not (feat := _FEAT_NAMED.get(typed.casefold()) or _FEAT_NAMED.get(head.strip().casefold())):
        if build.held_to_the_lists:
            raise _off_the_list(build, typed, "feat")
        return typed
    too_young = build.growth is Growth.ANIMAL and build.stage.hit_dice < LATER_FEATS_FROM_HIT_DICE
    if too_young and feat in _ANIMALS["later_feats"]:
        raise Refusal(
            f"{feat} has to wait for {LATER_FEATS_FROM_HIT_DICE} Hit Dice.", rule="P3", field="feat"
        )
    return feat if "(" in feat or not detail else f"{feat} ({detail.strip(' )')})"


def _off_the_list(build: Build, name: str, what: str) -> Refusal:
    return Refusal(
        f"{name} is not an animal {what}. With Intelligence {build.intelligence} it is held to that list; "
        f"at {training.SENTIENT} it can take any.",
        rule="P3",
        field=what,
    )
