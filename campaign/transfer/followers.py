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
from rules.companions import ALIGNMENTS
from rules.levels import TOP_LEVEL
from rules.refusals import Refusal

type Details = dict[str, str]

GENDERS = {"male", "female", "nonbinary", "non-binary", "man", "woman", "m", "f"}
RACES = {"dwarf", "elf", "gnome", "half-elf", "half-orc", "halfling", "human"}
CLASSES = {
    *("adept", "aristocrat", "commoner", "expert", "warrior"),
    *("barbarian", "bard", "cleric", "druid", "fighter", "monk", "paladin", "ranger", "rogue", "sorcerer"),
    *("wizard", "alchemist", "cavalier", "gunslinger", "inquisitor", "magus", "oracle", "summoner", "witch"),
}
_KNOWN = GENDERS | RACES | CLASSES
_SUFFIXES = {"jr", "sr", "ii", "iii"}
_ABBREVIATIONS = {"adp": "adept", "ari": "aristocrat", "com": "commoner", "exp": "expert", "war": "warrior"}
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
_ABBREVIATED = re.compile(rf"\b({'|'.join(_ABBREVIATIONS)}) ?([0-9]+)\b", re.IGNORECASE)
_MULTICLASS = re.compile(r"\b\w+ [0-9]{1,2}(?: ?/ ?\w+ [0-9]{1,2})+")
_TIMES = re.compile(r"(\d{1,4})(?: ?[x×])? (.+)|(.+?) [x×] ?(\d{1,4})")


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
    heading: Details = {}
    for number, typed in enumerate(lines, 1):
        line = tables.BULLET.sub("", typed.strip(" \r\n"))[: limits.TEXT]
        if not tables.has_content(line):
            continue
        if line.startswith("#") or line.rstrip().endswith(":"):
            title = plain(line).strip("#: ")
            level = _NAMED_LEVEL.search(title) and _without_level(title)[1]
            heading |= {"level": level} if level else {"base": title}
            continue
        cells = [
            plain(cell).strip('"') for cell in (line.split("\t") if "\t" in line else _SEPARATOR.split(line))
        ]
        if cells[0].casefold() not in _COLUMNS["name"] or any(cells[1:]):
            details = _from_cells(number, cells)
            yield number, heading | {name: value for name, value in details.items() if value}


def _from_cells(number: int, cells: list[str]) -> Details:
    """After the name comes who they are, in any number of cells, and then a profession and a base."""
    if len(cells) > 4 and whole_number(cells[4]) is not None:
        return dict(zip(_COLUMNS, [*cells[:6], ", ".join(filter(None, cells[6:]))], strict=False))
    name, *rest = [*_name_apart(cells[0]), *filter(None, cells[1:])]
    if rest and rest[0].casefold().rstrip(".") in _SUFFIXES:
        name = f"{name}, {rest.pop(0)}"
    described = max((place + 1 for place, cell in enumerate(rest[:4]) if _describes(cell)), default=0)
    if not described and len(rest) > 2 and all(cell[0].isupper() for cell in rest):
        raise _refusal(f"Line {number} could be one follower or several. Put each on a line of their own.")
    profession, *base = rest[described:] or [""]
    details = _description(number, rest[:described])
    return {"name": name, **details, "profession": profession, "base": ", ".join(base)}


def _name_apart(cell: str) -> list[str]:
    """For a line with no comma after the name, as in “Pip human commoner 1” or “20 1st-level warriors”."""
    if match := _NAMED_LEVEL.search(cell):
        return [_without_level(cell)[0], match[0]]
    words = cell.split()
    start = next((place for place, word in enumerate(words) if place and word in _KNOWN), 0)
    told = start and (len(words) - start > 1) and _describes(" ".join(words[start:]))
    return [" ".join(words[:start]), " ".join(words[start:])] if told else [cell]


def _describes(cell: str) -> bool:
    """“Pier 9” is a place, and “expert 9” is not."""
    rest, level = _without_level(_spelled_out(cell).casefold())
    words = set(rest.replace("/", " ").split())
    return words <= _KNOWN or bool(level and (words & _KNOWN or _NAMED_LEVEL.search(cell)))


def _description(number: int, cells: list[str]) -> Details:
    cells = [_spelled_out(cell) for cell in cells]
    several = _MULTICLASS.search(" ".join(cells))
    parts = [_without_level(_MULTICLASS.sub("", cell)) for cell in cells]
    levels = [level for _, level in parts if level]
    if len(levels) + bool(several) > 1:
        raise _refusal(
            f"Line {number} has two numbers that could be a level. For a group, write “Guard ×12”."
        )
    words = [word for rest, _ in parts for word in rest.split() if word not in ALIGNMENTS]
    gender = next((word for word in words if word.casefold() in GENDERS), "")
    words = [word for word in words if word != gender]
    classes = next((word for word in words if word.casefold() in CLASSES), "")
    if several:
        classes, levels = several[0], [str(sum(map(int, re.findall("[0-9]+", several[0]))))]
    elif not classes and levels and len(words) > 1:
        classes = words[-1]
    race = " ".join(word for word in words if word != classes)
    return {"gender": gender, "race": race, "classes": classes, "level": "".join(levels)}


def _spelled_out(cell: str) -> str:
    """“War1” is a warrior of level 1."""
    return _ABBREVIATED.sub(
        lambda found: f"{_ABBREVIATIONS[found[1].casefold()]} {found[2]}", cell[: limits.LINE]
    )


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
    """“Guard ×3” or “3 guards” is three, who take the first numbers that are free."""
    if not (match := _TIMES.fullmatch(follower.name)):
        yield follower
        return
    name, number = (match[2] or match[3])[: limits.NAME - 6], 0
    if match[2] and name.islower():
        name = re.sub("(?<!s)s$", "", name).capitalize()
    for _ in range(int(match[1] or match[4])):
        while loosely(f"{name} {(number := number + 1)}") in seen:
            pass
        yield replace(follower, name=f"{name} {number}")


def _refusal(message: str) -> Refusal:
    return Refusal(message, field="text")
