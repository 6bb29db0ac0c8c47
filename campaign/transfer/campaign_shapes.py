"""What a value must look like where its field's own validators do not say, above all inside JSON."""

from collections.abc import Callable, Collection
from typing import Any

from django.db.models import Model

from campaign import limits
from campaign.models import (
    NPC,
    PC,
    Campaign,
    Companion,
    HonorCode,
    Leadership,
    Line,
    Proposal,
    RankScript,
    Request,
    ShortRest,
    Task,
    Touch,
    Trouble,
)
from rules.bonds import TOP_RANK
from rules.contact_tables import RISK
from rules.gifts import Quality
from rules.honor import CRS
from rules.leadership import TICKS
from rules.rest import CASTING_ABILITIES, SPELL_LEVELS
from rules.skills import ABILITIES, CheckKind

type Shape = Callable[[Any], bool]

_DEEPEST = 12
# Far enough below PostgreSQL's largest integer for play to go on.
_LAST_REVISION = 10**9


def _text(value: Any) -> bool:
    return type(value) is str and len(value) <= limits.TEXT


def _flag(value: Any) -> bool:
    return type(value) is bool


def _number(least: int, most: int) -> Shape:
    return lambda value: type(value) is int and least <= value <= most


def _one_of(options: Collection[Any]) -> Shape:
    return lambda value: type(value) in (str, int) and value in options


def _optional(shape: Shape) -> Shape:
    return lambda value: value is None or shape(value)


def _list(shape: Shape, most: int = limits.TEXT, least: int = 0) -> Shape:
    return lambda value: type(value) is list and least <= len(value) <= most and all(map(shape, value))


def _tuple(*shapes: Shape) -> Shape:
    return lambda value: (
        type(value) is list
        and len(value) == len(shapes)
        and all(shape(each) for shape, each in zip(shapes, value, strict=True))
    )


def _mapping(key: Shape, shape: Shape, most: int) -> Shape:
    return lambda value: (
        type(value) is dict and len(value) <= most and all(key(k) and shape(v) for k, v in value.items())
    )


def _record(needed: dict[str, Shape], **optional: Shape) -> Shape:
    shapes = needed | optional
    return lambda value: (
        type(value) is dict
        and needed.keys() <= value.keys() <= shapes.keys()
        and all(shapes[name](each) for name, each in value.items())
    )


def is_shallow(value: Any, depth: int = _DEEPEST) -> bool:
    inner = value.values() if type(value) is dict else value if type(value) is list else ()
    return depth > 0 and all(is_shallow(each, depth - 1) for each in inner if type(each) in (dict, list))


def _object(value: Any) -> bool:
    return type(value) is dict and is_shallow(value)


def _secret(value: Any) -> bool:
    return _object(value) and _list(_number(0, _LAST_REVISION), _LAST_REVISION)(value.get("revisions", []))


def _figures(value: Any) -> bool:
    return _list(_number(0, limits.POINTS), TOP_RANK, TOP_RANK)(value) and value == sorted(value)


_POINTS = _number(-limits.POINTS, limits.POINTS)
_NUMBERS = _mapping(lambda name: bool(name.strip()), _optional(_POINTS), limits.SHEET_NUMBERS)
_CASTS_WITH = _list(_one_of(CASTING_ABILITIES))
_NAMES = _list(_text, limits.CHOICES)
_COUNTS = _mapping(_text, _POINTS, limits.CHOICES)
_CHOICES = {
    "feats": _NAMES,
    "skills": _COUNTS,
    "increases": _list(_one_of(ABILITIES), limits.CHOICES),
    "bonus_tricks": _NAMES,
    "evolutions": _COUNTS,
}
_CHECK = _record({"name": _text, "kind": _one_of({each.value for each in CheckKind}), "dc": _POINTS})
_STEP = _record({"line": _text, "checks": _list(_CHECK, limits.CHECKS_PER_STEP, 1)})
_EVENT = _record(
    {"id": _text, "label": _text, "points": _POINTS},
    party=_flag,
    once_per=_text,
    per_gp=_number(0, limits.GP),
    secret=_flag,
    family=_text,
    condition=_text,
)
_DAY = _number(1, limits.DAYS)

SHAPES: dict[type[Model], dict[str, Shape]] = {
    Campaign: {
        "revision": _number(0, _LAST_REVISION),
        "months": _list(_tuple(_text, _DAY), limits.MONTHS, 1),
        "start": _tuple(_number(-limits.DAYS, limits.DAYS), _number(1, limits.MONTHS), _DAY),
        "figures": _figures,
        "contact_types": _list(_tuple(_text, _one_of(RISK), _text), limits.CONTACT_TYPES),
    },
    PC: {"numbers": _NUMBERS, "casts_with": _CASTS_WITH},
    NPC: {
        "figures": _figures,
        "tags": _list(_text),
        "imported_notes": _list(_tuple(_text, _text), limits.IMPORTED_NOTES),
        "numbers": _NUMBERS,
        "cr": _one_of(("", *CRS)),
    },
    Companion: {
        "numbers": _NUMBERS,
        "casts_with": _CASTS_WITH,
        "tricks": _list(_text),
        "languages": _list(_text),
        **_CHOICES,
    },
    Proposal: {"choices": _record({}, **_CHOICES)},
    Leadership: {"ticks": _mapping(_one_of(TICKS), _flag, len(TICKS))},
    ShortRest: {"slots": _list(_tuple(_one_of(SPELL_LEVELS), _POINTS), len(SPELL_LEVELS))},
    RankScript: {"steps": _list(_STEP, limits.STEPS)},
    HonorCode: {"events": _list(_EVENT, limits.EVENTS)},
    Request: {"quality": _one_of({each.value for each in Quality})},
    Task: {"cr": _one_of(CRS), "effective_risk": _one_of(RISK)},
    Trouble: {"risk": _one_of(RISK)},
    Line: {"data": _object, "secret": _secret},
    # What is inside is held to the fields of the touched row.
    Touch: dict.fromkeys(("before", "after"), lambda value: type(value) is dict),
}
