"""Macros that are drawn once for each set of arguments.

An imported macro sees nothing but its arguments. If those are plain values, the same ones always give the
same HTML, so what is kept can neither go stale nor tell a viewer more than their own arguments would.
"""

import marshal
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import lru_cache
from types import NoneType
from typing import Any
from uuid import UUID

DRAWINGS_KEPT, LONGEST_KEPT = 4_096, 2_000


def memoized(macro: Callable[..., str]) -> Callable[..., str]:
    """A filter, for the line after a macro: `{% set row = row|memoized %}`."""

    @lru_cache(DRAWINGS_KEPT, typed=True)
    def draw(*args: Any, **kwargs: Any) -> str:
        _require_plain((*args, *kwargs.values()))
        return macro(*args, **kwargs)

    return draw


def memoized_json(macro: Callable[..., str]) -> Callable[..., str]:
    """For a macro of stored JSON, which cannot be hashed. `marshal` refuses any other kind of value."""
    draw = lru_cache(DRAWINGS_KEPT)(lambda packed: macro(*marshal.loads(packed)))

    def memo(*args: Any) -> str:
        # In this version, equal values give equal bytes.
        packed = marshal.dumps(args, 2)
        return draw(packed) if len(packed) <= LONGEST_KEPT else macro(*args)

    return memo


def _require_plain(value: Any) -> None:
    """Being hashable is not enough: a row equals its own past, and safe HTML equals the same text unsafe."""
    if isinstance(value, tuple):
        for each in value:
            _require_plain(each)
    elif is_dataclass(value):
        _require_plain(tuple(getattr(value, field.name) for field in fields(value)))
    elif not (type(value) in (str, int, bool, UUID, NoneType) or isinstance(value, Enum)):
        raise TypeError(f"A memoized macro takes plain values, not a {type(value).__name__}.")
