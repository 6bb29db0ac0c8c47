"""A pasted list of NPCs.

Either one on each line, with a title after a tab, dash, colon, semicolon or comma, or a table with a
Name column. Players read titles, so a table's come only from a column that says that it holds them.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from campaign import limits
from campaign.transfer import tables
from campaign.transfer.typed import loosely, plain, quoted
from rules.refusals import Refusal

_QUOTED = re.compile(r'"((?:[^"]|"")*+)"(?:\s*[\t,;]\s*(.*))?')
_SEPARATOR = re.compile(r"\s[-–]\s|[—:;,]")
_OPENS_A_CELL = re.compile(r'[\t,;] ?"')
_SURELY_NAMES = {"name", "npc name", "full name", "character name"}
_NAMES = {*_SURELY_NAMES, "names", "npc", "npcs", "character", "who", "person"}
_TITLES = {"title", "role", "occupation", "job", "profession"}
_PRIVATE = {"secret", "secrets", "note", "notes", "gm notes", "dm notes", "description"}
_REST = ("every column after the second",)


class Named(NamedTuple):
    line: int
    name: str
    title: str
    unread_columns: tuple[str, ...]


@dataclass(frozen=True)
class NameList:
    new: list[tuple[str, str]]
    repeated: list[str]
    unread_columns: list[str]

    @property
    def says_who_is_met(self) -> bool:
        return any(tables.heading(each).rstrip("?") == "met" for each in self.unread_columns)


def read(text: str, taken: Iterable[str] = ()) -> NameList:
    too_many = Refusal(f"A campaign holds at most {limits.NPCS:,} NPCs.", field="names")
    lines = tables.lines_of(text, limits.NPCS, too_many)
    table = tables.find(lines, _is_header, "names")
    seen, found = {loosely(name) for name in taken}, NameList([], [], [])
    left_out: dict[tuple[str, ...], None] = {}
    rows = _from_table(*table) if table else _from_lines(lines)
    for count, (number, name, title, unread) in enumerate(rows, 1):
        left_out[unread] = None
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
    found.unread_columns.extend(dict.fromkeys(column for each in left_out for column in each))
    return found


def _is_header(row: tables.Row) -> bool:
    headings = [tables.heading(cell) for cell in row[1] if cell]
    # "NPC" further along a row is more likely a value, as in "Hesk, NPC".
    return len(headings) > 1 and (headings[0] in _NAMES or not _SURELY_NAMES.isdisjoint(headings))


def _columns(header: tables.Row) -> tuple[int, int, tuple[str, ...]]:
    """The places of the names and of the titles, or -1, and the other headings."""
    headings = [tables.heading(cell) for cell in header[1]]
    name_at, title_at = (
        next((index for index, each in enumerate(headings) if each in known), -1)
        for known in (_NAMES, _TITLES)
    )
    unread = tuple(cell for index, cell in enumerate(header[1]) if cell and index not in (name_at, title_at))
    return name_at, title_at, unread


def _from_table(header: tables.Row, rows: Iterator[tables.Row]) -> Iterator[Named]:
    name_at, title_at, unread = _columns(header)
    for row in rows:
        # A second table may follow, with other columns.
        if _is_header(row):
            name_at, title_at, unread = _columns(header := row)
            continue
        tables.require_within(header, row, "names")
        cell = dict(enumerate(row[1]))
        yield Named(row[0], tables.BULLET.sub("", cell.get(name_at, "")), cell.get(title_at, ""), unread)


def _from_lines(lines: list[str]) -> Iterator[Named]:
    filled = [(number, line) for number, line in _whole_rows(lines) if tables.has_content(line)]
    for number, line in _run_together(*filled[0]) if len(filled) == 1 else filled:
        named = _named(number, line)
        name, title = tables.heading(named.name), tables.heading(named.title)
        if name in _NAMES:
            if title and title not in _TITLES:
                label = quoted(named.name)
                raise Refusal(f"Line {number} starts with the label {label}. Leave it out.", field="names")
        elif title in _PRIVATE:
            raise Refusal(
                f"Line {number} looks like a heading row. Call its first column Name.", field="names"
            )
        else:
            yield named


def _whole_rows(lines: list[str]) -> Iterator[tuple[int, str]]:
    """A quoted cell may run over several lines, which must not become NPCs."""
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        parts = [line.strip()]
        if line.count('"') % 2 and _OPENS_A_CELL.search(line):
            for _, more in numbered:
                parts.append(more.strip())
                if more.count('"') % 2:
                    break
            else:
                raise tables.unclosed(number, "names")
        yield number, " ".join(parts)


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


def _named(number: int, line: str) -> Named:
    line = tables.BULLET.sub("", line)
    if line.startswith('"') and line.count('"') % 2:
        raise tables.unclosed(number, "names")
    if match := _QUOTED.fullmatch(line):
        name, title = match[1].replace('""', '"'), match[2] or ""
    else:
        name, _, title = (line if "\t" in line else _SEPARATOR.sub("\t", line, count=1)).partition("\t")
    if match := _QUOTED.fullmatch(title.strip()):
        title, rest = match[1].replace('""', '"'), match[2] or ""
    else:
        # Whatever parts the name from the title parts the title from a third column.
        mark = line[: len(line) - len(title)].rstrip(" ")[-1:]
        title, _, rest = title.partition(mark if mark in (",", ";") else "\t")
    return Named(number, plain(name), plain(title).strip(",; "), _REST if tables.has_content(rest) else ())
