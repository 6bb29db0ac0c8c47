"""What a command needs in place before it can run."""

from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

# django-htmx also ships the next major version and its extensions, which would only slow the first start.
UNUSED_STATIC = ["ext", "htmax-4*", "htmx-4*", "htmx-2.js"]


def migrate() -> None:
    try:
        executor = MigrationExecutor(connection)
    except OperationalError as error:
        raise CommandError(f"Cannot open the database: {error}") from None
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def collect_static() -> None:
    """Hash and compress the static files, once for each version of them."""
    digest = sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list(UNUSED_STATIC), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    collected = Path(settings.STATIC_ROOT) / f"collected-{digest.hexdigest()[:16]}"
    if not collected.exists():
        call_command(
            "collectstatic",
            verbosity=0,
            interactive=False,
            clear=collected.parent.exists(),
            ignore_patterns=UNUSED_STATIC,
        )
        collected.touch()
