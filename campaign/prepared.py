"""Querysets whose SQL is written once and run many times.

The ORM takes about five times as long to write one of Troth's queries as the database takes to answer it,
which was half the time of an action. Only SQL is kept here, never a row, so nothing can go stale.
"""

from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.core.exceptions import EmptyResultSet
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import Case, Model, Q, QuerySet, UUIDField, When
lazy from django.db.backends.postgresql.base import ServerBindingCursor

SHAPES_KEPT, PLANS_KEPT, MOST_PLANNED_VALUES = 128, 300, 200
# Above any number in a prepared queryset, and small enough for every integer column.
FIRST_STAND_IN = 20_000
EVERY_ROW = slice(None)
_NOBODY = UUID(int=0)
_parsed = lru_cache(maxsize=16_384)(UUID)


class Key(str):
    """Text that names a row, as an id does. Any other text is part of a condition's shape."""


type Value = UUID | int | Key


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


class Prepared[Row]:
    """`Prepared(rows).where(…)` is `list(rows.filter(…))`, for lookups that compare a column with a value.

    Conditions that differ only in their ids and numbers share their SQL.
    Where a join needs an id, `rows` is a function of it, and `where` takes it as `about`.
    """

    def __init__(self, rows: QuerySet[Any, Row] | Callable[[UUID], QuerySet[Any, Row]]) -> None:
        self._rows = rows if callable(rows) else lambda _: rows
        self._statement = lru_cache(SHAPES_KEPT)(self._write)

    def where(
        self, *conditions: Q | Sieve, window: slice = EVERY_ROW, about: UUID = _NOBODY, **lookups: Any
    ) -> list[Row]:
        values: list[Value] = [about]
        shape = _shape(Q(*conditions, **lookups), values)
        statement = self._statement(shape, window.start, window.stop)
        return statement.run(values) if statement else []

    def _write(self, shape: Any, start: int | None, stop: int | None) -> _Statement | None:
        stand_ins: list[Value] = [about := uuid4()]
        try:
            return _Statement(self._rows(about).filter(_filled(shape, stand_ins))[start:stop], stand_ins)
        except EmptyResultSet:
            return None


class _Statement:
    """The only code that knows how a queryset runs: by asking its query for a compiler, and that for SQL."""

    def __init__(self, rows: QuerySet[Any, Any], stand_ins: list[Value]) -> None:
        self.rows, self.alias = rows, rows.db
        self.compiler: Any = rows.query.get_compiler(self.alias)
        self.sql, self.params = self.compiler.as_sql()
        assert not self.compiler.has_extra_select, "A distinct query must select all that it sorts by."
        # Converters belong to fields and to the kind of database, so they can be found once too.
        converters = self.compiler.get_converters([column for column, *_ in self.compiler.select])
        for place, (_, column) in converters.items():
            if isinstance(column.output_field, UUIDField):
                converters[place] = [_read_id], column
        self.compiler.get_converters = lambda columns: converters
        places = {value: place for place, value in enumerate(_adapted(stand_ins, self.compiler.connection))}
        self.places = [places.get(param) for param in self.params]

    def run(self, values: list[Value]) -> list[Any]:
        connection = connections[self.alias]
        adapted = _adapted(values, connection)
        params = [
            param if place is None else adapted[place]
            for param, place in zip(self.params, self.places, strict=True)
        ]
        with (
            prepared_cursor(connection)
            if len(params) <= MOST_PLANNED_VALUES
            else connection.cursor() as cursor
        ):
            cursor.execute(self.sql, params)
            found = cursor.fetchall()
        if not found:
            return []
        # Copies, because each thread has its own connection and rows.
        compiler = _twin(self.compiler, connection=connection, execute_sql=lambda *_, **__: [found])
        rows = _twin(self.rows, _query=_twin(self.rows.query, get_compiler=lambda using: compiler))
        return list(rows._iterable_class(rows))


def prepared_cursor(connection: BaseDatabaseWrapper) -> CursorWrapper:
    """Django's own writes values into the SQL, so PostgreSQL would parse and plan it anew each time."""
    if connection.vendor != "postgresql":
        return connection.cursor()
    connection.close_if_health_check_failed()
    connection.ensure_connection()
    driver = connection.connection
    usual, driver.cursor_factory = driver.cursor_factory, ServerBindingCursor
    driver.prepare_threshold, driver.prepared_max = 1, PLANS_KEPT
    try:
        return connection.cursor()
    finally:
        driver.cursor_factory = usual


def _twin(original: Any, **changes: Any) -> Any:
    """A shallow copy. A queryset's own copies are made to be changed, and cost far more."""
    twin = object.__new__(type(original))
    twin.__dict__ = original.__dict__ | changes
    return twin


def _read_id(value: str | UUID | None, *_: Any) -> UUID | None:
    """SQLite stores ids as text, and the same few recur in every row of every request."""
    return _parsed(value) if isinstance(value, str) else value


def _adapted(values: list[Value], connection: BaseDatabaseWrapper) -> list[Any]:
    if connection.features.has_native_uuid_field:
        return values
    return [each.hex if type(each) is UUID else each for each in values]


class _Condition(NamedTuple):
    children: Any
    connector: str
    negated: bool


class _Sieved(NamedTuple):
    condition: _Condition


def _shape(part: Any, values: list[Value]) -> Any:
    """A condition made hashable, with each id or number moved to `values` and its type left in its place."""
    if type(part) in (UUID, int, Key):
        values.append(part)
        return type(part)
    if isinstance(part, str):
        return part
    if isinstance(part, Q):
        return _Condition(_shape(part.children, values), part.connector, part.negated)
    if isinstance(part, Sieve):
        return _Sieved(_shape(part.condition, values))
    if isinstance(part, Among):
        return Among(part.rows, _shape(part.condition, values))
    if isinstance(part, QuerySet):
        raise TypeError("A subquery is written with Among.")
    if isinstance(part, Collection):
        return tuple([_shape(each, values) for each in part])
    return _shape(part.pk, values) if isinstance(part, Model) else part


def _filled(shape: Any, stand_ins: list[Value]) -> Any:
    """The reverse of `_shape`, with made-up values that can be found again among the SQL's parameters."""
    if shape in (UUID, int, Key):
        stand_ins.append(FIRST_STAND_IN + len(stand_ins) if shape is int else shape(uuid4().hex))
        return stand_ins[-1]
    if isinstance(shape, _Condition):
        return Q(*_filled(shape.children, stand_ins), _connector=shape.connector, _negated=shape.negated)
    if isinstance(shape, _Sieved):
        return Sieve(_filled(shape.condition, stand_ins))
    if isinstance(shape, Among):
        return shape.rows.filter(_filled(shape.condition, stand_ins))
    return tuple(_filled(each, stand_ins) for each in shape) if isinstance(shape, tuple) else shape
