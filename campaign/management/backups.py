"""A backup is a ZIP of the whole database, as a SQLite file, and the secret key."""

import logging
import shutil
import sqlite3
import time
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import Error, connection
from django.utils import timezone

from campaign.management import databases
from campaign.management.arguments import UNFINISHED, new_file
from campaign.models import User
from campaign.transfer import archives

DATABASE, KEY = "troth.sqlite3", "secret-key"
KEPT = {"daily": 7, "before-upgrade": 3, "before-restore": 3}
LOOK_EVERY_SECONDS, A_DAY = 10 * 60, 24 * 60 * 60
logger = logging.getLogger(__name__)


def write(path: Path) -> None:
    with new_file(path) as file, _scratch() as folder:
        databases.copy_to(folder / DATABASE)
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(folder / DATABASE, DATABASE)
            archive.writestr(KEY, settings.SECRET_KEY)


@contextmanager
def unpacked(path: Path) -> Generator[Path]:
    """A folder with the two files, which have been checked."""
    with _scratch() as folder:
        try:
            with ZipFile(path) as archive:
                if not {DATABASE, KEY} <= set(archive.namelist()):
                    raise CommandError(
                        f"{path} is not a server's backup. For a campaign, use import_campaign."
                    )
                archive.extractall(folder, [DATABASE, KEY])
        except archives.DAMAGE:
            raise CommandError(f"{path} is damaged or locked, or is not a backup.") from None
        except OSError as error:
            raise CommandError(f"Cannot unpack {path}: {error.strerror}.") from None
        if not ((folder / KEY).read_bytes().strip() and databases.is_sound(folder / DATABASE)):
            raise CommandError(f"{path} is damaged, or is not a backup.")
        yield folder


def rehearse_upgrade(path: Path) -> None:
    """On a copy first, since a failure halfway would leave a database that no Troth can serve."""
    with unpacked(path) as folder:
        try:
            databases.bring_up_to_date(folder / DATABASE)
        except Error as error:
            raise CommandError(
                f"The upgrade failed on a copy of the database: {error}."
                " Nothing has changed, so the Troth that you had before still works."
            ) from None


def restore(folder: Path) -> None:
    databases.replace_with(folder / DATABASE)
    (folder / KEY).chmod(0o600)
    (folder / KEY).replace(settings.SECRET_KEY_FILE)


def keep(kind: str) -> Path:
    """Write one into the data folder, and only then drop the oldest of its kind."""
    settings.BACKUP_DIR.mkdir(exist_ok=True)
    write(path := settings.BACKUP_DIR / f"{kind}-{timezone.now():%Y-%m-%d-%H%M%S}.zip")
    for old in sorted(settings.BACKUP_DIR.glob(f"{kind}-*.zip"))[: -KEPT[kind]]:
        old.unlink()
    for left in (*settings.DATA_DIR.glob(f"{UNFINISHED}*"), *settings.BACKUP_DIR.glob(f"{UNFINISHED}*")):
        # By a process that was killed while it wrote.
        if time.time() - left.stat().st_mtime > A_DAY:
            shutil.rmtree(left)
    return path


def keep_todays() -> None:
    if not any(settings.BACKUP_DIR.glob(f"daily-{timezone.now():%Y-%m-%d}-*.zip")) and User.objects.exists():
        keep("daily")


def keep_daily() -> None:
    while True:
        try:
            keep_todays()
        except (CommandError, OSError, Error) as error:
            logger.error("Today's backup failed, and will be tried again. %s", error)
        connection.close()
        time.sleep(LOOK_EVERY_SECONDS)


@contextmanager
def _scratch() -> Generator[Path]:
    """In the data folder, since the system's own may be small, and is not private."""
    try:
        with TemporaryDirectory(dir=settings.DATA_DIR, prefix=UNFINISHED) as folder:
            yield Path(folder)
    except (Error, sqlite3.Error) as error:
        raise CommandError(f"The database could not be copied: {error}") from None
