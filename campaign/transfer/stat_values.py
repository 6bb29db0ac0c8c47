"""The numbers in the body of one stat block, whose dashes are already plain hyphens."""

import re

from campaign.models.imported import Imported
from campaign.transfer import stat_lines, stat_skills
from rules.skills import ABILITIES, SAVES

BASE_ATTACK = r"\b(?:base\s(?:atk|attack(?:\sbonus)?)\.?|bab):?\s?(?=[-+]? ?\d)"

_NUMBER = r":? ?([-+]? ?\d{1,9}+)"
_HP = re.compile(r"\b(?:hp|hit points):?\s?(\d{1,3}(?:,\d{3})++|\d{1,9}+)", re.IGNORECASE)
_BAB = re.compile(BASE_ATTACK + _NUMBER, re.IGNORECASE)
_SAVES = [re.compile(rf"\b(?:{name}){_NUMBER}", re.I) for name in ("fort(?:itude)?", "ref(?:lex)?", "will")]
_SCORES = re.compile(r"\bstr(?:ength)?:?\s?[\d-][^a-z]{0,20}(?:\([^()]{0,40}\)[,;]?\s)?dex", re.IGNORECASE)
_PERCEPTION = re.compile(rf"\bperception{_NUMBER}", re.IGNORECASE)
_DEFENSE = re.compile(r"\b(?:AC|hp):? ?\d", re.IGNORECASE)
_CASTER = re.compile(r"\b([a-z]{1,20}+)(?: \([^()]{1,60}\))? (?:spells|extracts) (?:prepared|known)\b", re.I)
_LABELS = (
    r"Feats|Traits|Skills|Racial Mod|Languages?|SQ|Special (?:Abilities|Qualities)|(?:Combat |Other )?Gear"
    r"|Ecology|Environment|Organization|Treasure|Possessions|Equipment|Boon|Tricks|Tracked Resources"
)
# Some of these words are also in feats, such as Additional Traits, and in specialties, inside brackets.
_LABEL = re.compile(
    rf"(?<!Additional )(?:\b(?:{_LABELS}|{_LABELS.upper()})|(?im:^(?:{_LABELS})))"
    r"(?! Companion| Trick|[^()]{0,30}\))|---".replace(" ", r"\s")
)
_LEADERSHIP = re.compile(r"(?:^|[,;]) ?Leadership(?-i:[BM]?)\b", re.IGNORECASE)


def has_numbers(body: str) -> bool:
    return bool(_HP.search(body) or _SCORES.search(body))


def fill(found: Imported, body: str) -> None:
    body = re.sub(r"\n++", "\n", body)
    flat = body.replace("\n", " ")
    attack = _BAB.search(flat)
    # Tactics may give other scores and skills, as a barbarian's without rage. The real ones come last.
    scores = list(_SCORES.finditer(flat, 0, attack.start() if attack else len(flat)))
    at = last.start() if (last := scores[-1] if scores else _SCORES.search(flat)) else 0
    statistics = body[attack.start() if attack else at :]
    found.abilities = stat_lines.abilities(flat[at : at + 200]) if last else {}
    found.hp, found.bab = _number(_HP.search(flat)), _number(attack)
    found.saves = _saves(flat)
    found.skills, doubts = stat_skills.skills(_skill_list(_after("skills", statistics)))
    _add_perception(found, flat)
    found.leadership = bool(_LEADERSHIP.search(_after("feats", statistics).replace("\n", " ")))
    found.casts_with = _casts_with(found, flat)
    found.doubts += doubts + _missing(found, flat[at : at + 200] if last else "")
    if attack and _BAB.search(flat, attack.end()) and _SCORES.search(flat, attack.end()):
        found.doubts.append("More statistics follow this stat block's own. They were kept only as text.")


def _number(match: re.Match[str] | None) -> int | None:
    return int(re.sub("[ ,]", "", match[1])) if match else None


def _saves(flat: str) -> dict[str, int]:
    """Reflex and Will are looked for beside Fortitude, since "Will 15" may be the DC of an aura."""
    start = hp.end() if (hp := _HP.search(flat)) else 0
    if not (fortitude := _SAVES[0].search(flat, start) or _SAVES[0].search(flat)):
        return {}
    numbers = (_number(save.search(flat, fortitude.start(), fortitude.end() + 250)) for save in _SAVES)
    return {name: number for name, number in zip(SAVES, numbers, strict=True) if number is not None}


def _after(label: str, statistics: str) -> str:
    """From the label to the next one."""
    start = re.search(rf"(?:(?im:^{label})|\b{label.title()}|\b{label.upper()})\b:?", statistics)
    if not start:
        return ""
    end = _LABEL.search(statistics, start.end())
    return statistics[start.end() : end.start() if end else None].strip()


def _skill_list(text: str) -> str:
    """Stops at the first line that is not a wrapped part of the list, as a description may follow it."""
    listed, *lines = text[: 2 * stat_skills.LONGEST].split("\n")
    for line in lines:
        complete = listed[-1] in "0123456789)." and listed.count("(") <= listed.count(")")
        if complete and not (line.startswith(("(", "+", "-", ",")) or stat_skills.starts_with_skill(line)):
            break
        listed += f" {line}"
    return listed


def _add_perception(found: Imported, flat: str) -> None:
    defense = _DEFENSE.search(flat)
    senses = _number(_PERCEPTION.search(flat, 0, defense.start() if defense else 500))
    if senses is not None and (listed := found.skills.setdefault("Perception", senses)) != senses:
        found.doubts.append(
            f"Perception is {senses:+} under Senses and {listed:+} under Skills, which was used."
        )


def _casts_with(found: Imported, flat: str) -> list[str]:
    named = filter(None, map(stat_lines.casting_ability, _CASTER.findall(flat)))
    return list(dict.fromkeys([*stat_lines.casts_with(found.classes), *named]))


def _missing(found: Imported, scores: str) -> list[str]:
    absent = [
        *(name for name in ABILITIES if name not in found.abilities and not _has_none(name, scores)),
        *(name for name in SAVES if name not in found.saves),
        *(name for name, value in (("hit points", found.hp), ("base attack", found.bab)) if value is None),
    ]
    return [f"Not found: {', '.join(absent)}."] if absent else []


def _has_none(ability: str, scores: str) -> bool:
    return bool(re.search(rf"\b{ability[:3]}[a-z]*+:? ?-", scores, re.IGNORECASE))
