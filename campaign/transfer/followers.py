"""A pasted list of followers.

Either one on each line, as in "Lars, male human expert 1, sailor, the docks", under headings that name a
base, or a table with a Name column.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace

from campaign import limits
from campaign.actions.followers import NewFollower
from campaign.transfer import tables
from campaign.transfer.typed import loosely, plain, quoted, whole_number
from rules.levels import TOP_LEVEL
from rules.refusals import Refusal

Details = dict[str, str]

GENDERS = {"male", "female", "nonbinary", "non-binary", "man", "woman", "m", "f"}
RACES = {"dwarf", "elf", "gnome", "half-elf", "half-orc", "halfling", "human"}
CLASSES = {
    *("adept", "aristocrat", "commoner", "expert", "warrior"),
    *("barbarian", "bard", "cleric", "druid", "fighter", "monk", "paladin", "ranger", "rogue", "sorcerer"),
    *("wizard", "alchemist", "cavalier", "gunslinger", "inquisitor", "magus", "oracle", "summoner", "witch"),
}
_COLUMNS = {
    "name": ("name", "names", "follower", "followers", "npc"),
    "gender": ("gender", "sex"),
    "race": ("race", "ancestry", "species"),
    "classes": ("class", "classes", "class/level", "class and level"),
    "level": ("level", "lvl", "lv"),
    "profession": ("profession", "job", "occupation", "role"),
    "base": ("base", "base of operations", "location", "place", "home"),
}
_FIELD_OF = {heading: name for name, headings in _COLUMNS.items() for heading in headings}
_SEPARATOR = re.compile(r"\s[-–]\s|[—;,|()]|:\s")
_NAMED_LEVEL = re.compile(r"\b(?:(\d+)(?:st|nd|rd|th)[- ]level|(?:level|lvl|lv)\.? ?(\d+))\b", re.IGNORECASE)
_BARE_LEVEL = re.compile(r"(?<![\d.])(\d+(?:\.0+)?)(?:st|nd|rd|th)?$")
_TIMES = re.compile(r"(\d{1,4}) ?[x×] (.+)|(.+?) [x×] ?(\d{1,4})")


@dataclass(frozen=True)
class FollowerList:
    new: list[NewFollower]
    repeated: list[str]


def read(text: str, base: str = "", taken: Iterable[str] = ()) -> FollowerList:
    """`base` is for those who are given none."""
    too_many = _refusal(f"Add at most {limits.FOLLOWERS_AT_ONCE} followers at a time.")
    lines = tables.lines_of(text, 2 * limits.FOLLOWERS_AT_ONCE, too_many)
    table = tables.find(lines, _is_header, "text")
    seen, found = {loosely(name) for name in taken}, FollowerList([], [])
    for number, details in _from_table(*table) if table else _from_lines(lines):
        follower = _follower(number, details | {"base": details.get("base") or base})
        for each in _numbered(follower, seen):
            if loosely(each.name) in seen:
                found.repeated.append(each.name)
            else:
                found.new.append(each)
            seen.add(loosely(each.name))
            if len(found.new) > limits.FOLLOWERS_AT_ONCE:
                raise too_many
    return found


def _is_header(row: tables.Row) -> bool:
    named = [_FIELD_OF.get(tables.heading(cell)) for cell in row[1]]
    return "name" in named and len(set(filter(None, named))) > 1


def _from_table(header: tables.Row, rows: Iterator[tables.Row]) -> Iterator[tuple[int, Details]]:
    names = [_FIELD_OF.get(tables.heading(cell)) for cell in header[1]]
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise _refusal(f"Two columns could be the {_COLUMNS[twice][0]}. Rename or remove one.")
    for number, cells in rows:
        tables.require_within(header, (number, cells), "text")
        if not _is_header((number, cells)):
            details = {name: cell for name, cell in zip(names, cells, strict=False) if name and cell}
            classes, level = _without_level(details.get("classes", ""))
            yield number, details if "level" in details else details | {"classes": classes, "level": level}


def _from_lines(lines: list[str]) -> Iterator[tuple[int, Details]]:
    base = ""
    for number, typed in enumerate(lines, 1):
        line = tables.BULLET.sub("", typed.strip(" \r\n"))
        if not tables.has_content(line):
            continue
        if line.startswith("#") or line.rstrip().endswith(":"):
            base = plain(line).strip("#: ")
            continue
        cells = [
            plain(cell).strip('"') for cell in (line.split("\t") if "\t" in line else _SEPARATOR.split(line))
        ]
        if cells[0].casefold() in _COLUMNS["name"] and not any(cells[1:]):
            continue
        details = _from_cells(cells)
        yield number, details | {"base": details.get("base") or base}


def _from_cells(cells: list[str]) -> Details:
    """After the name comes who they are, in any number of cells, and then a profession and a base."""
    if len(cells) > 4 and whole_number(cells[4]) is not None:
        return dict(zip(_COLUMNS, [*cells[:6], ", ".join(filter(None, cells[6:]))], strict=False))
    name, rest = cells[0], [cell for cell in cells[1:] if cell]
    described = max((place + 1 for place, cell in enumerate(rest[:4]) if _describes(cell)), default=0)
    profession, *base = rest[described:] or [""]
    return {"name": name, **_description(rest[:described]), "profession": profession, "base": ", ".join(base)}


def _describes(cell: str) -> bool:
    """“Pier 9” is a place, and “expert 9” is not."""
    rest, level = _without_level(cell.casefold())
    words, known = set(rest.split()), GENDERS | RACES | CLASSES
    return words <= known or bool(level and (words & known or _NAMED_LEVEL.search(cell)))


def _description(cells: list[str]) -> Details:
    parts = [_without_level(cell) for cell in cells]
    words = " ".join(rest for rest, _ in parts).split()
    level = next((level for _, level in parts if level), "")
    gender = next((word for word in words if word.casefold() in GENDERS), "")
    words = [word for word in words if word != gender]
    classes = next((word for word in words if word.casefold() in CLASSES), "")
    if not classes and level and len(words) > 1:
        classes = words[-1]
    race = " ".join(word for word in words if word != classes)
    return {"gender": gender, "race": race, "classes": classes, "level": level}


def _without_level(cell: str) -> tuple[str, str]:
    cell = cell[: limits.LINE]
    if match := _NAMED_LEVEL.search(cell) or _BARE_LEVEL.search(cell):
        return plain(f"{cell[: match.start()]} {cell[match.end() :]}"), match[match.lastindex or 0]
    return cell, ""


def _follower(number: int, details: Details) -> NewFollower:
    if not details.get("name"):
        raise _refusal(f"Line {number} has no name.")
    if len(longest := max(details.values(), key=len)) > limits.NAME:
        raise _refusal(f"Line {number}: {quoted(longest)} is over {limits.NAME} characters long.")
    typed = details.get("level") or "1"
    rest, digits = _without_level(typed)
    level = None if rest else whole_number(digits)
    if level is None or not 1 <= level <= TOP_LEVEL:
        raise _refusal(f"Line {number}: {quoted(typed)} is not a level from 1 to {TOP_LEVEL}.")
    words = {
        field.name: details.get(field.name, "") for field in fields(NewFollower) if field.name != "level"
    }
    return NewFollower(level=level, **words)


def _numbered(follower: NewFollower, seen: set[str]) -> Iterator[NewFollower]:
    """“Guard ×3” is three, who take the first numbers that are free."""
    if not (match := _TIMES.fullmatch(follower.name)):
        yield follower
        return
    name, number = (match[2] or match[3])[: limits.NAME - 6], 0
    for _ in range(int(match[1] or match[4])):
        while loosely(f"{name} {(number := number + 1)}") in seen:
            pass
        yield replace(follower, name=f"{name} {number}")


def _refusal(message: str) -> Refusal:
    return Refusal(message, field="text")
