"""JSON whose types are checked as it is read, so that a damaged file is refused and says where."""

import json
import re
from dataclasses import dataclass
from typing import Any, NoReturn

from campaign.transfer.typed import plain, quoted
from rules.refusals import Refusal

_HUGE = 10**12
# Older sheets saved some numbers as they were typed.
_TYPED = re.compile(r"\s*[+-]?[0-9]{1,12}(?:\.[0-9]{1,20})?\s*")
# JSON can spell these, but no database stores them.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def refuse(message: str) -> NoReturn:
    raise Refusal(message, field="file")


@dataclass(frozen=True, slots=True)
class Node:
    """A place in the file. Where the file has nothing, it reads as empty or as the default."""

    value: Any = None
    path: str = ""

    def __getitem__(self, keys: str) -> Node:
        node = self
        for key in keys.split("."):
            node = Node(node.mapping().get(key), f"{node.path}.{key}")
        return node

    def __or__(self, other: Node) -> Node:
        return other if self.absent else self

    @property
    def absent(self) -> bool:
        return self.value is None or self.value == ""

    def mapping(self) -> dict[str, Any]:
        if self.absent or self.value == []:
            return {}
        return self.value if isinstance(self.value, dict) else self.damaged("an object")

    def members(self) -> dict[str, Node]:
        members = self.mapping().items()
        return {key: Node(value, f"{self.path}.{key}") for key, value in members if value is not None}

    def each(self) -> list[Node]:
        if not self.absent and not isinstance(self.value, list):
            self.damaged("a list")
        return [Node(value, f"{self.path}.{index}") for index, value in enumerate(self.value or [])]

    def unwrapped(self, key: str) -> Node:
        """A value that some versions store bare and others in an object."""
        return self[key] if isinstance(self.value, dict) else self

    def text(self) -> str:
        if self.absent:
            return ""
        return _UNSTORABLE.sub("", self.value) if isinstance(self.value, str) else self.damaged("text")

    def line(self) -> str:
        return plain(self.text())

    def formula(self) -> str:
        return f"{self.number():f}" if type(self.value) in (int, float) else self.line()

    def number(self, default: float = 0) -> float:
        if self.absent:
            return default
        value = (
            float(self.value) if isinstance(self.value, str) and _TYPED.fullmatch(self.value) else self.value
        )
        if type(value) not in (int, float):
            self.damaged("a number")
        return float(value) if abs(value) < _HUGE else self.damaged("a much smaller number")

    def whole(self, default: int = 0) -> int:
        return int(self.number(default))

    def flag(self, *, default: bool = False) -> bool:
        if self.absent:
            return default
        return bool(self.value) if self.value in (True, False) else self.damaged("true or false")

    def damaged(self, wanted: str) -> NoReturn:
        place = _UNSTORABLE.sub("", self.path.lstrip("."))
        refuse(f"This file is damaged: {quoted(place)} should be {wanted}.")


def load(text: str) -> Node:
    try:
        return Node(json.loads(text, parse_constant=_not_a_number))
    except json.JSONDecodeError as error:
        refuse(f"This file is damaged, or is not JSON: see line {error.lineno}, column {error.colno}.")
    except RecursionError:
        refuse("This file is damaged: it is nested too deeply.")
    except ValueError:
        refuse("This file is damaged: it holds a number that is far too long.")


def _not_a_number(word: str) -> NoReturn:
    refuse(f"This file is damaged: it holds {word} in place of a number.")
