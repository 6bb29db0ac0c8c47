"""Copying a whole database to and from a SQLite file, which is the form that a backup holds it in."""

import sqlite3
from collections.abc import Generator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import batched
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from campaign import inserts
from campaign.moment import one_moment

FILE = "file"
ROWS_AT_ONCE = 200
# The other apps' tables hold nothing that a server would miss.
KEPT_APPS = ("campaign", "sessions")


def require_known(loader: MigrationLoader) -> None:
    if _is_newer(loader):
        raise CommandError(
            "The database is from a newer Troth, and nothing has been changed."
            " Upgrade Troth, or restore an older backup into a new, empty database."
        )


def copy_to(path: Path) -> None:
    """As of one moment, while play goes on, and without migrating the database first."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as file:
            connection.connection.backup(file)
            file.execute("PRAGMA journal_mode=DELETE")
        return
    with _opened(path) as file, one_moment():
        require_known(loader := MigrationLoader(connection))
        MigrationExecutor(file).migrate(_latest_applied(loader))
        _copy_rows(connection, file)


def bring_up_to_date(path: Path) -> None:
    with _opened(path) as file:
        executor = MigrationExecutor(file)
        executor.migrate(executor.loader.graph.leaf_nodes())


def replace_with(path: Path) -> None:
    """All at once or not at all."""
    bring_up_to_date(path)
    with _opened(path) as file:
        if connection.vendor == "sqlite":
            connection.ensure_connection()
            file.ensure_connection()
            file.connection.backup(connection.connection)
        else:
            require_known((own := MigrationExecutor(connection)).loader)
            own.migrate(own.loader.graph.leaf_nodes())
            _copy_rows(file, connection)
            # Until it has looked at the new rows, PostgreSQL plans every query for empty tables.
            connection.cursor().execute("ANALYZE")


def is_sound(path: Path) -> bool:
    with _opened(path) as file, suppress(DatabaseError):
        with file.wrap_database_errors:
            verdict = file.cursor().execute("PRAGMA integrity_check").fetchone()
        if verdict == ("ok",):
            if _is_newer(loader := MigrationLoader(file)):
                raise CommandError(
                    "The backup is from a newer Troth, and nothing has been changed. Upgrade Troth."
                )
            return any(app == "campaign" for app, _ in loader.applied_migrations)
    return False


@contextmanager
def _opened(path: Path) -> Generator[BaseDatabaseWrapper]:
    settings = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections[FILE] = DatabaseWrapper(connections.configure_settings(settings)[DEFAULT_DB_ALIAS], FILE)
    try:
        with closing(connections[FILE]) as file:
            yield file
    finally:
        del connections[FILE]


def _is_newer(loader: MigrationLoader) -> bool:
    unknown = loader.applied_migrations.keys() - loader.disk_migrations.keys()
    return any(app == "campaign" for app, _ in unknown)


def _latest_applied(loader: MigrationLoader) -> list[tuple[str, str]]:
    return list(dict(sorted(each for each in loader.applied_migrations if each in loader.graph)).items())


def _copy_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Both databases check references only on commit, so the tables can go in any order."""
    loader = MigrationLoader(target)
    apps = loader.project_state(_latest_applied(loader)).apps
    models: list[type[Model]] = [each for each in apps.get_models() if each._meta.app_label in KEPT_APPS]
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for sql in target.ops.sql_flush(no_style(), tables, allow_cascade=True):
            cursor.execute(sql)
        for model in models:
            _copy_table(model, source, target)
        for sql in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(sql)


def _copy_table(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Values go as they are stored, since reading them into fields took most of the time."""
    columns, quoted = tuple(field.attname for field in model._meta.concrete_fields), source.ops.quote_name
    table, names = quoted(model._meta.db_table), ", ".join(map(quoted, columns))
    with source.chunked_cursor() as rows, target.cursor() as cursor:
        rows.execute(f"SELECT {names} FROM {table}")
        if target.vendor == "sqlite":
            for some in batched(rows, ROWS_AT_ONCE, strict=False):
                cursor.executemany(inserts.sql(model, columns), [_for_sqlite(row, target) for row in some])
        else:
            with target.wrap_database_errors, cursor.copy(f"COPY {table} ({names}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)


def _for_sqlite(row: tuple[Any, ...], file: BaseDatabaseWrapper) -> list[Any]:
    time = file.ops.adapt_datetimefield_value
    return [v.hex if type(v) is UUID else time(v) if type(v) is datetime else v for v in row]
