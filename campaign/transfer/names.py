"""A pasted list of NPCs.

Either one on each line, with a title after a tab, dash, colon, semicolon or comma, or a table with a
Name column. Players read titles, so a table's come only from a column that says that it holds them.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from campaign import limits
from campaign.transfer import tables
from campaign.transfer.typed import loosely, plain, quoted
from rules.refusals import Refusal

type Named = tuple[int, str, str]

_QUOTED = re.compile(r'"((?:[^"]|"")*+)"(?:\s*[\t,;]\s*(.*))?')
_SEPARATOR = re.compile(r"\s[-–]\s|[—:;,]")
_NAMES = {"name", "names", "npc", "npcs", "npc name", "character", "character name"}
_TITLES = {"title", "role", "occupation", "job", "profession"}


@dataclass(frozen=True)
class NameList:
    new: list[tuple[str, str]]
    repeated: list[str]
    unread_columns: list[str]


def read(text: str, taken: Iterable[str] = ()) -> NameList:
    too_many = Refusal(f"A campaign holds at most {limits.NPCS:,} NPCs.", field="names")
    lines = tables.lines_of(text, limits.NPCS, too_many)
    table = tables.find(lines, _is_header, "names")
    seen, found = (
        {loosely(name) for name in taken},
        NameList([], [], _unread_columns(lines, table and table[0])),
    )
    for count, (number, name, title) in enumerate(_from_table(*table) if table else _from_lines(lines), 1):
        if count > limits.NPCS:
            raise too_many
        if not name:
            raise Refusal(f"Line {number} has no name.", field="names")
        if len(longer := max(name, title, key=len)) > limits.NAME:
            raise Refusal(
                f"Line {number}: {quoted(longer)} is over {limits.NAME} characters long.", field="names"
            )
        if loosely(name) in seen:
            found.repeated.append(name)
        else:
            found.new.append((name, title))
        seen.add(loosely(name))
    return found


def _is_header(row: tables.Row) -> bool:
    headings = [tables.heading(cell) for cell in row[1] if cell]
    # "NPC" further along a row is more likely a value, as in "Hesk, NPC".
    return len(headings) > 1 and (headings[0] in _NAMES or not {"name", "npc name"}.isdisjoint(headings))


def _places(header: tables.Row) -> tuple[int, int]:
    """Of the names and of the titles, or -1."""
    headings = [tables.heading(cell) for cell in header[1]]
    name_at, title_at = (
        next((index for index, each in enumerate(headings) if each in known), -1)
        for known in (_NAMES, _TITLES)
    )
    return name_at, title_at


def _unread_columns(lines: list[str], header: tables.Row | None) -> list[str]:
    if header:
        read = _places(header)
        return [cell for index, cell in enumerate(header[1]) if cell and index not in read]
    wide = any(tables.BULLET.sub("", line.strip()).count("\t") > 1 for line in lines)
    return ["every column after the second"] if wide else []


def _from_table(header: tables.Row, rows: Iterator[tables.Row]) -> Iterator[Named]:
    name_at, title_at = _places(header)
    for number, cells in rows:
        tables.require_within(header, (number, cells), "names")
        cell = dict(enumerate(cells))
        yield number, tables.BULLET.sub("", cell.get(name_at, "")), cell.get(title_at, "")


def _from_lines(lines: list[str]) -> Iterator[Named]:
    filled = [(number, line.strip()) for number, line in enumerate(lines, 1) if tables.has_content(line)]
    for number, line in _run_together(*filled[0]) if len(filled) == 1 else filled:
        name, title = _name_and_title(number, line)
        if tables.heading(name) not in _NAMES:
            yield number, name, title
        elif title and tables.heading(title) not in _TITLES:
            raise Refusal(f"Line {number} starts with the label {quoted(name)}. Leave it out.", field="names")


def _run_together(number: int, line: str) -> list[tuple[int, str]]:
    """A lone line of three or more parts, as in "Dray, Maelis, Hesk", is a list of its own."""
    parts = [part for each in re.split("[,;]", line) if (part := each.strip())]
    if len(parts) < 3 or re.search(r'["\t:—]|\s[-–]\s', line):
        return [(number, line)]
    if any(part[0].islower() for part in parts):
        raise Refusal(
            "This could be one NPC or several. Put each on its own line, or a dash before the title.",
            field="names",
        )
    return [(number, part) for part in parts]


def _name_and_title(number: int, line: str) -> tuple[str, str]:
    line = tables.BULLET.sub("", line)
    if line.startswith('"') and line.count('"') % 2:
        raise tables.unclosed(number, "names")
    if match := _QUOTED.fullmatch(line):
        name, title = match[1].replace('""', '"'), match[2] or ""
    else:
        name, _, title = (line if "\t" in line else _SEPARATOR.sub("\t", line, count=1)).partition("\t")
    title = plain(title.partition("\t")[0]).strip(",; ")
    if match := _QUOTED.fullmatch(title):
        title = plain(match[1].replace('""', '"'))
    return plain(name), title
