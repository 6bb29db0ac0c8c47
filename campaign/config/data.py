"""The data folder, which holds the database file, the secret key, backups and the collected static files."""

import os
import secrets
import sys
from pathlib import Path

# These have no use for a new folder, so they must not make one of a mistyped name.
_NEVER_THE_FIRST = {"backup", "export_campaign", "import_campaign", "read_characters", "reset_link"}


def secret_key(path: Path, command: str) -> str:
    """Makes the folder and the key at the first start. An empty key fails only when it is used."""
    try:
        if command in _NEVER_THE_FIRST:
            return _read(path)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        return _read_or_make(path)
    except OSError as error:
        sys.exit(
            f"Cannot keep data in {path.parent}: {error.strerror}. Set TROTH_DATA_DIR to a folder of yours."
        )


def _read(path: Path) -> str:
    return next(iter(path.read_text().split()), "") if path.exists() else ""


def _read_or_make(path: Path) -> str:
    if not _read(path):
        # Appended, so that processes that start together all go on to read the same first line.
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "w") as file:
            file.write(f"{secrets.token_urlsafe(50)}\n")
    return _read(path)
