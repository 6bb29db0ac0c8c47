"""Several reads as of one moment, so that an action that lands between two cannot set them at odds."""

from collections.abc import Generator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import Error, connection

# Not atomic(), which on SQLite would take the write lock.
_BEGIN = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}
_held = ContextVar("held", default=False)


@contextmanager
def one_moment() -> Generator[None]:
    """Play goes on meanwhile. Nothing may be written inside."""
    if _held.get() or connection.in_atomic_block:
        yield
        return
    _run(_BEGIN[connection.vendor])
    _held.set(True)
    try:
        yield
    finally:
        _held.set(False)
        try:
            # A rollback would make psycopg forget its prepared statements.
            _run("COMMIT")
        except Error:
            connection.close()


def _run(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)
