"""Macros that are drawn once for each set of arguments.

An imported macro sees nothing but its arguments. If those are plain values, the same ones always give the
same HTML, so what is kept can neither go stale nor tell a viewer more than their own arguments would.
"""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import lru_cache
from types import NoneType
from typing import Any
from uuid import UUID

DRAWINGS_KEPT = 4_096


def memoized(macro: Callable[..., str]) -> Callable[..., str]:
    """A filter, for the line after a macro: `{% set row = row|memoized %}`."""

    @lru_cache(DRAWINGS_KEPT, typed=True)
    def draw(*args: Any, **kwargs: Any) -> str:
        _require_plain((*args, *kwargs.values()))
        return macro(*args, **kwargs)

    return draw


def _require_plain(value: Any) -> None:
    """Being hashable is not enough: a row equals its own past, and safe HTML equals the same text unsafe."""
    if isinstance(value, tuple):
        for each in value:
            _require_plain(each)
    elif is_dataclass(value):
        _require_plain(tuple(getattr(value, field.name) for field in fields(value)))
    elif not (type(value) in (str, int, bool, UUID, NoneType) or isinstance(value, Enum)):
        raise TypeError(f"A memoized macro takes plain values, not a {type(value).__name__}.")
