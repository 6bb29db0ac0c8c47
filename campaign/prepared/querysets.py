from collections.abc import Callable
from functools import lru_cache
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import EmptyResultSet
from django.db.models import Q, QuerySet

from campaign.prepared.shapes import Sieve, Value, filled, shape_of
from campaign.prepared.statements import Statement

SHAPES_KEPT = 128
EVERY_ROW = slice(None)
_NOBODY = UUID(int=0)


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
        statement = self._statement(shape_of((*conditions, *lookups.items()), values), window)
        return statement.run(values) if statement else []

    def _write(self, shape: Any, window: slice) -> Statement | None:
        stand_ins: list[Value] = [about := uuid4()]
        try:
            return Statement(self._rows(about).filter(*filled(shape, stand_ins))[window], stand_ins)
        except EmptyResultSet:
            return None
