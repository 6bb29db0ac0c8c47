"""The tables that ship with the rules."""

import csv
import tomllib
from importlib.resources import files
from typing import Any

_FOLDER = files("rules") / "tables"


def rows(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader((_FOLDER / f"{name}.csv").read_text("utf-8").splitlines()))


def document(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))
