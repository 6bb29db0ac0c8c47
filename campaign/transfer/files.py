"""Tells what kind of file or paste this is, and hands it to its reader."""

from collections.abc import Sequence
from dataclasses import dataclass, field

lazy import chardet

from campaign import limits
from campaign.models.imported import Imported
from campaign.transfer import archives, columns, foundry, hero_lab, lists, packs, sheets, stat_blocks
from campaign.transfer.sheets import Sheet
from rules.refusals import Refusal

_ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "cp1251",
    "mac-roman",
]
_UNREADABLE = {
    b"%PDF": "This is a PDF. Copy the stat block’s text from it, and paste that.",
    b"\xd0\xcf\x11\xe0": "This is an old or locked Office file. Save it as XLSX or CSV.",
}


@dataclass(frozen=True)
class Source:
    """A list has only its cells until it is known what its columns are."""

    kind: str
    characters: list[Imported] = field(default_factory=list)
    sheet: Sheet | None = None

    def read(self, targets: Sequence[str] | None = None, *, public: bool = False) -> list[Imported]:
        """With `public`, a description is for the players too."""
        found = self.characters
        for each in (each for each in found if "notes" in each.texts):
            own, label = (each.texts, "description") if public else (each.notes, f"From {self.kind}")
            own[label] = each.texts.pop("notes")
        if self.sheet:
            found = lists.read(self.sheet, targets or columns.guess(self.sheet.headings))
        if not 0 < len(found) <= limits.NPCS:
            message = (
                f"A campaign holds at most {limits.NPCS:,} NPCs." if found else "There is nobody in this."
            )
            raise Refusal(message, field="file")
        return found


def opened(data: bytes) -> Source:
    if len(data) > limits.UPLOAD_BYTES:
        raise Refusal(f"That is over the limit of {limits.UPLOAD_BYTES // 10**6} MB.", field="file")
    if advice := _UNREADABLE.get(data[:4]):
        raise Refusal(advice, field="file")
    if data.startswith(b"PK\x03\x04"):
        return _zipped(data)
    if not data:
        raise Refusal("This file is empty.", field="file")
    return _of_text(_decoded(data), data)


def pasted(text: str) -> Source:
    return _of_text(text, text.encode())


def _decoded(data: bytes) -> str:
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data))["encoding"]
    if not encoding or "\x00" in (text := data.decode(encoding, "replace").lstrip("\ufeff")):
        raise Refusal(
            "This holds bytes that are not text, so it is not a file that Troth reads.", field="file"
        )
    return text


def _of_text(text: str, data: bytes) -> Source:
    start = text[:1_000].lstrip()
    if start.startswith("{\\rtf"):
        raise Refusal(
            "This is an RTF file. Open it, copy the stat block’s text, and paste that.", field="file"
        )
    if start.startswith(("<?xml", "<document", "<!DOCTYPE")):
        return Source("Hero Lab", hero_lab.read(data))
    if start.startswith("{") or (start.startswith("[") and start[1:].lstrip().startswith(("{", "]"))):
        archives.require_few_values(data, archives.JSON_MARKS)
        if start.startswith("{") and f'"{packs.MARK}"' in text:
            return Source("an NPC pack", packs.read(text))
        return Source("Foundry VTT", foundry.read(text))
    if sheet := sheets.from_text(text, columns.is_header):
        return _listed(sheet)
    if len(data) > limits.STAT_BLOCK_BYTES:
        raise Refusal(
            f"Import at most {limits.STAT_BLOCK_BYTES // 10**6} MB of stat blocks at once.", field="file"
        )
    try:
        return Source("stat blocks", stat_blocks.read(text))
    except stat_blocks.NoneFound:
        if sheet := sheets.from_text(text, columns.may_be_header):
            return _listed(sheet)
        raise


def _zipped(data: bytes) -> Source:
    with archives.opened(data) as archive:
        names = set(archive.namelist())
    if "index.xml" in names:
        return Source("Hero Lab", hero_lab.read(data))
    if "xl/workbook.xml" not in names:
        advice = "A whole campaign is imported from “All campaigns”, and another spreadsheet as XLSX or CSV."
        raise Refusal(f"This is neither a workbook nor a Hero Lab portfolio. {advice}", field="file")
    if not (
        sheet := sheets.from_workbook(data, columns.is_header)
        or sheets.from_workbook(data, columns.may_be_header)
    ):
        raise Refusal("No tab has a heading row with a column called Name.", field="file")
    return _listed(sheet)


def _listed(sheet: Sheet) -> Source:
    if columns.is_of_another_game(sheet.headings):
        sheet.doubts.append("The statistics look like another game’s, so they are only kept as notes.")
    return Source("a list", sheet=sheet)
