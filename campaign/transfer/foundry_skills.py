"""A Foundry actor's skill totals, with what armor, load, size and speeds do to them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from campaign import limits
from campaign.transfer.foundry_actors import Actor, Change, Item, applied, system_of
from campaign.transfer.foundry_json import Node, refuse
from campaign.transfer.foundry_totals import SIZES, modifier, negative_levels
from campaign.transfer.typed import quoted
from rules.skills import SKILLS, Skill

SKILL_KEYS = {
    "acr": "Acrobatics", "apr": "Appraise", "blf": "Bluff", "clm": "Climb", "crf": "Craft",
    "dip": "Diplomacy", "dev": "Disable Device", "dis": "Disguise", "esc": "Escape Artist", "fly": "Fly",
    "han": "Handle Animal", "hea": "Heal", "int": "Intimidate", "kar": "Knowledge (arcana)",
    "kdu": "Knowledge (dungeoneering)", "ken": "Knowledge (engineering)", "kge": "Knowledge (geography)",
    "khi": "Knowledge (history)", "klo": "Knowledge (local)", "kna": "Knowledge (nature)",
    "kno": "Knowledge (nobility)", "kpl": "Knowledge (planes)", "kre": "Knowledge (religion)",
    "lin": "Linguistics", "per": "Perception", "prf": "Perform", "pro": "Profession", "rid": "Ride",
    "sen": "Sense Motive", "slt": "Sleight of Hand", "spl": "Spellcraft", "ste": "Stealth",
    "sur": "Survival", "swm": "Swim", "umd": "Use Magic Device",
}  # fmt: skip
_BACKGROUND = {"art": "Artistry", "lor": "Lore"}
_MOST_SPECIALTIES = 50
_MANEUVERABILITY = {"clumsy": -8, "poor": -4, "good": 4, "perfect": 8}
_HEAVY_LOADS_FROM_10 = (100, 115, 130, 150, 175, 200, 230, 260, 300, 350)
_BIPED = (0.125, 0.25, 0.5, 0.75, 1, 2, 4, 8, 16)
_QUADRUPED = (0.25, 0.5, 0.75, 1, 1.5, 3, 6, 12, 24)
_COINS_PER_POUND = 50


@dataclass(frozen=True)
class Row:
    name: str
    skill: Skill
    # The skill's key, and then the specialty's.
    keys: tuple[str, ...]
    written: Node

    @property
    def ranks(self) -> int:
        return self.written["rank"].whole()


def rows(actor: Actor) -> list[Row]:
    """The skills that the actor can use and Troth can name."""
    written = actor.system["skills"]
    for key, skill in written.members().items():
        if key not in SKILL_KEYS and any(each["rank"].whole() for each in _with_specialties(skill)):
            name = skill["name"].line() or _BACKGROUND.get(key) or Node(key).line()
            actor.doubts.append(f"{quoted(name)} is not a skill that Troth knows, and was left out.")
    found = (
        row for key, name in SKILL_KEYS.items() for row in _rows_of(actor, key, SKILLS[name], written[key])
    )
    return [row for row in found if row.ranks > 0 or not row.skill.trained_only]


def derive(actor: Actor, skills: list[Row]) -> dict[str, int]:
    penalty, class_skills, innate = _check_penalty(actor), _class_skills(actor), _innate(actor)
    found = {}
    for row in skills:
        ability = row.written["ability"].line() or row.skill.ability[:3].lower()
        hindered = row.written["acp"].flag(default=row.skill.ability in ("Strength", "Dexterity"))
        base = row.ranks + modifier(actor, ability) - penalty * hindered - negative_levels(actor)
        base += 3 * (row.ranks > 0 and row.keys[0] in class_skills)
        changes = actor.changes(*_targets(row, ability)) + innate.get(row.keys[0], [])
        found[row.name] = applied(base, changes)
    return found


def _with_specialties(skill: Node) -> list[Node]:
    return [skill, *skill["subSkills"].members().values()]


def _rows_of(actor: Actor, key: str, skill: Skill, written: Node) -> Iterator[Row]:
    specialties = written["subSkills"].members()
    if len(specialties) > _MOST_SPECIALTIES:
        refuse(f"An actor in this file has more than {_MOST_SPECIALTIES} kinds of {skill.name}.")
    if not skill.has_specialties:
        yield Row(skill.name, skill, (key,), written)
    elif written["rank"].whole():
        actor.doubts.append(f"The ranks in {skill.name} were left out, as the file does not say which kind.")
    for subkey, each in specialties.items():
        detail = each["name"].line()
        if match := re.fullmatch(rf"(?:{skill.name})? ?(?:\((.*)\)|: (.*))", detail, re.IGNORECASE):
            detail = (match[1] or match[2] or "").strip()
        name = f"{skill.name} ({detail})"
        if skill.has_specialties and detail and len(name) <= limits.NAME:
            yield Row(name, skill, (key, subkey), each)
        elif each["rank"].whole():
            actor.doubts.append(f"{quoted(name)} is not a skill that Troth knows, and was left out.")


def _targets(row: Row, ability: str) -> list[str]:
    key, *subkey = row.keys
    # A tilde means the skill without its specialties.
    own = f"skill.{key}.{subkey[0]}" if subkey else f"skill.~{key}"
    return ["skills", f"{ability}Skills", f"skill.{key}", own, *([] if row.ranks else ["unskills"])]


def _class_skills(actor: Actor) -> set[str]:
    found: set[str] = set()
    for item in actor.active:
        listed = item.system["classSkills"]
        if isinstance(listed.value, list):
            found.update(each.line() for each in listed.each())
        else:
            found.update(key for key, each in listed.members().items() if each.flag())
    return found or {key for key in SKILL_KEYS if actor.system["skills"][key]["cs"].flag()}


def _innate(actor: Actor) -> dict[str, list[Change]]:
    speeds = actor.system["attributes.speed"]
    smallness = SIZES.index("med") - int(actor.variables["size"])
    agility = _MANEUVERABILITY.get(speeds["fly.maneuverability"].line(), 0)
    found = {"ste": [Change(4 * smallness, "size")], "fly": [Change(2 * smallness, "size"), Change(agility)]}
    for key, way in (("clm", "climb"), ("swm", "swim")):
        if actor.total(speeds[way]["base"].whole(), f"{way}Speed") > 0:
            found[key] = [Change(8, "racial")]
    return found


def _check_penalty(actor: Actor) -> int:
    worn = [item for item in actor.active if item.kind == "equipment"]
    gear = 0
    for subtype, target in (("armor", "acpA"), ("shield", "acpS")):
        pieces = [item for item in worn if item.subtype == subtype]
        eased = actor.total(0, target)
        gear += max((_penalty_of(item, eased) for item in pieces), default=0)
    load = 3 * _load(actor)
    if load > gear:
        actor.doubts.append(f"Strength and Dexterity skills include −{load} for the load carried.")
    return max(gear, load)


def _penalty_of(item: Item, change: int) -> int:
    penalty = max(abs(item.system["armor.acp"].whole()) - item.system["masterwork"].flag(), 0)
    return max(penalty + change, 0) * (2 if item.system["broken"].flag() else 1)


def _load(actor: Actor) -> int:
    """0 for a light load, 1 for a medium one and 2 for anything heavier."""
    coins = sum(actor.system["currency"][coin].number() for coin in ("pp", "gp", "sp", "cp"))
    pounds = coins / _COINS_PER_POUND + sum(_pounds(item.system) for item in actor.items)
    most = _heavy_load(actor)
    return (pounds > most // 3) + (pounds > most * 2 // 3)


def _pounds(gear: Node) -> float:
    if not gear["carried"].flag(default=True):
        return 0
    packed = [*gear["items"].members().values(), *gear["inventoryItems"].each()]
    inside = sum(_own_pounds(system_of(each)) for each in packed)
    reduction = gear["weightReduction"]
    if isinstance(gear["weight"].value, dict):
        reduction = gear["weight.reduction.percent"] | reduction
    return _own_pounds(gear) + inside * (100 - reduction.number()) / 100


def _own_pounds(gear: Node) -> float:
    return gear["weight"].unwrapped("value").number() * gear["quantity"].number(1)


def _heavy_load(actor: Actor) -> float:
    capacity = actor.system["details.carryCapacity"]
    strength = int(actor.variables["abilities.str.total"]) + capacity["bonus.user"].whole()
    tens, units = divmod(min(max(actor.total(strength, "carryStr"), 0), 99), 10)
    pounds: int = _HEAVY_LOADS_FROM_10[units] * 4 ** (tens - 1) if tens else 10 * units
    by_size = _QUADRUPED if actor.system["attributes.quadruped"].flag() else _BIPED
    times = capacity["multiplier.base"].number(1) + capacity["multiplier.user"].number()
    return pounds * by_size[int(actor.variables["size"])] * (times + actor.total(0, "carryMult"))
