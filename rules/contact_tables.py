"""The figures and guidance that the contact rules cite (C1, C3, C5, C13)."""

from typing import NamedTuple

from rules import printed
from rules.refusals import Refusal

_WORDS = printed.document("contacts")


class Grade(NamedTuple):
    name: str
    line: str


class ContactType(NamedTuple):
    name: str
    minimum: int
    line: str


def _by_level(table: str, level: str, gp: str) -> dict[int, int]:
    return {int(row[level]): int(row[gp]) for row in printed.rows(table) if row[level]}


TRUST = {number: Grade(*each) for number, each in enumerate(_WORDS["trust"], 1)}
RISK = {number: Grade(*each) for number, each in enumerate(_WORDS["risk"], 1)}
TYPES = {each[0]: ContactType(*each) for each in _WORDS["types"]}
PARIAH = "pariah"

_BASIC_GEAR = _by_level("npc_gear", "basic_level", "total_gp")
_HEROIC_GEAR = _by_level("npc_gear", "heroic_level", "total_gp")
_WEALTH = _by_level("wealth_by_level", "level", "gp")


def gear(level: int, *, heroic: bool) -> int:
    if level not in _BASIC_GEAR:
        raise Refusal("The gear table runs from level 1 to 20.", rule="C5", field="level")
    return (_HEROIC_GEAR if heroic else _BASIC_GEAR)[level]


def moderate_loan(level: int, first_level_wealth: int | None = None) -> int | None:
    """The most that a contact lends at moderate risk. The table has no row for level 1."""
    wealth = _WEALTH.get(level, first_level_wealth)
    return None if wealth is None else wealth // 3
