"""What each column of a list may hold, and a guess at it from its heading."""

import re

from campaign.transfer.tables import heading
from rules.bonds import RANKS
from rules.skills import ABILITIES, SAVES, SKILLS

SKIP, NOTES = "", "notes"
_PLAIN_SKILLS = [name for name, skill in SKILLS.items() if not skill.has_specialties]
# What a column can be read as, in the groups that the page offers.
TARGETS = {
    "": {SKIP: "Leave it out", "name": "Name"},
    "GM only": {
        NOTES: "GM notes",
        "likes": "Likes",
        "dislikes": "Dislikes",
        "tags": "Tags",
        "link": "Outside link",
    },
    "Public, once they are met": {"title": "Title", "description": "Public description"},
    "Revealed at its rank": {f"reveal {rank}": f"Rank {rank}’s story" for rank in RANKS},
    "Who they are": {
        "race": "Race",
        "gender": "Gender",
        "classes": "Class",
        "level": "Level",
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
GATHERING = (SKIP, NOTES, "description", "tags", "classes", "level", "likes", "dislikes")

_ALIASES = {
    "name": "name, names, npc, npcs, npc name, character, character name, full name, follower, who",
    SKIP: "id, #, no, image, portrait, picture, token, fulltext, full text",
    "likes": "likes, loves, favorite gifts, favourite gifts",
    "dislikes": "dislikes, hates",
    "tags": "tags, tag, faction, affiliation, group, organization",
    "link": "link, url",
    "race": "race, species, ancestry",
    "gender": "gender, sex",
    "classes": "class, classes, class1, class2, class 1, class 2, class/level, class and level",
    "level": "level, lvl, lv, class level, class1 lvl, class2 lvl",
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
_RANK = re.compile(r"(?:rank|r) ?#?(10|[1-9])(?: (?:text|story|reveal|reveals))?")
_OF_OTHER_GAMES = {
    "agility",
    "stamina",
    "wits",
    "presence",
    "spirit",
    "willpower",
    "brawn",
    "proficiency bonus",
    "thac0",
}


def is_header(cells: list[str]) -> bool:
    return any(_target_of(heading(cell)) == "name" for cell in cells)


def _target_of(plain: str) -> str:
    match = _RANK.fullmatch(plain)
    return f"reveal {match[1]}" if match else _TARGET_OF.get(plain.replace(" ", ""), NOTES)


def is_of_another_game(headings: list[str]) -> bool:
    return not _OF_OTHER_GAMES.isdisjoint(map(heading, headings))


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
