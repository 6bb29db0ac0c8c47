"""One `character` element of a Hero Lab export, and the minions inside it."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from campaign.models.imported import Imported
from campaign.transfer import stat_limits, stat_lines, stat_skills
from campaign.transfer.typed import plain, quoted, whole_number
from rules.companions import Kind
from rules.skills import ABILITIES, SAVES

# By part of the minion's type, which is "Arcane Familiar" in an export and "cArcFamil" in an old portfolio.
_KINDS = {
    "famil": Kind.FAMILIAR,
    "eidol": Kind.EIDOLON,
    "cohort": Kind.COHORT,
    "follower": Kind.FOLLOWER,
    "hireling": Kind.HIRELING,
    "mount": Kind.ANIMAL_COMPANION,
    "comp": Kind.ANIMAL_COMPANION,
}
_BY_MASTER = {
    (Kind.FAMILIAR, "witch"): Kind.WITCH_FAMILIAR,
    (Kind.ANIMAL_COMPANION, "paladin"): Kind.PALADIN_MOUNT,
    (Kind.ANIMAL_COMPANION, "cavalier"): Kind.CAVALIER_MOUNT,
    (Kind.ANIMAL_COMPANION, "samurai"): Kind.CAVALIER_MOUNT,
}


def with_companions(character: Element) -> Iterator[Imported]:
    # A stack, since a file can nest minions deeper than Python can recurse.
    waiting: list[tuple[Element, Imported | None]] = [(character, None)]
    while waiting:
        element, master = waiting.pop()
        found = _character(element)
        if master:
            attach(found, master, element.get("type", ""))
        yield found
        waiting += [(minion, found) for minion in reversed(element.findall("minions/character"))]


def attach(found: Imported, master: Imported, written: str) -> None:
    kind = next((kind for word, kind in _KINDS.items() if word in written.lower()), Kind.MINION)
    if kind is Kind.MINION:
        found.doubts.append("The kind of companion was not understood, so this one is a minion.")
    keys = [(kind, name.lower()) for name, _ in master.classes]
    found.master, found.kind = master.name, next((_BY_MASTER[key] for key in keys if key in _BY_MASTER), kind)


def _character(element: Element) -> Imported:
    role = element.get("role", "").lower()
    found = Imported(
        name=plain(element.get("name", "")) or "Unnamed",
        role=role if role in {"pc", "npc"} else "",
        race=_value(element, "race", "name"),
        gender=_value(element, "personal", "gender").lower(),
        leadership=any(
            stat_lines.is_leadership(feat.get("name", "")) for feat in element.iterfind("feats/feat")
        ),
        texts={"notes": element.findtext("personal/description", "").strip()},
    )
    _add_alignment_and_cr(found, element)
    _add_classes(found, element)
    _add_numbers(found, element)
    _add_skills(found, element)
    stat_limits.bounded(found)
    if _value(element, "classes", "level") == "0":
        found.level = found.level or 0
    return found


def _value(element: Element, path: str, attribute: str) -> str:
    child = element.find(path)
    return "" if child is None else plain(child.get(attribute, ""))


def _number(found: Imported, label: str, written: str) -> int | None:
    number = whole_number(written)
    if number is None and written.strip(" -–—"):
        found.doubts.append(f"{quoted(f'{label} {written}')} is not a number, and was left out.")
    return number


def _add_alignment_and_cr(found: Imported, element: Element) -> None:
    alignment, cr = _value(element, "alignment", "name"), _value(element, "challengerating", "text")
    found.alignment, found.cr = stat_lines.alignment(alignment), stat_lines.cr(cr)
    if alignment and not found.alignment:
        found.doubts.append(f"{quoted(alignment)} is not an alignment, and was left out.")
    if cr.strip("CR -–—") and not found.cr:
        found.doubts.append(f"{quoted(cr)} is not a CR, and was left out.")


def _add_classes(found: Imported, element: Element) -> None:
    for each in element.iterfind("classes/class"):
        name = stat_lines.unbracketed(each.get("name", ""))
        level = _number(found, name, each.get("level", ""))
        if name and level and name.lower() not in stat_lines.MYTHIC_PATHS:
            found.classes.append((name, level))
    # A dragon casts as a sorcerer without being one.
    innate = [
        (each.get("name", ""), 1) for each in element.iterfind("spellclasses/spellclass") if not found.classes
    ]
    found.casts_with = stat_lines.casts_with(found.classes + innate)


def _add_numbers(found: Imported, element: Element) -> None:
    found.hp = _number(found, "hp", _value(element, "health", "hitpoints"))
    found.bab = _number(found, "Base attack", _value(element, "attack", "baseattack").partition("/")[0])
    for name in ABILITIES:
        path = f"attributes/attribute[@name='{name}']/attrvalue"
        # A creature without the score shows a dash, whatever number stands behind it.
        has_score = _value(element, path, "text") not in {"-", "–", "—"}
        if has_score and (score := _number(found, name, _value(element, path, "modified"))) is not None:
            found.abilities[name] = score
    for name in SAVES:
        written = _value(element, f"saves/save[@name='{name} Save']", "save")
        if (total := _number(found, name, written)) is not None:
            found.saves[name] = total


def _add_skills(found: Imported, element: Element) -> None:
    for each in element.iterfind("skills/skill"):
        written, untrained = plain(each.get("name", "")), each.get("ranks") == "0"
        total, name = _number(found, written, each.get("value", "")), stat_skills.named(written)
        if total is None or name in found.skills:
            continue
        if not name:
            found.doubts.append(stat_skills.unknown(written, total))
            continue
        found.skills[name] = total
        if untrained:
            found.untrained.append(name)
