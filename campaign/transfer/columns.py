"""What each column of a list may hold, and a guess at it from its heading."""

import re

from campaign.transfer.tables import heading
from rules.bonds import RANKS
from rules.skills import ABILITIES, SAVES, SKILLS

SKIP, NOTES = "", "notes"
_PLAIN_SKILLS = [name for name, skill in SKILLS.items() if not skill.has_specialties]
# What a column can be read as, in the groups that the page offers.
TARGETS = {
    "": {SKIP: "Leave it out", "name": "Name", "surname": "Surname"},
    "GM only": {
        NOTES: "GM notes",
        "likes": "Likes",
        "dislikes": "Dislikes",
        "tags": "Tags",
        "link": "Outside link",
    },
    "Public, once they are met": {
        "met": "Met, as yes or no",
        "title": "Title",
        "description": "Public description",
    },
    "Revealed at its rank": {f"reveal {rank}": f"Rank {rank}’s story" for rank in RANKS},
    "Who they are (a follower’s leader sees these)": {
        "race": "Race",
        "gender": "Gender",
        "classes": "Class",
        "level": "Level",
        "class_level": "Level in the class before it",
        "alignment": "Alignment",
        "profession": "Profession",
        "base": "Base",
    },
    "Numbers": {
        "cr": "CR",
        "hp": "Hit points",
        "bab": "Base attack",
        "abilities": "All six abilities",
        "skills": "A list of skills",
        "feats": "A list of feats",
        **{name: name for name in (*ABILITIES, *SAVES, *_PLAIN_SKILLS)},
    },
}
KEYS = [key for group in TARGETS.values() for key in group]
# Several columns may go to one of these.
GATHERING = (SKIP, NOTES, "description", "tags", "classes", "class_level", "likes", "dislikes")

_ALIASES = {
    "name": "name, names, npc, npcs, npc name, character, character name, full name, follower, contact, who",
    "surname": "surname, last name, family name",
    SKIP: "id, #, no, image, portrait, picture, token, fulltext, full text",
    "likes": "likes, loves, favorite gifts, favourite gifts",
    "dislikes": "dislikes, hates",
    "tags": "tags, tag, faction, affiliation, group",
    "link": "link, url",
    "race": "race, species, ancestry",
    "gender": "gender, sex",
    "classes": "class, classes, class1, class2, class 1, class 2, class/level, class and level",
    "level": "level, lvl, lv, class level, total level",
    "class_level": "class1 lvl, class2 lvl, class1 level, class2 level",
    "alignment": "alignment, align, al",
    "profession": "profession, job, occupation, role",
    "base": "base, base of operations, location, settlement, home",
    "cr": "cr, challenge, challenge rating",
    "hp": "hp, hit points, max hp",
    "bab": "bab, baseatk, base atk, base attack, base attack bonus",
    "abilities": "abilities, ability scores, abilityscores, abilitiyscores",
    "skills": "skills",
    "feats": "feats",
    **{name: f"{name}, {name[:3]}".lower() for name in ABILITIES},
    "Fortitude": "fortitude, fort",
    "Reflex": "reflex, ref",
    "Will": "will",
    # The NPC database that many GMs use has movement flags under these three names.
    **{name: name.lower() for name in _PLAIN_SKILLS if name not in ("Climb", "Fly", "Swim")},
}
_TARGET_OF = {
    alias.replace(" ", ""): target for target, aliases in _ALIASES.items() for alias in aliases.split(", ")
}
_RANK = re.compile(r"(?:rank|r) ?#?0?(10|[1-9])(?:\W+(?:text|story|reveals?|cutscene))?")
_NAME = re.compile(r"(?:first|given|follower|contact|companion)[ -]?name")
# One of the first is enough. Each of the second could be a GM's own word.
_ONLY_ELSEWHERE = {"proficiency bonus", "thac0", "legendary actions", "sav. throws", "passive perception"}
_COMMON_ELSEWHERE = {"agility", "stamina", "wits", "presence", "spirit", "willpower", "brawn"}


def is_header(cells: list[str]) -> bool:
    return any(_target_of(heading(cell)) == "name" for cell in cells)


def may_be_header(cells: list[str]) -> bool:
    """For a list whose name column the user has to point out."""
    return len(cells) > 1 and any(_target_of(heading(cell)) != NOTES for cell in cells)


def _target_of(plain: str) -> str:
    if match := _RANK.fullmatch(plain):
        return f"reveal {match[1]}"
    return "name" if _NAME.fullmatch(plain) else _TARGET_OF.get(plain.replace(" ", ""), NOTES)


def is_of_another_game(headings: list[str]) -> bool:
    plain = set(map(heading, headings))
    borrowed = plain & _COMMON_ELSEWHERE
    has_abilities = any(_target_of(each) in ABILITIES for each in plain)
    return bool(
        plain & _ONLY_ELSEWHERE or len(borrowed) > 1 or (borrowed and has_abilities and "cr" not in plain)
    )


def guess(headings: list[str]) -> list[str]:
    """Never a public field: what is not known goes to the GM's notes."""
    plain, foreign, found = list(map(heading, headings)), is_of_another_game(headings), list[str]()
    for each in plain:
        target = _target_of(each)
        repeated = target in found and target not in GATHERING
        # "NPC" may only be a flag, where another column is the name outright.
        outranked = target == "name" and each != "name" and "name" in plain
        found.append(
            NOTES
            if repeated or outranked or (foreign and target in (*TARGETS["Numbers"], "level"))
            else target
        )
    return found
