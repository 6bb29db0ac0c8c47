"""The only code that knows how a queryset runs: its compiler writes SQL, and says what each column is."""

from collections.abc import Callable, Iterable, Sequence
from functools import Placeholder, lru_cache, partial
from json import JSONDecoder
from operator import itemgetter
from typing import Any
from uuid import UUID

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import JSONField, Model, QuerySet, UUIDField
from django.db.models import query as django
from django.db.models.expressions import Col

from campaign.prepared.cursors import cursor_for
from campaign.prepared.shapes import Value

MOST_PLANNED_VALUES = 200
_parsed_id, _parsed_json = lru_cache(maxsize=16_384)(UUID), JSONDecoder().raw_decode

type Reader = Callable[[Any], Any]
_LISTED: dict[type, Reader] = {django.ValuesListIterable: tuple, django.FlatValuesListIterable: itemgetter(0)}


class Statement:
    def __init__(self, rows: QuerySet[Any, Any], stand_ins: list[Value]) -> None:
        compiler: Any = rows.query.get_compiler(rows.db)
        self._alias, (self._sql, params) = rows.db, compiler.as_sql()
        assert not compiler.has_extra_select, "A distinct query must select all that it sorts by."
        places = {value: place for place, value in enumerate(_adapted(stand_ins, compiler.connection))}
        # Each is the place of a caller's value, or else a constant.
        self._params = [(places.get(param), param) for param in params]
        if compiler.connection.vendor == "postgresql":
            self._spell_out_constants(compiler.connection.schema_editor().quote_value)
        self._readers, self._build = _readers(compiler), _builder(rows, compiler)

    def _spell_out_constants(self, quoted: Callable[[Any], str]) -> None:
        """A plan that is kept must be made without its parameters, so it should have as few as it can."""
        self._sql = self._sql.replace("%%", "%%%%") % tuple(
            quoted(param).replace("%", "%%") if place is None else "%s" for place, param in self._params
        )
        self._params = [(place, param) for place, param in self._params if place is not None]

    def run(self, values: list[Value]) -> list[Any]:
        connection = connections[self._alias]
        adapted = _adapted(values, connection)
        params = [param if place is None else adapted[place] for place, param in self._params]
        planned = len(params) <= MOST_PLANNED_VALUES
        with cursor_for(self._sql, connection) if planned else connection.cursor() as cursor:
            cursor.execute(self._sql, params)
            found = cursor.fetchall()
        return list(map(self._build, map(self._read, found) if self._readers else found))

    def _read(self, stored: Sequence[Any]) -> list[Any]:
        row = list(stored)
        for place, read in self._readers:
            if (value := row[place]) is not None:
                row[place] = read(value)
        return row


def _adapted(values: list[Value], connection: BaseDatabaseWrapper) -> list[Any]:
    if connection.features.has_native_uuid_field:
        return values
    return [each.hex if type(each) is UUID else each for each in values]


def _readers(compiler: Any) -> list[tuple[int, Reader]]:
    """For each column that the driver does not give in its final form. None of them changes a NULL."""
    found = compiler.get_converters([column for column, *_ in compiler.select])
    return [
        (place, read)
        for place, (own, column) in found.items()
        for read in _of(column, own, compiler.connection)
    ]


def _of(column: Any, converters: Iterable[Any], connection: BaseDatabaseWrapper) -> list[Reader]:
    if isinstance(column.output_field, UUIDField):
        # SQLite stores ids as text, and the same few recur in every row of every request.
        return [_parsed_id]
    if isinstance(column, Col) and isinstance(column.output_field, JSONField):
        return [lambda text: _parsed_json(text)[0]]
    return [partial(each, Placeholder, column, connection) for each in converters]


def _builder(rows: Any, compiler: Any) -> Reader:
    if rows._iterable_class is not django.ModelIterable:
        return _LISTED[rows._iterable_class]
    assert not compiler.annotation_col_map, "Annotations are read with values_list."
    alias, model, (first, *_, last) = rows.db, rows.model, compiler.klass_info["select_fields"]
    names = [column.target.attname for column, *_ in compiler.select[first : last + 1]]
    related = django.get_related_populators(compiler.klass_info, compiler.select, alias, rows._fetch_mode)

    def build(row: Sequence[Any]) -> Model:
        instance: Model = model.from_db(alias, names, row[first : last + 1])
        for each in related:
            each.populate(row, instance)
        return instance

    return build
