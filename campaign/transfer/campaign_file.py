"""A whole campaign as one ZIP file, which any Troth of this version or a later one can import.

troth.json names the format and its version. campaign.json holds each table as its fields and its rows.
portraits/ holds each portrait in two sizes.
"""

import json
from datetime import datetime
from io import BytesIO
from typing import Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.db.models import Model
from PIL import Image

from campaign import access, limits
from campaign.access import Viewer
from campaign.models import Campaign, Portrait, User
from campaign.transfer import archives, pictures
from campaign.transfer.campaign_checks import require_whole
from campaign.transfer.campaign_history import require_history
from campaign.transfer.campaign_storing import store, stored_already
from campaign.transfer.campaign_tables import Tables, columns, pictures_of, snapshot
from campaign.transfer.campaign_values import Damaged, rows_of
from rules.refusals import Refusal

FORMAT = "troth-campaign"
# Raise this when an older file would need converting. A new table, or a field with a default, needs nothing.
VERSION = 1
MANIFEST, TABLES = "troth.json", "campaign.json"

# Parsed, a file of nothing but brackets would take twenty times its size in memory.
_BYTES_PER_VALUE = 10


def write(viewer: Viewer) -> bytes:
    access.require_gm(viewer)
    tables = snapshot(viewer.campaign.id)
    document = {model.__name__: _table(model, rows) for model, rows in tables.items()}
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "version": VERSION}))
        archive.writestr(
            TABLES, json.dumps(document, ensure_ascii=False, separators=(",", ":"), default=_text)
        )
        for values in tables[Portrait]:
            row = dict(zip([*columns(Portrait), *pictures_of(Portrait)], values, strict=True))
            for size in pictures_of(Portrait):
                archive.writestr(_picture_name(row["id"], size), bytes(row[size]), ZIP_STORED)
    return file.getvalue()


def read(user: User, data: bytes, key: UUID, most_bytes: int = limits.UNPACKED_BYTES) -> Campaign:
    """Import a file as a new campaign that `user` owns, and whose id is `key`."""
    if first := stored_already(user, key):
        return first
    if not data.startswith(b"PK"):
        advice = "Characters and NPC packs are imported from inside a campaign, under NPCs."
        raise Refusal(f"This is not a campaign’s file. {advice}", field="file")
    tables = _unpacked(data, most_bytes)
    require_whole(tables)
    require_history(tables)
    return store(user, tables, key)


def _table(model: type[Model], rows: list[tuple[Any, ...]]) -> dict[str, Any]:
    names = list(columns(model))
    return {"fields": names, "rows": [row[: len(names)] for row in rows]}


def _text(value: Any) -> str:
    return value.isoformat() if isinstance(value, datetime) else str(value)


def _picture_name(portrait_id: UUID | str, size: str) -> str:
    return f"portraits/{portrait_id}-{size}.webp"


def _unpacked(data: bytes, most_bytes: int) -> Tables:
    with archives.opened(data, most_bytes) as archive:
        _require_version(_parsed(archive, MANIFEST, most_bytes) if MANIFEST in archive.namelist() else None)
        tables = rows_of(_parsed(archive, TABLES, most_bytes))
        _add_pictures(archive, tables)
    return tables


def _require_version(manifest: Any) -> None:
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise Refusal("This is not a campaign that Troth exported.", field="file")
    version = manifest.get("version")
    if type(version) is not int or version < 1:
        raise Damaged("it does not say which version it is")
    if version > VERSION:
        raise Refusal("A newer Troth made this file. Upgrade this one to import it.", field="file")


def _member(archive: ZipFile, name: str) -> bytes:
    try:
        return archive.read(name)
    except KeyError:
        raise Damaged(f"{name} is missing") from None


def _parsed(archive: ZipFile, name: str, most_bytes: int) -> Any:
    text = _member(archive, name)
    archives.require_few_values(text, archives.JSON_MARKS, most_bytes // _BYTES_PER_VALUE)
    try:
        return json.loads(text)
    except RecursionError, ValueError:
        raise Damaged(f"{name} cannot be read") from None


def _add_pictures(archive: ZipFile, tables: Tables) -> None:
    # Otherwise a file could have one picture unpacked over and over.
    if len({row["id"] for row in tables[Portrait]}) < len(tables[Portrait]):
        raise Damaged("two rows have one id")
    for row in tables[Portrait]:
        for size in pictures_of(Portrait):
            row[size] = _member(archive, _picture_name(row["id"], size))
            if not _is_portrait(row[size]):
                raise Damaged(
                    f"a portrait is not a WebP picture of at most {pictures.LARGE[0]} pixels a side"
                )


def _is_portrait(data: bytes) -> bool:
    try:
        with Image.open(BytesIO(data), formats=["WEBP"]) as image:
            if max(image.size) > max(pictures.LARGE):
                return False
            image.load()
    except EOFError, Image.DecompressionBombError, OSError, RuntimeError, SyntaxError, ValueError:
        return False
    return True
