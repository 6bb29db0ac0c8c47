"""A file's tables as rows, with each value held to its field."""

import json
import re
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations
from django.db.models import Model

from campaign.models import Journaled
from campaign.transfer.campaign_shapes import SHAPES, is_shallow
from campaign.transfer.campaign_tables import EXPORTED, AnyField, Row, Tables, columns
from rules.refusals import Refusal

ID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}")

_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
_YEARS = range(1970, 9999)
_QUOTED = 60


class Damaged(Refusal):
    def __init__(self, fault: str) -> None:
        super().__init__(f"This campaign file is damaged: {fault}.", field="file")


class Unknown(Refusal):
    def __init__(self, what: str, name: str) -> None:
        shown = name[:_QUOTED].encode("unicode_escape").decode()
        super().__init__(
            f"This file has {what} that Troth does not know, “{shown}”. "
            "If a newer Troth made it, upgrade this one.",
            field="file",
        )


def rows_of(document: Any) -> Tables:
    """A table or field that the file lacks was added since, and gets its default."""
    if not isinstance(document, dict):
        raise Damaged("it holds no tables")
    if unknown := document.keys() - EXPORTED.keys():
        raise Unknown("a table", min(unknown))
    return {
        model: _rows(model, document[name]) if name in document else [] for name, model in EXPORTED.items()
    }


def _rows(model: type[Model], table: Any) -> list[Row]:
    if not _is_table(table):
        raise Damaged(f"its {model.__name__} table cannot be read")
    require_known(model, table["fields"], columns(model))
    rows = [dict(zip(table["fields"], values, strict=True)) for values in table["rows"]]
    for name, field in columns(model).items():
        if name not in table["fields"]:
            for row in rows:
                row[name] = None if field.primary_key else field.get_default()
        require_fit(model, name, [row[name] for row in rows])
    return rows


def _is_table(table: Any) -> bool:
    match table:
        case {"fields": list(names), "rows": list(rows)} if names and all(type(n) is str for n in names):
            return all(type(row) is list and len(row) == len(names) for row in rows)
    return False


def require_known(model: type[Model], names: Iterable[str], known: Iterable[str]) -> None:
    if unknown := set(names).difference(known):
        raise Unknown("a field", f"{model.__name__}.{min(unknown)}")


def require_fit(model: type[Model], name: str, values: list[Any]) -> None:
    if not _all_fit(model, columns(model)[name], values):
        raise Damaged(f"{model.__name__}.{name} has a value that it cannot hold")


def _all_fit(model: type[Model], field: AnyField, values: list[Any]) -> bool:
    given = [value for value in values if value is not None]
    if len(given) < len(values) and not field.null:
        return False
    shape = SHAPES.get(model, {}).get(field.name)
    if isinstance(field, models.JSONField):
        return all(map(shape or is_shallow, given)) and _storable(given)
    # Most values repeat, so each is looked at once. The type comes first, since True is 1 to a set.
    if set(map(type, given)) - {_json_type(field)}:
        return False
    distinct = list(set(given))
    return all(_fits(field, each) and (not shape or shape(each)) for each in distinct) and _storable(distinct)


def _json_type(field: AnyField) -> type:
    if isinstance(field, models.BooleanField):
        return bool
    if isinstance(field, models.FloatField):
        return float
    return int if isinstance(field, models.IntegerField) else str


def _fits(field: AnyField, value: Any) -> bool:
    if holds_ids(field):
        return bool(ID.fullmatch(value))
    if isinstance(field, models.DateTimeField):
        return _is_moment(value)
    # SQLite would take any integer, and the campaign could then never move to PostgreSQL.
    bounds = BaseDatabaseOperations.integer_field_ranges.get(field.get_internal_type())
    return (not bounds or bounds[0] <= value <= bounds[1]) and _is_valid(field, value)


def holds_ids(field: AnyField) -> bool:
    return isinstance(field, models.UUIDField | models.ForeignKey)


def _is_moment(text: str) -> bool:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return False
    return moment.tzinfo is not None and moment.year in _YEARS


def _is_valid(field: AnyField, value: Any) -> bool:
    # The journal's own tables are never validated when they are written.
    if value == "" and not field.choices and not issubclass(field.model, Journaled):
        return True
    try:
        field.clean(value, None)
    except ValidationError:
        return False
    return True


def _storable(values: list[Any]) -> bool:
    """JSON can spell what a database refuses: NaN, a NUL, and half of a surrogate pair."""
    try:
        text = json.dumps(values, ensure_ascii=False, allow_nan=False).encode()
    except ValueError:
        return False
    return b"\\u0000" not in text or not _NUL.search(text)
