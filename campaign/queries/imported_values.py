"""The fields that an imported character gives a PC or an NPC. What the file lacks is not among them."""

from typing import Any

from django.core.exceptions import ValidationError

from campaign import limits
from campaign.models import NPC, PC
from campaign.models.imported import Imported
from campaign.models.searching import folded
from rules.companions import ALIGNMENTS
from rules.levels import TOP_LEVEL
from rules.sheets import UNTRAINED, ability_modifier
from rules.skills import SKILLS, Check

NPC_CLASSES = ("adept", "aristocrat", "commoner", "expert", "warrior")


def of(character: Imported, row: PC | NPC) -> dict[str, Any]:
    given = _for_a_pc(character, row) if isinstance(row, PC) else _for_an_npc(character, row)
    return {name: value for name, value in given.items() if value is not None and value != ""}


def _for_a_pc(character: Imported, pc: PC) -> dict[str, Any]:
    numbers = _numbers(character)
    for name in character.untrained:
        check = Check.named(name)
        score = check.skill and character.abilities.get(check.skill.ability)
        # A total above the bare ability, from a trait or a race, is kept as a total.
        if check.skill and (
            check.skill.trained_only or (score and numbers.get(check.name) == ability_modifier(score))
        ):
            numbers[check.name] = UNTRAINED
    one_class = character.classes[0][0] if len(character.classes) == 1 else ""
    return {
        # An older file takes no level away.
        "level": max(min(character.level or 0, TOP_LEVEL), pc.level or 0) or None,
        "charisma": numbers.pop("Charisma", None),
        "classes": (one_class[:1].upper() + one_class[1:] or character.class_line)[: limits.NAME],
        "max_hp": character.hp,
        "bab": character.bab,
        "casts_with": character.casts_with or None,
        "numbers": pc.numbers | numbers,
    }


def _for_an_npc(character: Imported, npc: NPC) -> dict[str, Any]:
    texts, classes = character.texts, [name.casefold() for name, _ in character.classes]
    new_tags = {
        folded(tag): tag for each in texts.get("tags", "").split(",") if (tag := " ".join(each.split()))
    }
    held = set(map(folded, npc.tags))
    link = texts.get("link", "") if _is_a_link(texts.get("link", "")) else ""
    return {
        "cr": character.cr,
        "level": min(character.level or 0, TOP_LEVEL) or None,
        "heroic": any(name not in NPC_CLASSES for name in classes) if classes else None,
        "title": " ".join(texts.get("title", "").split())[: limits.NAME],
        **{name: texts.get(name) for name in ("description", "likes", "dislikes")},
        "link": link,
        "imported_notes": _notes(character, npc, link),
        "tags": npc.tags + [tag for key, tag in new_tags.items() if key not in held],
        **character.fields,
        "numbers": npc.numbers | _numbers(character) | character.fields.get("numbers", {}),
    }


def _numbers(character: Imported) -> dict[str, int | None]:
    # A bare "Perform" fits no line of a sheet.
    whole = (name for name in character.skills if name not in SKILLS or not SKILLS[name].has_specialties)
    skills = {Check.named(name).name: character.skills[name] for name in whole}
    return {**character.abilities, **character.saves, **skills}


def _is_a_link(text: str) -> bool:
    try:
        return bool(NPC._meta.get_field("link").clean(text, None))
    except ValidationError:
        return False


def alignment(npc: NPC) -> str:
    noted = dict(npc.imported_notes).get("Alignment")
    return next((key for key, name in ALIGNMENTS.items() if name == noted), "")


def _notes(character: Imported, npc: NPC, link: str) -> list[list[str]]:
    """What an NPC has no field for, over what earlier files said."""
    facts = {
        "Gender": character.gender,
        "Race": character.race,
        "Class": character.class_line,
        "Alignment": ALIGNMENTS.get(character.alignment),
        "Profession": character.texts.get("profession"),
        "Base": character.texts.get("base"),
        "Hit points": character.hp and str(character.hp),
        "Base attack": character.bab is not None and f"+{character.bab}",
        "Companion of": character.master,
        "Link": not link and character.texts.get("link"),
        # A pack that comes home must not repeat the GM's own notes.
        **{label: text for label, text in character.notes.items() if text != npc.notes},
    }
    given = {label: text[: limits.TEXT] for label, text in facts.items() if isinstance(text, str) and text}
    return [[label, text] for label, text in (dict(npc.imported_notes) | given).items()][
        -limits.IMPORTED_NOTES :
    ]
