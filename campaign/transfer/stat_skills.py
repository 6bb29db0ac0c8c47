"""A list of skills with their totals, as a stat block prints it."""

import re
from collections.abc import Iterator

from campaign import limits
from campaign.transfer.typed import loosely, plain, quoted, whole_number
from rules.skills import SKILLS

LONGEST = 4_000

_TOKEN = re.compile(
    r"\((?P<detail>(?:[^()]|\([^()]*+\))*+)\)?|\[[^\[\]]*+\]"
    r"|(?P<total>(?:[-+–—−] ?)?\d++)|(?P<name>[^\W\d_](?:[^\W\d_]|[ .:'’]|-(?! ?\d))*+)|[,;]"
)
_RACIAL = re.compile(r"\b(?:racial mod|modifiers\b)", re.IGNORECASE)
_KNOWLEDGES = [name for name in SKILLS if name.startswith("Knowledge")]
_FIELDS = {
    "nobility and royalty": "nobility",
    "architecture and engineering": "engineering",
    "the planes": "planes",
}


def _letters(name: str) -> str:
    """A PDF breaks words with spaces and hyphens."""
    return "".join(filter(str.isalpha, loosely(name)))


_HEADS = {
    **{_letters(head := name.partition(" (")[0]): head for name in SKILLS},
    **dict.fromkeys(("kn", "know"), "Knowledge"),
    "umd": "Use Magic Device",
}


def skills(text: str) -> tuple[dict[str, int], list[str]]:
    """Totals by name, and a sentence for each entry that was left out."""
    # Racial modifiers are already in the totals. Old Hero Lab calls them only "Modifiers".
    line = _RACIAL.split(plain(text), maxsplit=1)[0]
    totals: dict[str, int] = {}
    doubts = ["The list of skills is too long, and its end was left out."] if len(line) > LONGEST else []
    for written, total in _entries(line if len(line) <= LONGEST else line[:LONGEST].rpartition(",")[0]):
        if total is None:
            doubts.append(f"{quoted(written)} has no number, and was left out.")
            continue
        for each in _listed(written):
            if name := named(each):
                totals.setdefault(name, total)
                continue
            doubts.append(unknown(each, total))
            if (bare := _HEADS.get(_letters(each))) in SKILLS:
                totals.setdefault(bare, total)
    return totals, doubts


def named(written: str) -> str:
    """The name as `Check.named` reads it, with the file's specialty. Empty if it is no skill."""
    head, detail = _parts(written)
    skill = _HEADS.get(_letters(head), "")
    if skill == "Knowledge":
        detail = _FIELDS.get(detail.lower(), detail)
        return f"{skill} ({detail})" if f"{skill} ({detail.lower()})" in SKILLS else ""
    if skill and SKILLS[skill].has_specialties:
        chosen = detail and not re.match(r"(any|all|one|two|untrained)\b", detail, re.IGNORECASE)
        return name if chosen and len(name := f"{skill} ({detail})") <= limits.NAME else ""
    # PCGen lists languages after Linguistics. After another skill, brackets narrow what the total is for.
    return skill if not detail or skill == "Linguistics" else ""


def unknown(written: str, total: int) -> str:
    skill = _HEADS.get(_letters(_parts(written)[0]))
    vague = skill and (skill == "Knowledge" or SKILLS[skill].has_specialties)
    reason = f"does not name one kind of {skill}" if vague else "is not a skill that Troth knows"
    return f"{quoted(f'{written} {total:+}')} {reason}, and was left out."


def starts_with_skill(line: str) -> bool:
    return _letters(line[: limits.NAME]).startswith(tuple(_HEADS))


def _parts(written: str) -> tuple[str, str]:
    head, _, detail = plain(written).removesuffix(")").partition("(" if "(" in written else ":")
    return head.strip(), detail.strip()


def _listed(written: str) -> list[str]:
    """Several skills share the number in "Knowledge (history, local) +5"."""
    head, detail = _parts(written)
    knowledge = _HEADS.get(_letters(head)) == "Knowledge"
    if knowledge and detail.lower() in {"all", "all others"}:
        return _KNOWLEDGES
    if "," not in detail and (not knowledge or named(written) or not detail):
        return [written]
    return [f"{head} ({each.strip()})" for each in re.split(r",(?: (?:and|&) )?| and | & |/", detail)]


def _entries(line: str) -> Iterator[tuple[str, int | None]]:
    """Pairs names with numbers, since a PDF loses commas."""
    head, written, separated = "", "", False
    for token in _TOKEN.finditer(line):
        if token["name"] or token[0] in ",;":
            if written:
                yield written, None
            written = (token["name"] or "").strip(" .:").removeprefix("and ")
            head = written or head
        elif token["detail"] and (written or (separated and head)) and "(" not in written:
            written = f"{head} ({token['detail'].strip()})"
        elif token["total"] and written:
            yield written, whole_number(token["total"])
            written = ""
        separated = token[0] == ","
    if written and written.lower() != "none":
        yield written, None
