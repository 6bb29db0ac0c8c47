"""The data folder, which holds the database file, the secret key and the collected static files."""

import secrets
from pathlib import Path


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists() or not path.stat().st_size:
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()
