"""No lost edit: a form is merged with whatever was saved while it was open."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from campaign.journal import rows
from campaign.journal.change import Change
from campaign.models import Journaled, Touch
from rules.refusals import Refusal

_ABSENT = object()


@dataclass(frozen=True)
class Basis:
    """The revision that a form was filled in from, and the one up to which its user chose to overwrite."""

    seen: int
    accepted: int = 0


class Clash(Refusal):
    def __init__(self, theirs: Mapping[str, Any], revision: int) -> None:
        super().__init__("Someone else changed this while you were typing. Save again to keep your version.")
        self.theirs = theirs
        self.revision = revision


def revise(change: Change, row: Journaled, values: Mapping[str, Any], basis: Basis | None) -> dict[str, Any]:
    """Write to `row` the values that the user really changed, and return what each of those was before."""
    merged = merge(change, row, values, basis)
    before = {name: getattr(row, name) for name in merged}
    if merged:
        change.edit(row)
    for name, value in merged.items():
        setattr(row, name, value)
    return before


def merge(change: Change, row: Journaled, values: Mapping[str, Any], basis: Basis | None) -> dict[str, Any]:
    base, contested = _history(row, basis) if basis else ({}, set())
    merged, clashes = {}, dict[str, Any]()
    for name, mine in values.items():
        theirs, found = getattr(row, name), dict[str, Any]()
        value = _three_way(name, base.get(name, theirs), mine, theirs, found)
        if name in contested:
            clashes |= found
        if value != theirs:
            merged[name] = value
    if clashes:
        raise Clash(clashes, change.revision - 1)
    return merged


def require_untouched(
    change: Change, stored: Iterable[Journaled], basis: Basis | None, **theirs: Any
) -> None:
    """For forms whose values only make sense together, and so cannot be merged."""
    if basis and touched_since(stored, max(basis.seen, basis.accepted)):
        raise Clash(theirs, change.revision - 1)


def touched_since(stored: Iterable[Journaled], revision: int) -> bool:
    later = Touch.objects.filter(row__in=[row.id for row in stored], revision__gt=revision)
    return later.exclude(effect=Touch.Effect.REFERRED).exists()


def _three_way(name: str, base: Any, mine: Any, theirs: Any, clashes: dict[str, Any]) -> Any:
    if isinstance(mine, dict):
        merged = {
            key: _three_way(
                key, base.get(key, _ABSENT), mine.get(key, _ABSENT), theirs.get(key, _ABSENT), clashes
            )
            for key in mine | theirs
        }
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    if mine == base:
        return theirs
    if theirs not in (base, mine):
        clashes[name] = None if theirs is _ABSENT else theirs
    return mine


def _history(row: Journaled, basis: Basis) -> tuple[rows.Values, set[str]]:
    """The later-changed fields as the form saw them, and those changed since the user was last warned."""
    base, contested = dict[str, Any](), set[str]()
    touches = Touch.objects.filter(row=row.id, revision__gt=basis.seen).exclude(effect=Touch.Effect.REFERRED)
    for touch in touches.order_by("-revision"):
        before = rows.values_of(type(row)()) if touch.before is None else touch.before
        base |= before
        if touch.revision > basis.accepted:
            contested |= before.keys()
    return base, contested
