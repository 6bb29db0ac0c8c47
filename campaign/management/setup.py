"""What a command needs in place before it can run."""

from collections.abc import Generator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from campaign.management import backups, databases
from campaign.models import User

SETUP_LOCK = int.from_bytes(b"troth")
_WRONG_FOLDER = "Is that the right data folder? See TROTH_DATA_DIR."


def require_data() -> None:
    if holds_data():
        return
    if connection.vendor == "sqlite":
        raise CommandError(f"There is no data in {settings.DATA_DIR}. {_WRONG_FOLDER}")
    raise CommandError("There is no data in this database. Is DATABASE_URL right?")


def require_key() -> None:
    try:
        _ = settings.SECRET_KEY
    except ImproperlyConfigured:
        raise CommandError(f"There is no secret key in {settings.DATA_DIR}. {_WRONG_FOLDER}") from None


def holds_data() -> bool:
    # Connecting would make the file.
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    with _reaching_the_database():
        return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


def migrate() -> None:
    with _reaching_the_database(), _one_process_at_a_time():
        executor = MigrationExecutor(connection)
        databases.require_known(executor.loader)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if connection.vendor == "sqlite" and holds_data():
                backups.rehearse_upgrade(backups.keep("before-upgrade"))
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


@contextmanager
def _reaching_the_database() -> Generator[None]:
    try:
        yield
    except DatabaseError as error:
        damaged = connection.vendor == "sqlite" and not isinstance(error, OperationalError)
        advice = ". Set TROTH_DATA_DIR to a new folder, and restore a backup there." if damaged else ""
        raise CommandError(f"Cannot open the database: {error}{advice}") from None


@contextmanager
def _one_process_at_a_time() -> Generator[None]:
    """Several servers may start together on one PostgreSQL."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [SETUP_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [SETUP_LOCK])


def collect_static() -> None:
    """Hash and compress the static files, once for each version of them."""
    digest = sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    collected = Path(settings.STATIC_ROOT) / f"collected-{digest.hexdigest()[:16]}"
    with _one_process_at_a_time():
        if not collected.exists():
            call_command("collectstatic", verbosity=0, interactive=False, clear=collected.parent.exists())
            collected.touch()
