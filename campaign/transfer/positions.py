"""Starting positions pasted from a spreadsheet.

Either a list, with PC, NPC and Rank columns, or a grid with PCs across the top, NPCs down the side
and "rank" or "rank/points" in each cell.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any
from uuid import UUID

from campaign import limits
from campaign.actions.positions import Position
from campaign.transfer import tables
from campaign.transfer.typed import loosely, quoted, whole_number
from rules.bonds import TOP_RANK, Affinity
from rules.refusals import Refusal

RANGES = {
    "rank": (0, TOP_RANK),
    "points": (-limits.POINTS, limits.POINTS),
    "failures": (0, 999),
    "step": (1, limits.STEPS),
}
HEADINGS = {
    "pc": ("pc", "character", "player character", "pc name"),
    "npc": ("npc", "name", "npc name"),
    "rank": ("rank",),
    "points": ("points", "camaraderie", "camaraderie points", "cp"),
    "affinity": ("affinity",),
    "failures": ("failed tries", "failed", "failures", "fails"),
    "step": ("step", "step reached"),
}
_COLUMN = {heading: column for column, headings in HEADINGS.items() for heading in headings}
_AFFINITIES = {loosely(each.label): each for each in Affinity}


def value(column: str, text: str) -> int | None:
    """One cell, typed or pasted. Blank keeps what is there."""
    if text in ("", "-", "–", "—"):
        return None
    number = whole_number(text)
    if column == "affinity":
        if (affinity := _AFFINITIES.get(loosely(text), number)) not in _AFFINITIES.values():
            raise Refusal(
                f"{quoted(text)} is not an affinity. Use {', '.join(each.label for each in Affinity)}."
            )
        return Affinity(affinity or 0)
    least, most = RANGES[column]
    if number is None or not least <= number <= most:
        raise Refusal(
            f"{quoted(text)} does not fit: {column} must be a whole number from {least:,} to {most:,}."
        )
    return number


def position(pc_id: UUID, npc_id: UUID, values: Mapping[str, Any]) -> Position:
    given = {column: number for column, number in values.items() if number is not None}
    step = given.pop("step", None)
    return Position(pc_id, npc_id, passed=None if step is None else step - 1, **given)


class Names:
    """Finds a character by their whole name, or by one word of it that nobody else has."""

    def __init__(self, kind: str, names: Mapping[UUID, str]) -> None:
        self.kind = kind
        self.whole, self.words = defaultdict[str, set[UUID]](set), defaultdict[str, set[UUID]](set)
        for each, name in names.items():
            self.whole[loosely(name)].add(each)
            for word in loosely(name).split():
                self.words[word].add(each)

    def matches(self, text: str) -> set[UUID]:
        return self.whole.get(key := loosely(text)) or self.words.get(key, set())

    def find(self, text: str) -> UUID:
        if not text:
            raise Refusal(f"The {self.kind}’s name is missing.")
        found = self.matches(text)
        if len(found) > 1:
            raise Refusal(f"More than one {self.kind} is called {quoted(text)}.")
        if not found:
            raise Refusal(f"No {self.kind} is called {quoted(text)}. Add them first, or fix the name.")
        return next(iter(found))


def read(text: str, pc_names: Mapping[UUID, str], npc_names: Mapping[UUID, str]) -> list[Position]:
    too_many = Refusal(f"Paste at most {limits.PAIRS_AT_ONCE:,} positions at once.", field="text")
    lines = tables.lines_of(text, limits.PAIRS_AT_ONCE, too_many)
    sheet, rows = _sheet(lines, Names("PC", pc_names), Names("NPC", npc_names))
    found: dict[tuple[UUID, UUID], Position] = {}
    count = 0
    for number, cells in rows:
        try:
            for each in sheet.positions(cells):
                count += 1
                if found.setdefault((each.pc_id, each.npc_id), each) != each:
                    raise Refusal(
                        f"{pc_names[each.pc_id]} and {npc_names[each.npc_id]} are here twice, and differ."
                    )
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal.message}", field="text") from None
        if count > limits.PAIRS_AT_ONCE:
            raise too_many
    if not found:
        raise Refusal("There are no positions under the heading row.", field="text")
    return list(found.values())


class _Sheet:
    """Reads a row by the heading row above it."""

    def __init__(self, header: list[str], pcs: Names, npcs: Names) -> None:
        self.header, self.pcs, self.npcs = header, pcs, npcs
        self.columns = _columns(header)
        self.is_list = _is_list(header)
        for column in HEADINGS if self.is_list else ():
            if self.columns.count(column) > 1:
                same = (
                    quoted(head) for head, each in zip(header, self.columns, strict=True) if each == column
                )
                raise Refusal(
                    f"The columns {next(same)} and {next(same)} mean the same. Leave one out.", field="text"
                )

    def positions(self, cells: list[str]) -> Iterator[Position]:
        if any(cells[len(self.header) :]):
            raise Refusal(
                "It has more cells than the heading row. In a grid, the corner above the NPCs is a cell too."
            )
        return self._list_row(cells) if self.is_list else self._grid_row(cells)

    def _list_row(self, cells: list[str]) -> Iterator[Position]:
        row = {}
        for head, column, cell in zip(self.header, self.columns, cells, strict=False):
            if column:
                row[column] = cell
            elif cell and (whole_number(cell) is not None or loosely(cell) in _AFFINITIES):
                # A column of remarks can be passed over, but this may be a known one under another name.
                raise Refusal(
                    f"{quoted(cell)} is under the unknown heading {quoted(head)}. "
                    "Call it Points, Affinity, Failed tries or Step, or leave the column out."
                )
        pair = self.pcs.find(row.pop("pc", "")), self.npcs.find(row.pop("npc", ""))
        yield position(*pair, {column: value(column, text) for column, text in row.items()})

    def _grid_row(self, cells: list[str]) -> Iterator[Position]:
        (above, name), *filled = (each for each in zip(self.header, cells, strict=False) if each[1])
        if self.pcs.matches(above):
            raise Refusal("The NPC’s name is missing. It goes to the left of the ranks.")
        npc = self.npcs.find(name)
        for head, cell in filled:
            pc = self.pcs.find(head)
            rank, _, points = cell.removesuffix(")").partition("(" if cell.endswith(")") else "/")
            if not rank:
                raise Refusal(f"{quoted(cell)} has no rank. Write rank/points, as in 3/10.")
            values = {"rank": value("rank", rank.strip()), "points": value("points", points.strip())}
            if any(number is not None for number in values.values()):
                yield position(pc, npc, values)


def _columns(header: list[str]) -> list[str | None]:
    return [_COLUMN.get(tables.heading(cell)) if cell else None for cell in header]


def _is_list(header: list[str]) -> bool:
    return {"pc", "npc", "rank"} <= set(_columns(header))


def _sheet(lines: list[str], pcs: Names, npcs: Names) -> tuple[_Sheet, Iterator[tables.Row]]:
    def is_header(row: tables.Row) -> bool:
        number, cells = row
        return _is_list(cells) or any(pcs.matches(cell) for cell in cells[0 if number == 1 else 1 :] if cell)

    if not (table := tables.find(lines, is_header, "text")):
        raise Refusal(
            "No heading row found. It names the PCs across the top, or has the columns PC, NPC and Rank.",
            field="text",
        )
    (_, header), rows = table
    # A grid's empty corner is a leading tab, which is lost wherever text is trimmed.
    corner = [""] if pcs.matches(header[0]) and not _is_list(header) else []
    return _Sheet(corner + header, pcs, npcs), rows
