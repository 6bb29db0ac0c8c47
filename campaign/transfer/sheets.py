"""The cells of a CSV, TSV or XLSX list, from its heading row down."""

import csv
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from io import BytesIO, TextIOWrapper
from itertools import islice
from typing import Any

lazy from openpyxl import load_workbook

from campaign import limits
from campaign.transfer.tables import HEADER_WITHIN, Row, has_content
from campaign.transfer.typed import visible
from rules.refusals import Refusal

MOST_COLUMNS = 200
# Group headings and empty rows are free, up to a point.
MOST_ROWS, MOST_EMPTY_ROWS = 2 * limits.NPCS, 100_000

type IsHeader = Callable[[list[str]], bool]


@dataclass(frozen=True)
class Sheet:
    headings: list[str]
    # Each with its number in the spreadsheet.
    rows: list[Row]
    doubts: list[str]


def cell_name(column: int, row: int) -> str:
    letters = chr(ord("A") + column % 26)
    return f"{chr(ord('A') + column // 26 - 1) if column >= 26 else ''}{letters}{row}"


def from_text(text: str, is_header: IsHeader) -> Sheet | None:
    """Under the separator that gives the widest heading row."""
    # A StringIO would hold four bytes for each character, once for each separator.
    data = visible(text).encode()
    found = {delimiter: _header(_records(data, delimiter, strict=False), is_header) for delimiter in "\t;,|"}
    delimiter = max(found, key=lambda each: len(found[each] or ()))
    return (
        _sheet(_records(data, delimiter, strict=delimiter != "\t"), is_header) if found[delimiter] else None
    )


def from_workbook(data: bytes, is_header: IsHeader) -> Sheet | None:
    """The first tab with a heading row."""
    try:
        tabs = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False).worksheets
        listing = [tab for tab in tabs if tab.sheet_state == "visible" and _header(_cells(tab), is_header)]
        sheet = _sheet(_cells(listing[0]), is_header) if listing else None
    except Refusal:
        raise
    except Exception:
        # A damaged workbook fails in whichever of openpyxl's parsers meets the damage.
        raise Refusal("This workbook is damaged. Save it again as XLSX or CSV.", field="file") from None
    if sheet and listing[1:]:
        others = ", ".join(f"“{tab.title}”" for tab in listing[1:])
        sheet.doubts.append(
            f"Only the tab “{listing[0].title}” was read. Paste the cells of {others} separately."
        )
    return sheet


def _records(data: bytes, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    reader = csv.reader(
        TextIOWrapper(BytesIO(data), "utf-8", newline=""),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=strict,
    )
    line = 0
    try:
        for cells in reader:
            yield cells
            line = reader.line_num
    except csv.Error:
        if strict:
            advice = "has a quotation mark out of place, or a cell that is too long"
            raise Refusal(f"The row that starts on line {line + 1} {advice}.", field="file") from None


def _cells(tab: Any) -> Iterator[list[str]]:
    # Some programs write a wrong size for the tab.
    tab.reset_dimensions()
    return (
        [_as_text(value) for value in row] for row in tab.iter_rows(max_col=MOST_COLUMNS, values_only=True)
    )


def _as_text(value: Any) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    return "" if value is None else visible(f"{value:.10g}" if isinstance(value, float) else str(value))


def _filled(records: Iterable[list[str]]) -> Iterator[Row]:
    for number, record in enumerate(islice(records, MOST_EMPTY_ROWS), 1):
        if has_content("".join(record[:MOST_COLUMNS])):
            cells = [cell.strip() for cell in record[:MOST_COLUMNS]]
            while cells and not cells[-1]:
                cells.pop()
            yield number, cells


def _header(records: Iterable[list[str]], is_header: IsHeader) -> list[str] | None:
    return next((cells for _, cells in islice(_filled(records), HEADER_WITHIN) if is_header(cells)), None)


def _sheet(records: Iterable[list[str]], is_header: IsHeader) -> Sheet:
    rows = _filled(records)
    headings = next(cells for _, cells in rows if is_header(cells))
    below = [row for row in islice(rows, MOST_ROWS + 1) if row[1] != headings]
    if len(below) > MOST_ROWS:
        raise Refusal(f"A campaign holds at most {limits.NPCS:,} NPCs.", field="file")
    return Sheet(headings, below, [])
