"""Cursors for SQL that recurs. With Django's own, PostgreSQL would parse and plan it anew each time."""

from collections.abc import Generator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
lazy from django.db.backends.postgresql.base import ServerBindingCursor

PLANS_KEPT = 300


@contextmanager
def cursor_for(sql: str, connection: BaseDatabaseWrapper) -> Generator[CursorWrapper]:
    if connection.vendor != "postgresql":
        with connection.cursor() as cursor:
            yield cursor
        return
    connection.close_if_health_check_failed()
    if not hasattr(connection.connection, "kept_cursor"):
        connection.ensure_connection()
        with connection.wrap_database_errors:
            _equip(connection.connection)
    kept = connection.connection.kept_cursor(sql)
    wrapped = connection.make_debug_cursor if connection.queries_logged else connection.make_cursor
    try:
        yield wrapped(kept)
    finally:
        if kept.pgresult:
            kept.pgresult.clear()


def _equip(driver: Any) -> None:
    driver.prepare_threshold, driver.prepared_max = 1, PLANS_KEPT
    # Left to choose, it plans many of these again at every run, which takes longer than running them.
    driver.execute("SET plan_cache_mode = force_generic_plan")
    # A cursor that runs the same SQL again remembers how to send its values and read its columns.
    driver.kept_cursor = lru_cache(PLANS_KEPT)(lambda sql: ServerBindingCursor(driver))  # type: ignore[call-arg]
