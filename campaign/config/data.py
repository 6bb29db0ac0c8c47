"""The data folder, which holds the database file, the secret key, backups and the collected static files."""

import os
import secrets
from pathlib import Path


def secret_key(path: Path) -> str:
    if not path.exists() or not path.stat().st_size:
        # Appended, so that processes that start together all go on to read the same first line.
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "w") as file:
            file.write(f"{secrets.token_urlsafe(50)}\n")
    return path.read_text().split()[0]
