"""A pasted list of NPCs: one on each line, with a title after a tab, dash, colon, semicolon or comma."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from campaign import limits
from campaign.models.characters import folded
from campaign.transfer.typed import plain
from rules.refusals import Refusal

_BULLET = re.compile(r"^(?:[-*•·–—]|[0-9]{1,4}[.)])\s+")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"(?:\s*[\t,;]\s*(.*))?')
_SEPARATORS = ("\t", " - ", " – ", " — ", ":", ";", ",")
_HEADERS = {"name", "names", "npc", "npcs", "npc name"}


@dataclass(frozen=True)
class NameList:
    new: list[tuple[str, str]]
    repeated: list[str]


def read(text: str, taken: Iterable[str] = ()) -> NameList:
    lines = [
        (number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if plain(line).strip(",; ")
    ]
    if len(lines) == 1 and len(parts := re.split("[,;]", lines[0][1])) > 2:
        lines = [(lines[0][0], part) for part in parts if plain(part)]
    if len(lines) > limits.NPCS + 1:
        raise Refusal(f"A campaign holds at most {limits.NPCS:,} NPCs.", field="names")
    rows = [(number, *_name_and_title(line)) for number, line in lines]
    headers = [index for index, (_, name, _) in enumerate(rows[:3]) if folded(name) in _HEADERS]
    seen, found = {folded(name) for name in taken}, NameList([], [])
    for number, name, title in rows[headers[-1] + 1 if headers else 0 :]:
        if not name or max(len(name), len(title)) > limits.NAME:
            raise Refusal(
                f"Line {number} needs a name, and name and title each fit in {limits.NAME} characters.",
                field="names",
            )
        if folded(name) in seen:
            found.repeated.append(name)
        else:
            found.new.append((name, title))
        seen.add(folded(name))
    return found


def _name_and_title(line: str) -> tuple[str, str]:
    line = _BULLET.sub("", line.lstrip("\ufeff \t"))
    if quoted := _QUOTED.fullmatch(line):
        name, title = quoted[1].replace('""', '"'), quoted[2] or ""
    else:
        name, _, title = line.partition(next((each for each in _SEPARATORS if each in line), "\t"))
    title = plain(title.partition("\t")[0]).strip(",; ")
    if quoted := _QUOTED.fullmatch(title):
        title = plain(quoted[1].replace('""', '"'))
    return plain(name), title
