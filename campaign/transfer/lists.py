"""A list's rows as characters, by what each column is said to hold."""

import re
from collections.abc import Sequence
from fractions import Fraction

from campaign import limits
from campaign.models.imported import Imported
from campaign.transfer import columns, stat_limits, stat_lines, stat_skills
from campaign.transfer.sheets import Sheet, cell_name
from campaign.transfer.typed import plain, quoted, whole_number
from rules.honor import CRS
from rules.levels import TOP_LEVEL
from rules.refusals import Refusal
from rules.skills import ABILITIES, SAVES, SKILLS

_UNKNOWN = {"", "?", "??", "???", "-", "–", "—", "null", "n/a", "#n/a"}
_SUMS = {"total", "totals", "sum", "grand total"}
_ANSWERS = {
    **dict.fromkeys(("yes", "y", "true", "1", "x", "✓", "✔", "met"), True),
    **dict.fromkeys(("no", "n", "false", "0", "not yet", "unmet"), False),
}
_BREAK = re.compile(r"[ \t]?<br ?/?>[ \t]?|\r\n?", re.IGNORECASE)
# As a spreadsheet writes 1/2 once it takes it for a day: 2-Jan, 01/02/2024, or a serial number.
# Any word may be a month in some language, but after a bare space it is likelier to be prose: "about 2".
_WORD, _MONTH = r"[^\W\d]{3,9}", r"(?i:jan|feb|mar|apr|jun|aug)\w*"
_DATE = re.compile(
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}.*|[34]\d{4}"
    rf"|\d{{1,2}}([-/.] ?{_WORD}| {_MONTH})\.?|({_WORD}[-/.] ?|{_MONTH} )\d{{1,2}}"
)
_RANGES = {
    **dict.fromkeys(("level", "class_level"), range(TOP_LEVEL + 1)),
    **{name: stat_limits.range_of(name) for name in ("hp", "bab", *ABILITIES, *SAVES, *SKILLS)},
}


def read(sheet: Sheet, targets: Sequence[str]) -> list[Imported]:
    if targets.count("name") != 1:
        raise _refusal("Exactly one column has to be the name. Head it Name, or choose it in the preview.")
    if twice := next(
        (each for each in targets if each not in columns.GATHERING and targets.count(each) > 1), None
    ):
        first, second, *_ = (
            name for name, each in zip(sheet.headings, targets, strict=True) if each == twice
        )
        raise _refusal(f"{quoted(first)} and {quoted(second)} are read as the same thing. Change one.")
    found, group, name_at = [], "", targets.index("name")
    for number, cells in sheet.rows:
        filled = [cell for cell in cells if cell]
        name = plain(cells[name_at]) if name_at < len(cells) else ""
        if len(cells) > len(targets):
            advice = "Give it a heading, or put quotation marks around a cell that holds the separator."
            raise _refusal(f"Cell {cell_name(len(cells) - 1, number)} is beyond the heading row. {advice}")
        if len(filled) == 1 and len(targets) > 2 and (not name or name.isupper() or name.endswith(":")):
            group = plain(filled[0]).rstrip(":")[: limits.NAME]
            sheet.doubts.append(
                f"Row {number}, {quoted(group)}, is taken as a heading and tags those below it."
            )
        elif number == sheet.rows[-1][0] and filled[0].casefold().rstrip(":") in _SUMS:
            sheet.doubts.append(f"Row {number}, {quoted(filled[0])}, is taken as a sum and left out.")
        elif not 0 < len(name) <= limits.NAME:
            raise _refusal(
                f"Cell {cell_name(name_at, number)} needs a name, of at most {limits.NAME} characters."
            )
        else:
            named = Imported(name, "npc", texts={"tags": group} if group else {})
            found.append(_character(named, sheet, targets, number, cells))
    return found


def _character(found: Imported, sheet: Sheet, targets: Sequence[str], row: int, cells: list[str]) -> Imported:
    for column, (heading, target, cell) in enumerate(zip(sheet.headings, targets, cells, strict=False)):
        if target in (columns.SKIP, "name") or cell.casefold() in _UNKNOWN:
            continue
        if target == "cr" and _DATE.fullmatch(cell) and not _challenge_rating(cell):
            raise _refusal(
                f"Cell {cell_name(column, row)}, the CR of {found.name}, holds the date {quoted(cell)}. "
                "The spreadsheet has probably turned a fraction into it. Type it as 0.5 or as ’1/2."
            )
        if not _take(found, target, heading, cell):
            found.doubts.append(
                f"Cell {cell_name(column, row)}, {quoted(cell)}, was not understood as {heading}."
            )
    if found.level and len(found.classes) == 1 and not found.classes[0][1]:
        found.classes = [(found.classes[0][0], found.level)]
    in_classes = sum(level for _, level in found.classes)
    if found.level and in_classes and found.level != in_classes:
        cell = cell_name(targets.index("level"), row)
        found.doubts.append(
            f"Cell {cell} gives level {found.level}, which is used, but the classes add up to {in_classes}."
        )
    found.level = found.level or in_classes or None
    return found


def _take(found: Imported, target: str, heading: str, cell: str) -> bool:
    """Says whether the cell was understood."""
    if target in _RANGES:
        return _take_number(found, target, cell)
    if target == "cr":
        found.cr = _challenge_rating(cell)
        return bool(found.cr)
    if target == "alignment":
        found.alignment = stat_lines.alignment(cell)
        return bool(found.alignment)
    if target == "met":
        if (met := _ANSWERS.get(cell.casefold())) is not None:
            found.fields["met"] = met
        return met is not None
    if target == "abilities":
        found.abilities |= (scores := stat_lines.abilities(cell))
        return bool(scores)
    if target == "skills":
        totals, doubts = stat_skills.skills(cell)
        found.skills |= totals
        found.doubts += doubts
    elif target == "classes":
        found.classes += stat_lines.classes(cell)[2] or [(plain(cell)[: limits.NAME], 0)]
    elif target in ("race", "gender"):
        setattr(found, target, plain(cell)[: limits.NAME])
    elif target == "feats":
        found.leadership = any(stat_lines.is_leadership(each.strip()) for each in re.split("[,;\n]", cell))
        _add_text(found.notes, heading, cell)
    elif target == "surname":
        found.name = plain(f"{found.name} {cell}")[: limits.NAME]
    elif target == columns.NOTES:
        _add_text(found.notes, heading[: limits.NAME] or "Notes", cell)
    else:
        _add_text(found.texts, target, cell)
    return True


def _take_number(found: Imported, target: str, cell: str) -> bool:
    # As in "33 (6d6+12)", "+6/+1" and "5th". With a sign, an ability is a modifier and not a score.
    number = whole_number(re.split(r"\(|/\+|(?:st|nd|rd|th)\b", cell[: limits.NAME])[0])
    if number is None or number not in _RANGES[target] or (target in ABILITIES and cell.startswith("+")):
        return False
    if target == "level":
        found.level = number
    elif target == "class_level":
        if found.classes and not found.classes[-1][1]:
            found.classes[-1] = found.classes[-1][0], number
    elif target in ("hp", "bab"):
        setattr(found, target, number)
    elif target in ABILITIES:
        found.abilities[target] = number
    elif target in SAVES:
        found.saves[target] = number
    else:
        found.skills[target] = number
    return True


def _add_text(texts: dict[str, str], target: str, cell: str) -> None:
    separator = ", " if target in ("tags", "likes", "dislikes") else "\n"
    texts[target] = separator.join(filter(None, (texts.get(target), _BREAK.sub("\n", cell))))


def _challenge_rating(cell: str) -> str | None:
    typed = plain(cell)[:20].translate(stat_lines.FRACTIONS).replace(",", ".")
    typed = typed.upper().removeprefix("CR").strip("'’= ").replace(" ", "")
    if typed in CRS or not re.fullmatch(r"[0-9]{0,2}\.[0-9]+", typed):
        return typed if typed in CRS else None
    return next((cr for cr in CRS if abs(Fraction(cr) - Fraction(typed)) < Fraction(1, 100)), None)


def _refusal(message: str) -> Refusal:
    return Refusal(message, field="file")
