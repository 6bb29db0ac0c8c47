"""Inserts whose SQL is written once. Writing it in `bulk_create` took a tenth of an action's time."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from campaign.prepared import cursor_for


def store(model: type[Model], rows: Sequence[Model], updating: Sequence[str] = ()) -> None:
    """A row that is stored already has its `updating` columns overwritten. No generated id comes back."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    statement = sql(model, tuple(field.attname for field in fields), tuple(updating))
    values: list[Any] = [
        [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields] for row in rows
    ]
    with cursor_for(statement, connection) as cursor:
        # For one row, the pipeline that psycopg opens for many costs more than it saves.
        if len(values) == 1:
            cursor.execute(statement, values[0])
        else:
            cursor.executemany(statement, values)
    for row in rows:
        row._state.adding, row._state.db = False, connection.alias


@cache
def sql(model: type[Model], columns: tuple[str, ...], updating: tuple[str, ...] = ()) -> str:
    quoted = connections[DEFAULT_DB_ALIAS].ops.quote_name
    names, marks = ", ".join(map(quoted, columns)), ", ".join(["%s"] * len(columns))
    insert = f"INSERT INTO {quoted(model._meta.db_table)} ({names}) VALUES ({marks})"
    updates = ", ".join(f"{name} = EXCLUDED.{name}" for name in map(quoted, updating))
    return f"{insert} ON CONFLICT (id) DO UPDATE SET {updates}" if updates else insert
