"""Starting positions pasted from a spreadsheet.

Either a list, with PC, NPC and Rank columns, or a grid with PCs across the top, NPCs down the side
and "rank" or "rank/points" in each cell.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any
from uuid import UUID

from campaign import limits
from campaign.actions.positions import Position
from campaign.models.characters import folded
from campaign.transfer.typed import plain, whole_number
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
_AFFINITIES = {folded(each.label): each for each in Affinity}
_HEADER_WITHIN = 10


def value(column: str, text: str) -> int | None:
    """One cell, typed or pasted. Blank keeps what is there."""
    if text in ("", "-", "–", "—"):
        return None
    number = whole_number(text)
    if column == "affinity":
        if (affinity := _AFFINITIES.get(folded(text), number)) not in _AFFINITIES.values():
            raise Refusal(f"“{text}” is not an affinity. Use {', '.join(each.label for each in Affinity)}.")
        return Affinity(affinity or 0)
    least, most = RANGES[column]
    if number is None or not least <= number <= most:
        raise Refusal(f"“{text}” does not fit: {column} must be a whole number from {least:,} to {most:,}.")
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
            self.whole[folded(plain(name))].add(each)
            for word in folded(name).split():
                self.words[word].add(each)

    def matches(self, text: str) -> set[UUID]:
        return self.whole.get(folded(text)) or self.words.get(folded(text), set())

    def find(self, text: str) -> UUID:
        found = self.matches(text)
        if len(found) > 1:
            raise Refusal(f"More than one {self.kind} is called “{text}”.")
        if not found:
            raise Refusal(f"No {self.kind} is called “{text}”. Add them first, or fix the name.")
        return next(iter(found))


def read(text: str, pc_names: Mapping[UUID, str], npc_names: Mapping[UUID, str]) -> list[Position]:
    pcs, npcs = Names("PC", pc_names), Names("NPC", npc_names)
    found: dict[tuple[UUID, UUID], Position] = {}
    header, rows = _table(text, pcs)
    read_row = _list_row if _is_list(header) else _grid_row
    for number, cells in rows:
        try:
            for each in read_row(header, cells, pcs, npcs):
                if found.setdefault((each.pc_id, each.npc_id), each) != each:
                    raise Refusal(
                        f"{pc_names[each.pc_id]} and {npc_names[each.npc_id]} are here twice, and differ."
                    )
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal.message}", field="text") from None
        if len(found) > limits.PAIRS_AT_ONCE:
            raise Refusal(f"Paste at most {limits.PAIRS_AT_ONCE:,} positions at once.", field="text")
    return list(found.values())


def _is_list(header: list[str]) -> bool:
    return {"pc", "npc", "rank"} <= {_COLUMN.get(folded(cell)) for cell in header}


def _table(text: str, pcs: Names) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The header and the numbered rows below it, under whichever separator makes a header appear."""
    for delimiter in "\t;,|":
        reader = csv.reader(
            text.lstrip("\ufeff").splitlines(keepends=True), delimiter=delimiter, skipinitialspace=True
        )
        try:
            rows = [(reader.line_num, cells) for row in reader if any(cells := [plain(cell) for cell in row])]
        except csv.Error:
            raise Refusal(
                f"Line {reader.line_num} has a quotation mark that is never closed.", field="text"
            ) from None
        for index, (_, cells) in enumerate(rows[:_HEADER_WITHIN]):
            if _is_list(cells) or any(pcs.matches(cell) for cell in cells[1:]):
                return cells, rows[index + 1 :]
    raise Refusal(
        "No heading row found. It names the PCs, or has the columns PC, NPC and Rank.", field="text"
    )


def _list_row(header: list[str], cells: list[str], pcs: Names, npcs: Names) -> Iterator[Position]:
    _require_fit(header, cells)
    row = {
        _COLUMN[name]: cell
        for head, cell in zip(header, cells, strict=False)
        if (name := folded(head)) in _COLUMN
    }
    pair = pcs.find(row.pop("pc", "")), npcs.find(row.pop("npc", ""))
    yield position(*pair, {column: value(column, text) for column, text in row.items()})


def _grid_row(header: list[str], cells: list[str], pcs: Names, npcs: Names) -> Iterator[Position]:
    _require_fit(header, cells)
    name_at = next(index for index, cell in enumerate(cells) if cell)
    if name_at and pcs.matches(header[name_at]):
        raise Refusal("The NPC’s name is missing.")
    npc = npcs.find(cells[name_at])
    for head, cell in list(zip(header, cells, strict=False))[name_at + 1 :]:
        rank, _, points = re.sub(r"\s*\((.*)\)$", r"/\1", cell).partition("/")
        if cell and (pc := pcs.find(head)) and (number := value("rank", rank.strip())) is not None:
            yield position(pc, npc, {"rank": number, "points": value("points", points.strip())})


def _require_fit(header: list[str], cells: list[str]) -> None:
    if any(cells[len(header) :]):
        raise Refusal(
            "It has more cells than the heading row. In a grid, the corner above the NPCs is a cell too."
        )
