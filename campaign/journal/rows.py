"""Game rows as plain values, and their writing in bulk."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from functools import cache
from typing import Any
from uuid import UUID

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db.models import Field

from campaign.inserts import store
from campaign.models import Journaled
from rules.refusals import Refusal

type Values = dict[str, Any]


@cache
def journaled_models() -> dict[str, type[Journaled]]:
    return {model.__name__: model for model in apps.get_models() if issubclass(model, Journaled)}


@cache
def fields_of(model: type[Journaled]) -> dict[str, Field[Any, Any]]:
    left_out = {"id", "campaign", *model.UNJOURNALED}
    return {field.attname: field for field in model._meta.concrete_fields if field.name not in left_out}


def values_of(row: Journaled) -> Values:
    return {name: _plain(getattr(row, name)) for name in fields_of(type(row))}


def _plain(value: Any) -> Any:
    if isinstance(value, UUID):
        return str(value)
    return deepcopy(value) if isinstance(value, list | dict) else value


def restore(row: Journaled, values: Mapping[str, Any]) -> None:
    fields = fields_of(type(row))
    for name, value in values.items():
        setattr(row, name, fields[name].to_python(value))


def references(model: type[Journaled], values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, field in fields_of(model).items():
        target = field.related_model
        if values.get(name) and isinstance(target, type) and issubclass(target, Journaled):
            yield target.__name__, values[name]


def validate(row: Journaled, names: Iterable[str]) -> None:
    """Hold every caller to the model's own limits, whichever interface it came through."""
    fields = fields_of(type(row))
    for name in names:
        if not fields[name].is_relation:
            try:
                fields[name].clean(getattr(row, name), row)
            except ValidationError as error:
                raise Refusal(" ".join(error.messages), field=name) from None


def by_model(rows: Iterable[Journaled]) -> dict[type[Journaled], list[Journaled]]:
    groups = defaultdict(list)
    for row in rows:
        groups[type(row)].append(row)
    return groups


def write(removed: list[Journaled], edited: list[Journaled], added: list[Journaled]) -> None:
    # In this order a row can take over a unique slot that another has just given up.
    for model, rows in by_model(removed).items():
        model._default_manager.filter(id__in=[row.id for row in rows]).delete()
    for model, rows in by_model(edited).items():
        store(model, rows, updating=list(fields_of(model)))
    for model, rows in by_model(added).items():
        store(model, rows)
