"""Cells pasted from a spreadsheet, a CSV file or a Markdown table."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice

from campaign.transfer.typed import loosely, plain, visible
from rules.refusals import Refusal

type Row = tuple[int, list[str]]

HEADER_WITHIN = 10
# U+F0B7 is the bullet that Word copies.
BULLET = re.compile(r"^(?:[-*+–—]\s|[•·◦▪●\uf0b7]|[0-9]{1,4}(?:[.)]\s|\t))\s*")
# Blank lines and empty rows are free, up to a point.
_LINES_PER_ROW = 10
_WIDEST_HEADER = 1_000
_RULING = "-–—=_*:|,; \t\r\n"


def has_content(line: str) -> bool:
    """False for a blank line, an empty row, a rule and a code fence."""
    return bool(line.strip().strip(_RULING)) and not line.startswith("```")


def lines_of(text: str, most: int, too_many: Refusal) -> list[str]:
    lines = visible(text).replace("**", "").splitlines(keepends=True)
    if len(lines) > most * _LINES_PER_ROW or sum(map(has_content, lines)) > most + HEADER_WITHIN:
        raise too_many
    return lines


def heading(cell: str) -> str:
    return loosely(cell).replace("_", " ").rstrip(": ")


def find(lines: list[str], is_header: Callable[[Row], bool], field: str) -> tuple[Row, Iterator[Row]] | None:
    """The header and the rows below it, under whichever separator makes a header appear."""
    for delimiter in "\t;,|":
        rows = _rows(lines, delimiter, field)
        try:
            for row in islice(rows, HEADER_WITHIN):
                if len(row[1]) <= _WIDEST_HEADER and is_header(row):
                    return row, rows
        except Refusal:
            # Quotation marks need not pair up under the wrong separator.
            continue
    return None


def _rows(lines: list[str], delimiter: str, field: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while (number := reader.line_num + 1) <= len(lines):
        line = lines[number - 1]
        try:
            cells = next(reader)
        except csv.Error:
            if reader.line_num > number or line.count('"') % 2:
                raise unclosed(number, field) from None
            # Spreadsheets copy a nickname, as in "Red" Hesk, without quoting the cell.
            cells = line.split(delimiter)
        if has_content("".join(cells)):
            yield number, [cell and plain(cell) for cell in cells]


def require_within(header: Row, row: Row, field: str) -> None:
    number, cells = row
    if any(cells[len(header[1]) :]):
        advice = "Put quotation marks around a cell that holds a comma."
        raise Refusal(f"Line {number} has more cells than the heading row. {advice}", field=field)


def unclosed(number: int, field: str) -> Refusal:
    return Refusal(f"Line {number} has a quotation mark that is never closed.", field=field)
