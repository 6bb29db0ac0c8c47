"""The kinds of value that a request carries."""

from enum import IntEnum
from typing import Annotated, Any, Literal
from uuid import UUID

from django.utils.text import normalize_newlines
from pydantic import AfterValidator, Field, GetPydanticSchema, StrictBool, StringConstraints
from pydantic_core import PydanticCustomError, core_schema

from campaign import limits
from campaign.transfer.typed import plain
from rules import bonds, companions, contacts, gifts, honor, levels
from rules.sheets import TOTALS

# PostgreSQL can store every character but this one.
NO_NUL = r"^[^\x00]*$"


def whole(least: int, most: int) -> Any:
    """Strict, so that `true` is never taken for 1."""
    return Field(ge=least, le=most, strict=True)


def within(least: int, most: int) -> Any:
    """For a number in an address, which comes as text."""
    return Field(ge=least, le=most)


def at_most(length: int) -> Any:
    return Field(max_length=length)


def one_of(choices: Any) -> GetPydanticSchema:
    return GetPydanticSchema(lambda *_: core_schema.literal_schema([str(each) for each in choices]))


def by_name(enum: type[IntEnum]) -> GetPydanticSchema:
    """A script says "good", and not the number that Troth keeps for it."""
    named = {each.name.lower(): each for each in enum}
    schema = core_schema.no_info_after_validator_function(named.get, core_schema.literal_schema(list(named)))
    return GetPydanticSchema(lambda *_: schema)


def _said(text: str) -> str:
    if not text:
        raise PydanticCustomError("blank", "This cannot be blank")
    return text


def _text(most: int) -> StringConstraints:
    return StringConstraints(max_length=most, pattern=NO_NUL)


REQUIRED = AfterValidator(_said)
Flag = StrictBool
Words = Annotated[str, _text(limits.NAME), AfterValidator(plain)]
Line = Annotated[str, _text(limits.LINE), AfterValidator(plain)]
Prose = Annotated[str, _text(limits.TEXT), AfterValidator(lambda text: normalize_newlines(text).strip())]
Name = Annotated[Words, REQUIRED]
Reason = Annotated[Line, REQUIRED]
Saying = Annotated[Prose, REQUIRED]
Names = Annotated[list[Name], at_most(limits.CHOICES)]
Tags = Annotated[list[Line], at_most(limits.TAGS)]
Ids = Annotated[list[UUID], at_most(limits.NPCS)]

Revision = Annotated[int, whole(0, limits.REVISIONS)]
Day = Annotated[int, whole(0, limits.DAYS)]
Days = Annotated[int, whole(1, 9_999)]
Die = Annotated[int, whole(1, 20)]
Bonus = Annotated[int, whole(-limits.BONUS, limits.BONUS)]
Points = Annotated[int, whole(-limits.POINTS, limits.POINTS)]
Rank = Annotated[int, whole(0, bonds.TOP_RANK)]
Level = Annotated[int, whole(1, levels.TOP_LEVEL)]
Score = Annotated[int, whole(1, 99)]
Count = Annotated[int, whole(0, 99)]
Trust = Annotated[int, whole(contacts.LEAST_TRUST, contacts.MOST_TRUST)]
Risk = Annotated[int, whole(contacts.LEAST_RISK, contacts.MOST_RISK)]
HonorPoints = Annotated[int, whole(-honor.MOST, honor.MOST)]
Gold = Annotated[int, whole(1, limits.GP)]
Total = Annotated[int, whole(*TOTALS)]
Figures = Annotated[
    list[Annotated[int, whole(0, limits.POINTS)]], Field(min_length=bonds.TOP_RANK, max_length=bonds.TOP_RANK)
]
Numbers = Annotated[
    dict[Name, Total | None],
    Field(
        max_length=limits.SHEET_NUMBERS, description="Ability scores and totals by name. Null is untrained."
    ),
]
Counts = Annotated[dict[Name, Score], at_most(limits.CHOICES)]
Totals = Annotated[dict[Name, Total], at_most(limits.SHEET_NUMBERS)]
Quality = Annotated[gifts.Quality, by_name(gifts.Quality)]
Affinity = Annotated[bonds.Affinity, by_name(bonds.Affinity)]
ChallengeRating = Annotated[str, one_of(honor.CRS)]
Alignment = Annotated[str, one_of(["", *companions.ALIGNMENTS])]
Clock = Literal["session", "milestone"]
PageNumber = Annotated[int, within(1, 9_999)]
QueryBonus = Annotated[int, within(-limits.BONUS, limits.BONUS)]
