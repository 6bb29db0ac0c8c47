"""Conditions without their ids and numbers. Those of one shape share their SQL."""

from collections.abc import Collection
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.db.models import Case, Model, Q, QuerySet, When

# Above any number in a prepared queryset, and small enough for every integer column.
FIRST_STAND_IN = 20_000


class Key(str):
    """Text that names a row, as an id does. Any other text is part of a condition's shape."""


type Value = UUID | int | Key
_VALUES, _CONSTANTS = {UUID, int, Key}, {str, bool, type(None)}


class Sieve(Case):
    """A condition that is checked row by row, and that no planner can see into.

    Both databases guess badly at how many rows a condition leaves, and then read a campaign's whole history
    where one index would have led straight to the answer. Sieving the rest leaves them only that index.
    """

    def __init__(self, condition: Q) -> None:
        super().__init__(When(condition, then=True), default=False)
        self.condition = condition


class Among(NamedTuple):
    """A subquery, for an `in` lookup. `rows` must be a constant, since it is part of the shape."""

    rows: QuerySet[Any, Any]
    condition: Q


class _Condition(NamedTuple):
    children: Any
    connector: str
    negated: bool


class _Sieved(NamedTuple):
    condition: _Condition


def shape_of(part: Any, values: list[Value]) -> Any:
    """A condition made hashable, with each id or number moved to `values` and its type left in its place."""
    if (kind := type(part)) in _VALUES:
        values.append(part)
        return kind
    if kind is tuple or kind is list:
        return _each(part, values)
    if kind is Q:
        return _Condition(_each(part.children, values), part.connector, part.negated)
    if kind is Sieve:
        return _Sieved(shape_of(part.condition, values))
    if kind is Among:
        return Among(part.rows, shape_of(part.condition, values))
    if isinstance(part, QuerySet):
        raise TypeError("A subquery is written with Among.")
    if isinstance(part, Model):
        return shape_of(part.pk, values)
    return _each(part, values) if isinstance(part, Collection) and not isinstance(part, str) else part


def _each(parts: Collection[Any], values: list[Value]) -> tuple[Any, ...]:
    return tuple([each if type(each) in _CONSTANTS else shape_of(each, values) for each in parts])


def filled(shape: Any, stand_ins: list[Value]) -> Any:
    """The reverse of `shape_of`, with made-up values that can be found again among the SQL's parameters."""
    if shape in (UUID, int, Key):
        stand_ins.append(FIRST_STAND_IN + len(stand_ins) if shape is int else shape(uuid4().hex))
        return stand_ins[-1]
    if isinstance(shape, _Condition):
        return Q(*filled(shape.children, stand_ins), _connector=shape.connector, _negated=shape.negated)
    if isinstance(shape, _Sieved):
        return Sieve(filled(shape.condition, stand_ins))
    if isinstance(shape, Among):
        return shape.rows.filter(filled(shape.condition, stand_ins))
    return tuple(filled(each, stand_ins) for each in shape) if isinstance(shape, tuple) else shape
