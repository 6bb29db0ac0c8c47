"""The lines of a stat block that other formats borrow: classes, abilities, alignment and CR.

Each reader looks at a bounded length of text, so that no input can make it slow.
"""

import re
from collections.abc import Iterable

from campaign import limits
from campaign.transfer.typed import loosely, plain
from rules.companions import ALIGNMENTS
from rules.honor import CRS
from rules.skills import ABILITIES

ABILITY_KEYS = {name[:3].lower(): name for name in ABILITIES}
_CASTERS = {
    "Intelligence": "alchemist|arcanist|investigator|magus|occultist|psychic|witch|wizard|abjurer|conjurer|"
    "diviner|enchanter|evoker|illusionist|necromancer|transmuter|universalist",
    "Wisdom": "adept|cleric|druid|hunter|inquisitor|ranger|shaman|spiritualist|warpriest",
    "Charisma": "antipaladin|bard|bloodrager|medium|mesmerist|oracle|paladin|red mantis assassin|skald|"
    "sorcerer|sorceress|summoner",
}
_CASTS_WITH = {name: ability for ability, names in _CASTERS.items() for name in names.split("|")}
_FIRST_SPELLS_AT = {"antipaladin": 4, "bloodrager": 4, "paladin": 4, "ranger": 4}
# Any other class is taken to be the last word before its level.
_LONG_NAMES = (
    "arcane archer|arcane trickster|battle herald|dragon disciple|eldritch knight|holy vindicator|"
    "horizon walker|master chymist|master spy|mystic theurge|nature warden|pathfinder chronicler|"
    "rage prophet|red mantis assassin|stalwart defender|vampire hunter"
)
_FIRST_CLASS = re.compile(rf"(?:^| )((?:unchained )?(?:{_LONG_NAMES}|[^ ]++)(?: unchained)?)$", re.IGNORECASE)
# Only after a known class, since "knight of Ash" may be a whole class and "hound of the fens" a race.
_DEITY = re.compile(rf"\b({'|'.join(_CASTS_WITH)}|cavalier|fighter|monk|rogue) of [^\d/]++", re.IGNORECASE)
MYTHIC_PATHS = {"archmage", "champion", "guardian", "hierophant", "marshal", "trickster"}
_LEVELS = re.compile(r"([^\d/,;]++)(\d++)")
_GENDER = re.compile(r"\b(?:female|male|non-?binary|agender|genderless)\b", re.IGNORECASE)
_BRACKETS = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]")
_SCORE = re.compile(
    rf"\b({'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in ABILITIES)})[ :=]*+(\d{{1,9}}+|[-–—−])",
    re.IGNORECASE,
)
_ALIGNMENTS = {
    **{words: key for key, words in ALIGNMENTS.items()},
    **{key.lower(): key for key in ALIGNMENTS},
    **dict.fromkeys(("tn", "nn", "true neutral", "neutral neutral"), "N"),
}
_CR = re.compile(r"(?:cr:? ?)?(\d++(?:/\d++)?+)(?: ?[/,(] ?mr ?\d++\)?)?")
FRACTIONS = str.maketrans({"½": "1/2", "⅓": "1/3", "¼": "1/4", "⅙": "1/6", "⅛": "1/8", "⁄": "/"})


def classes(text: str) -> tuple[str, str, list[tuple[str, int]]]:
    """The race, gender and classes in "Female elf cleric of the Dawn 3/rogue (scout) 2"."""
    # A gestalt character's two sides are the same levels.
    line = re.sub(r"(?i)\bgestalt ", "", unbracketed(text)).partition("//")[0]
    gender = match[0].lower() if (match := _GENDER.search(line)) else ""
    line = plain(_DEITY.sub(r"\1 ", _GENDER.sub("", line, count=1)))
    parts = [(name.strip(" :"), int(level)) for name, level in _LEVELS.findall(line) if name.strip(" :")]
    if not parts or not (first := _FIRST_CLASS.search(parts[0][0])):
        return line, gender, []
    later = [(name, level) for name, level in parts[1:] if name.lower() not in MYTHIC_PATHS]
    return parts[0][0][: first.start()], gender, [(first[1], parts[0][1]), *later]


def unbracketed(text: str) -> str:
    line = plain(text)[: limits.LINE]
    return plain(_BRACKETS.sub(" ", _BRACKETS.sub(" ", line)).partition("(")[0])


def abilities(text: str) -> dict[str, int]:
    """The scores in "Str 9, Dex 12, Con —, …" by their full names. A dash is no score."""
    first = dict(reversed([(loosely(name[:3]), score) for name, score in _SCORE.findall(unbracketed(text))]))
    return {name: int(first[key]) for key, name in ABILITY_KEYS.items() if first.get(key, "").isdecimal()}


def alignment(text: str) -> str:
    """The key for "CN" or "Chaotic Neutral", and "" for anything else."""
    return _ALIGNMENTS.get(loosely(text).replace("-", " "), "")


def cr(text: str) -> str | None:
    """Reads "CR 1/2", "½" and "9/MR 3"."""
    match = _CR.fullmatch(plain(text).translate(FRACTIONS).lower())
    return match[1] if match and match[1] in CRS else None


def is_leadership(feat: str) -> bool:
    return unbracketed(feat).casefold() == "leadership"


def casting_ability(class_name: str) -> str:
    """Empty for a class with no spells of its own."""
    return _CASTS_WITH.get(_base_class(class_name), "")


def casts_with(levels: Iterable[tuple[str, int]]) -> list[str]:
    """The casting abilities of those classes that have reached their first spells."""
    casting = (name for name, level in levels if level >= _FIRST_SPELLS_AT.get(_base_class(name), 1))
    return list(dict.fromkeys(filter(None, map(casting_ability, casting))))


def _base_class(name: str) -> str:
    return unbracketed(name).lower().replace("unchained", "").partition(" of ")[0].strip()
