"""Directing an animal, and teaching it tricks and languages (P2, P3)."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum

from rules import printed
from rules.calendar import DAYS_IN_A_MONTH, DAYS_IN_A_WEEK
from rules.checks import Challenge, Modifier, skill_challenge
from rules.refusals import Refusal
from rules.sheets import Sheet
from rules.skills import Check, CheckKind

HANDLE_ANIMAL = Check("Handle Animal", CheckKind.SKILL)
HANDLE_DC, PUSH_DC = 10, 25
HURT, NOT_AN_ANIMAL, LINK = 2, 5, 4
TRICKS_PER_POINT = 3
SENTIENT = 3
LANGUAGE_DAYS = 3 * DAYS_IN_A_MONTH
UNLISTED_TRICK_DC = 20
RIDING_TO_COMBAT_WEEKS = 3

_ANIMALS = printed.document("animals")
TRICKS: dict[str, int] = _ANIMALS["tricks"]
PURPOSES = _ANIMALS["purposes"]


class Subject(StrEnum):
    TRICK = "trick"
    PURPOSE = "purpose"
    LANGUAGE = "language"


@dataclass(frozen=True, slots=True)
class Pupil:
    intelligence: int
    tricks: Collection[str] = ()
    # These are free, and outside the limit.
    bonus_tricks: Collection[str] = ()
    languages: Collection[str] = ()

    @property
    def limit(self) -> int:
        return self.intelligence * TRICKS_PER_POINT

    def knows(self, trick: str) -> bool:
        return trick in map(str.casefold, (*self.tricks, *self.bonus_tricks))


@dataclass(frozen=True, slots=True)
class Course:
    days: int
    # A language needs time, and no check.
    dc: int | None
    # All that the animal knows afterward.
    tricks: tuple[str, ...]
    languages: tuple[str, ...]


def course(pupil: Pupil, subject: Subject, name: str) -> Course:
    if subject is Subject.LANGUAGE:
        return _language(pupil, name)
    name, kept = name.casefold(), list(pupil.tricks)
    if subject is Subject.TRICK:
        require_learnable(pupil, name)
        dc, weeks, wanted = TRICKS.get(name, UNLISTED_TRICK_DC), 1, [name]
    elif name in PURPOSES:
        dc, weeks, wanted = (PURPOSES[name][key] for key in ("dc", "weeks", "tricks"))
        if name == "combat" and all(map(pupil.knows, riding := PURPOSES["riding"]["tricks"])):
            weeks = RIDING_TO_COMBAT_WEEKS
            kept = [each for each in kept if each in wanted or each not in riding]
    else:
        raise Refusal("Choose a purpose from the list.", rule="P3", field="purpose")
    if not (new := [trick for trick in wanted if not pupil.knows(trick)]):
        raise Refusal(f"It knows every trick for {name} already.", rule="P3", field="purpose")
    if len(kept) + len(new) > pupil.limit:
        raise Refusal(
            f"With Intelligence {pupil.intelligence} it can be taught {pupil.limit} tricks, "
            f"and this would make {len(kept) + len(new)}.",
            rule="P3",
            field=subject,
        )
    return Course(weeks * DAYS_IN_A_WEEK, dc, (*kept, *new), tuple(pupil.languages))


def require_learnable(pupil: Pupil, trick: str) -> None:
    if pupil.knows(trick):
        raise Refusal(f"It knows “{trick}” already.", rule="P3", field="trick")
    if trick == "attack anything" and not pupil.knows("attack"):
        raise Refusal("It has to learn “attack” first.", rule="P3", field="trick")


def _language(pupil: Pupil, name: str) -> Course:
    if pupil.intelligence < SENTIENT:
        raise Refusal(f"A language takes Intelligence {SENTIENT} or more.", rule="P2", field="language")
    if name.casefold() in map(str.casefold, pupil.languages):
        raise Refusal(f"It understands {name} already.", rule="P2", field="language")
    return Course(LANGUAGE_DAYS, None, tuple(pupil.tricks), (*pupil.languages, name))


def check_after(days: int) -> int:
    """The check comes halfway, so a failure wastes only that much."""
    return days // 2


def handling(
    sheet: Sheet, *, linked: bool, push: bool, hurt: bool, beast: bool, extras: Iterable[Modifier] = ()
) -> Challenge:
    """`beast` is a creature of animal wits that is not an animal."""
    dc = (PUSH_DC if push else HANDLE_DC) + HURT * hurt + NOT_AN_ANIMAL * beast
    return skill_challenge(sheet, HANDLE_ANIMAL, dc, (Modifier("link", LINK * linked), *extras))


def teaching(sheet: Sheet, dc: int, *, linked: bool, extras: Iterable[Modifier] = ()) -> Challenge:
    sheet.require(HANDLE_ANIMAL)
    if sheet.is_untrained(HANDLE_ANIMAL.name):
        raise Refusal("Teaching takes ranks in Handle Animal. A hired trainer can do it.", rule="K3")
    return skill_challenge(sheet, HANDLE_ANIMAL, dc, (Modifier("link", LINK * linked), *extras))
