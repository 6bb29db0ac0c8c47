"""What several commands take."""

import os
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.core.management import CommandError

from campaign.models import User
from rules.refusals import Refusal

UNFINISHED = ".unfinished-"


def account_named(name: str) -> User:
    try:
        return User.objects.get_by_natural_key(name)
    except User.DoesNotExist, User.MultipleObjectsReturned:
        raise CommandError(f"No account is called “{name}”.") from None


@contextmanager
def given_file(path: Path) -> Generator[IO[bytes]]:
    """Ends the command with the reason if the file cannot be read, or if what it holds is refused."""
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
    except Refusal as refusal:
        raise CommandError(refusal.message) from None


@contextmanager
def new_file(path: Path) -> Generator[IO[bytes]]:
    """Only its owner can read it, and it appears whole or not at all: half a file would pass for a backup."""
    if path.exists():
        raise CommandError(f"{path} exists already.")
    try:
        with TemporaryDirectory(dir=path.parent, prefix=UNFINISHED) as folder:
            (partial := Path(folder, path.name)).touch(mode=0o600)
            with partial.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
