"""Pasted Pathfinder 1e stat blocks: where each begins, and whose it is.

Headings go missing and lines wrap anywhere, so labels are the only landmarks. Every pattern here is
bounded or possessive, which keeps the time linear.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from campaign import limits
from campaign.models.imported import Imported
from campaign.transfer import stat_limits, stat_lines, stat_values
from campaign.transfer.typed import plain, quoted, visible
from rules.refusals import Refusal

_HEADER_CHARACTERS = 1_500
_HEADER_LINES = 12

_BREAK = re.compile(r"<br ?/?>|\{br\}", re.IGNORECASE)
_MARKUP = re.compile(
    r"[*\x00-\x08\x0e-\x1b\ud800-\udfff]|__|'{3}|[\[<{]/?(?:[biu]|hr/?|strong|em|sup)[\]>}]|^(?:#++|>++) ",
    re.MULTILINE,
)
# One character for one, so that a place in the result is the same place in the text.
_DASHES = str.maketrans("−–—‐‑‒－＋", "-------+")
_ALIGNMENT = r"(?:[LNCT][GNE]|N|(?i:(?:lawful|chaotic|neutral|true)[ -])?(?i:good|evil|neutral))"
_LANDMARK = re.compile(
    rf"\b(?=[A-Z])(?P<alignment>{_ALIGNMENT}(?:(?: or |/){_ALIGNMENT})?|Any(?: [a-z-]{{1,12}}){{0,2}})"
    r"(?: \([^()\n]{1,40}\))?,?\s(?i:fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal)\b"
    r"(?=(?s:.){0,200}?\b(?i:init(?:iative)?|AC|hp):?\s?[-+]?\d)"
    r"|(?i:^(?P<start>init(?:iative)?:? ?[-+]?\d|AC:? \d++,? touch|hp:? \d++ ?\(\d++ ?h?d))"
    rf"|(?P<end>(?i:{stat_values.BASE_ATTACK}))",
    re.MULTILINE,
)
_TITLE = re.compile(
    r"(?P<name>.{0,200}?) ?\(?CR:? ?(?P<cr>[½⅓¼⅙⅛]|\d{1,4}+(?:[/⁄.]\d{1,3}+)?|-{1,2})"
    r"(?: ?[/,]? ?\(?MR ?\d{1,2})?\)?(?: ?\(?(?:XP ?[\d,]++|[\d,]++ ?XP)\)?)?"
)
_XP = re.compile(r"\(?(?:XP:? ?[\d,. -]++|[\d,]++ XP)(?:each)?\)?(?: \(.*)?")
_SHORT = re.compile(
    r"^(?P<title>.{1,200}CR.{1,9})\n(?:XP.{0,20}\n)?(?:.{1,100}\n)?hp \d++(?: each)? \((?!\d)", re.MULTILINE
)
_RUN_ON = re.compile(r"(?<=[\d)-]) (?=XP \d|Source )|(?P<xp>\bXP \d[\d,]*+) (?=[A-Z])")
_ASIDE = re.compile(r"Source\b|[-=_ ]*+$|(?i:defense$)")
_PREVIOUS = re.compile(r"(?:Base Atk|Feats|Skills|Languages|SQ|Treasure)\b|.*under license\.$")

_PATHFINDER = re.compile(r"\bCM[BD]\b", re.IGNORECASE)
_OTHER_GAMES = {
    "Starfinder": re.compile(r"\b[EK]AC \d"),
    "D&D 5e": re.compile(
        r"(?i)\bpassive perception \d|\bchallenge:? [\d/]{1,4} \([\d,]{1,7} xp|\bproficiency bonus:? \+"
        r"|\bstr\sdex\scon\sint\swis\scha\s\d{1,2} ?\("
    ),
    "Pathfinder 2e": re.compile(r"(?im)\bcreature -?\d{1,2}$|\bstr [-+]\d{1,2}, dex [-+]\d"),
    "D&D 3.5": re.compile(r"(?i)\b(?:grp|grapple):? ?[-+]\d|\b(?:listen|spot|move silently) [-+]\d"),
}


@dataclass
class _Header:
    start: int
    body: int
    name: str = ""
    cr: str = ""
    classes: str = ""
    alignment: str = ""


class NoneFound(Refusal):
    pass


def read(text: str) -> list[Imported]:
    text = _tidied(text)
    scanned = text.translate(_DASHES)
    starts = {each.start: each for each in (*_short_headers(text, scanned), *_headers(text, scanned))}
    headers = [starts[start] for start in sorted(starts)]
    if not headers:
        _refuse_other_games(scanned)
        raise NoneFound(
            "There is no Pathfinder stat block in this. Copy one from its name down to its skills. "
            "A list needs a heading row with a column called Name.",
            field="file",
        )
    ends = [header.start for header in headers[1:]] + [len(text)]
    return [_character(header, text, scanned, end) for header, end in zip(headers, ends, strict=True)]


def _tidied(text: str) -> str:
    text = "\n".join(_BREAK.sub("\n", visible(text)).splitlines())
    text = re.sub(r"[^\S\n]++", " ", _MARKUP.sub("", text))
    return text.replace(" \n", "\n").replace("\n ", "\n").strip()


def _landmarks(scanned: str) -> Iterator[re.Match[str]]:
    """An alignment opens a block. Without one, the first numbers after the last block's attack bonus do."""
    between = True
    for mark in _LANDMARK.finditer(scanned):
        if mark["alignment"] or (mark["start"] and between):
            yield mark
        between = bool(mark["end"])


def _headers(text: str, scanned: str) -> Iterator[_Header]:
    floor = count = 0
    for mark, following in pairwise([*_landmarks(scanned), None]):
        if mark and stat_values.has_numbers(scanned[mark.start() : following.start() if following else None]):
            if (count := count + 1) > limits.NPCS:
                raise stat_limits.too_many()
            lines = _lines_above(text, max(floor, mark.start() - _HEADER_CHARACTERS), mark.start())
            yield _header(lines, _Header(mark.start(), mark.start(), alignment=mark["alignment"] or ""))
            floor = mark.end()


def _short_headers(text: str, scanned: str) -> Iterator[_Header]:
    """An adventure gives only a name, a CR and hit points for a creature that is printed elsewhere."""
    for count, found in enumerate(_SHORT.finditer(scanned)):
        if count == limits.NPCS:
            raise stat_limits.too_many()
        if (title := _TITLE.fullmatch(found["title"])) and title["name"]:
            name = text[found.start() : found.start() + title.end("name")]
            yield _Header(found.start(), found.end("title"), name, title["cr"])


def _lines_above(text: str, floor: int, body: int) -> list[tuple[int, str]]:
    """The nearest first, each with its place in the text."""
    above = _RUN_ON.sub(lambda match: f"{match['xp'] or ''}\n", text[floor:body])
    lines: list[tuple[int, str]] = []
    for match in reversed(list(re.finditer(r".++", above))):
        if (_PREVIOUS.match(match[0]) and not _TITLE.fullmatch(match[0])) or len(lines) == _HEADER_LINES:
            break
        if not _ASIDE.match(match[0]):
            lines.append((floor + match.start(), match[0].strip()))
    return lines


def _header(lines: list[tuple[int, str]], header: _Header) -> _Header:
    words = [line for _, line in lines]
    xp = next((at for at, line in enumerate(words[:5]) if _XP.fullmatch(line.translate(_DASHES))), None)
    # A description may stand between the title and the XP. Without XP, a far title is someone else's.
    for at, line in enumerate(words[: 3 if xp is None else None]):
        if title := _TITLE.fullmatch(line.translate(_DASHES)):
            header.cr, header.name = title["cr"], line[: title.end("name")].strip(" ,:|-–—")
            header.start = lines[at][0]
            header.classes = " ".join(reversed(words[: at if xp is None else min(at, xp)]))
            if not header.name and at + 1 < len(lines):
                header.start, header.name = lines[at + 1]
            return header
    below = int(len(words) > 1 and any(stat_lines.classes(words[0])[1:])) if xp is None else xp
    header.classes = " ".join(reversed(words[:below]))
    if rest := lines[below + (xp is not None) :]:
        header.start, header.name = rest[0]
    return header


def _character(header: _Header, text: str, scanned: str, end: int) -> Imported:
    block = scanned[header.start : end]
    if not _PATHFINDER.search(block):
        _refuse_other_games(block, quoted(header.name) if header.name else "This")
    found = Imported(plain(header.name) or "Unnamed", texts={"notes": text[header.start : end].strip()})
    if not plain(header.name):
        found.doubts.append("No name stands above this stat block.")
    found.race, found.gender, found.classes = stat_lines.classes(header.classes)
    found.alignment, found.cr = stat_lines.alignment(header.alignment), stat_lines.cr(header.cr)
    if not found.alignment:
        found.doubts.append("No single alignment was found.")
    if header.cr.strip("-") and not found.cr:
        found.doubts.append(f"{quoted(header.cr)} is not a CR, and was left out.")
    stat_values.fill(found, scanned[header.body : min(end, header.body + limits.TEXT)])
    return stat_limits.bounded(found)


def _refuse_other_games(text: str, what: str = "This") -> None:
    for game, signs in _OTHER_GAMES.items():
        if signs.search(text):
            raise Refusal(f"{what} looks like a {game} stat block. Troth reads Pathfinder 1e.", field="file")
