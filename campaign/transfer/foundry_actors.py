"""A Foundry actor's items, and the changes that they make to its numbers."""

import re
from collections import ChainMap, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from campaign.transfer.foundry_formulas import evaluate
from campaign.transfer.foundry_json import Node, refuse
from campaign.transfer.typed import quoted

_MOST_CHANGES = 1_000
_STACKING = {"", "untyped", "untypedPerm", "dodge", "racial", "circumstance"}


def system_of(document: Node) -> Node:
    return document["system"] | document["data"]


@dataclass(frozen=True)
class Item:
    name: str
    kind: str
    system: Node

    @cached_property
    def subtype(self) -> str:
        older = {"class": "classType", "equipment": "equipmentType", "buff": "buffType"}
        written = self.system["subType"] | self.system[older.get(self.kind, "subType")]
        return written.line() or ("armor" if self.kind == "equipment" else "")

    @cached_property
    def tag(self) -> str:
        first, *rest = re.sub("[^a-z0-9 ]", "", self.name.lower()).split() or [""]
        return self.system["tag"].line() or first + "".join(map(str.capitalize, rest))

    @property
    def level(self) -> int:
        return (self.system["level"] | self.system["levels"]).whole(1 if self.kind == "class" else 0)

    @property
    def active(self) -> bool:
        switch = {"buff": "active", "implant": "implanted"}.get(self.kind)
        if switch:
            return self.system[switch].flag() and not self.system["disabled"].flag()
        if self.kind in ("equipment", "weapon", "loot", "container"):
            worn = self.system["carried" if self.kind == "container" else "equipped"]
            return worn.flag(default=True) and self.system["quantity"].number(1) > 0
        return not self.system["disabled"].flag()


@dataclass(frozen=True, slots=True)
class Change:
    value: int
    kind: str = "untyped"
    replaces: bool = False
    priority: float = 0


class Actor:
    def __init__(self, document: Node) -> None:
        self.system = system_of(document)
        self.items = [
            Item(each["name"].line(), each["type"].line(), system_of(each))
            for each in document["items"].each()
        ]
        self.active = [item for item in self.items if item.active]
        self.classes = [item for item in self.items if item.kind == "class"]
        # What a formula may refer to. Each stage of the working adds its results.
        self.variables: dict[str, float] = {}
        self.doubts: list[str] = []
        self.skipped = False
        self._written = self._changes_by_target()
        self._worked_out: dict[str, list[Change]] = {}

    def work_out(self, formula: Node, item: Item, **own: float) -> int | None:
        value = evaluate(formula.formula(), ChainMap(own, self._variables_of(item), self.variables))
        if value is None:
            self._skip(formula, item)
        return value

    def changes(self, *targets: str) -> list[Change]:
        """Worked out on first use, so that what Troth never shows raises no doubts."""
        for target in targets:
            if target not in self._worked_out:
                found = (self._change(*each) for each in self._written.get(target, []))
                self._worked_out[target] = [change for change in found if change]
        return [change for target in targets for change in self._worked_out[target]]

    def total(self, base: int, *targets: str) -> int:
        return applied(base, self.changes(*targets))

    def _changes_by_target(self) -> dict[str, list[tuple[Item, Node]]]:
        written = [(item, _labelled(each)) for item in self.active for each in item.system["changes"].each()]
        if len(written) > _MOST_CHANGES:
            refuse(f"An actor in this file has more than {_MOST_CHANGES:,} changes on its items.")
        found = defaultdict(list)
        for item, change in written:
            target = (change["subTarget"] | change["target"]).line()
            found[target.replace(".subSkills.", ".")].append((item, change))
        return found

    def _change(self, item: Item, change: Node) -> Change | None:
        operator = change["operator"].line()
        if operator not in ("", "add", "+", "set", "="):
            self._skip(change["formula"], item)
            return None
        if change["formula"].absent or (value := self.work_out(change["formula"], item)) is None:
            return None
        if value and item.kind == "buff" and item.subtype != "perm":
            self.doubts.append(f"The totals include {quoted(item.name)}, a buff that was switched on.")
        kind = (change["modifier"] | change["type"]).line()
        return Change(value, kind, operator in ("set", "="), change["priority"].number())

    def _variables_of(self, item: Item) -> dict[str, float]:
        tag = item.tag if item.kind == "class" else item.system["class"].line()
        found = {
            f"class.{name}": self.variables[key]
            for name in ("level", "hitDice", "mythicTier")
            if (key := f"classes.{tag}.{name}") in self.variables
        }
        return found | {"item.level": item.level}

    def _skip(self, formula: Node, item: Item) -> None:
        self.skipped = True
        self.doubts.append(f"The formula {quoted(formula.formula())} on {quoted(item.name)} was skipped.")


def applied(base: int, changes: Iterable[Change]) -> int:
    """Of a type that does not stack, only the best bonus and the worst penalty count."""
    counted: dict[tuple[str, bool], int] = {}
    for change in sorted(changes, key=lambda each: (-each.priority, not each.replaces)):
        if change.replaces:
            base, counted = change.value, {}
        elif change.kind in _STACKING:
            base += change.value
        else:
            key = change.kind, change.value < 0
            counted[key] = max(counted.get(key, 0), change.value, key=abs)
    return base + sum(counted.values())


def _labelled(change: Node) -> Node:
    """The earliest versions kept a change as a list."""
    if not isinstance(change.value, list):
        return change
    labels = ("formula", "target", "subTarget", "modifier")
    return Node(dict(zip(labels, change.value, strict=False)), change.path)
