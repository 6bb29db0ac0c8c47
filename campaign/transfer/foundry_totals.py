"""The abilities, saves, base attack and hit points that Foundry works out whenever it loads an actor."""

from campaign.transfer.foundry_actors import Actor, Item, applied
from campaign.transfer.foundry_json import Node
from campaign.transfer.stat_lines import ABILITY_KEYS
from campaign.transfer.typed import quoted
from rules.skills import SAVES

SAVE_KEYS = dict(zip(("fort", "ref", "will"), SAVES, strict=True))
SIZES = ("fine", "dim", "tiny", "sm", "med", "lg", "huge", "grg", "col")
_SAVE_ABILITIES = {"fort": "con", "ref": "dex", "will": "wis"}
_QUARTERS_OF_BAB = {"low": 2, "med": 3, "high": 4}
_WORN = {
    "armor": ("lightArmor", "mediumArmor", "heavyArmor"),
    "shield": ("other", "lightShield", "heavyShield", "towerShield"),
}


def derive(actor: Actor) -> dict[str, int]:
    """By the names that `Imported.derived` uses. Skills come after, as they depend on these."""
    dice = _count_levels(actor)
    _describe(actor)
    found = _abilities(actor)
    attributes = actor.system["attributes"]
    if dice or attributes["bab.value"].whole():
        base = sum(_class_bab(actor, *each) for each in dice) if dice else attributes["bab.value"].whole()
        actor.variables["attributes.bab.total"] = found["bab"] = actor.total(base, "bab")
    if dice or attributes["hp.base"].whole():
        found["hp"] = _hit_points(actor, dice)
    if dice or any(attributes[f"savingThrows.{key}.base"].whole() for key in SAVE_KEYS):
        found |= {name: _save(actor, key, dice) for key, name in SAVE_KEYS.items()}
    return found


def class_levels(actor: Actor) -> list[Item]:
    return [item for item in actor.classes if item.subtype not in ("racial", "mythic") and item.level]


def modifier(actor: Actor, ability: str) -> int:
    return int(actor.variables.get(f"abilities.{ability}.mod", 0))


def negative_levels(actor: Actor) -> int:
    count = abs(actor.system["attributes.energyDrain"].whole())
    if count:
        actor.doubts.append("The totals include negative levels.")
    return count


def _count_levels(actor: Actor) -> list[tuple[Item, int]]:
    dice = [(item, _hit_dice(actor, item)) for item in actor.classes]
    for item, count in dice:
        tier = item.level if item.subtype == "mythic" else 0
        for name, value in (("level", item.level), ("hitDice", count), ("mythicTier", tier)):
            actor.variables[f"classes.{item.tag}.{name}"] = value
    actor.variables |= {
        "attributes.hd.total": sum(count for _, count in dice),
        "details.level.value": sum(item.level for item in actor.classes if item.subtype != "mythic"),
        "details.mythicTier": sum(item.level for item in actor.classes if item.subtype == "mythic"),
    }
    return dice


def _hit_dice(actor: Actor, item: Item) -> int:
    if item.subtype == "mythic":
        return 0
    custom = None if item.system["customHD"].absent else actor.work_out(item.system["customHD"], item)
    return item.level if custom is None else custom


def _describe(actor: Actor) -> None:
    size = actor.system["traits.size"].unwrapped("base").line() or "med"
    if size not in SIZES:
        actor.doubts.append(f"The size {quoted(size)} was not understood, and was taken as Medium.")
    actor.variables["size"] = SIZES.index(size if size in SIZES else "med")
    for subtype, weights in _WORN.items():
        gear = [item for item in actor.active if item.subtype == subtype]
        worn = {item.system["equipmentSubtype"].line() or weights[0] for item in gear}
        heaviest = max((at for at, each in enumerate(weights, 1) if each in worn), default=0)
        actor.variables[f"{subtype}.type"] = heaviest
    for key, skill in actor.system["skills"].members().items():
        actor.variables[f"skills.{key}.rank"] = skill["rank"].whole()
        for subkey, specialty in skill["subSkills"].members().items():
            actor.variables[f"skills.{key}.subSkills.{subkey}.rank"] = specialty["rank"].whole()


def _abilities(actor: Actor) -> dict[str, int]:
    written = {key: actor.system["abilities"][key] for key in ABILITY_KEYS}
    # A score that is left out is 10. One that is null is a dash, as for an undead's Constitution.
    scored = {key: each for key, each in written.items() if each.mapping().get("value", 10) not in (None, "")}
    for key in written:
        base = scored[key]["value"].whole(10) if key in scored else 10
        for score, bonus in (("total", "mod"), ("base", "baseMod")):
            actor.variables |= {f"abilities.{key}.{score}": base, f"abilities.{key}.{bonus}": base // 2 - 5}
    return {ABILITY_KEYS[key]: _ability(actor, key, each) for key, each in scored.items()}


def _ability(actor: Actor, key: str, written: Node) -> int:
    damage, drain, typed = (abs(written[name].whole()) for name in ("damage", "drain", "userPenalty"))
    changes = actor.changes(key)
    total = applied(written["value"].whole(10) - drain, [each for each in changes if each.kind != "penalty"])
    penalties = [each for each in changes if each.kind == "penalty"] + actor.changes(f"{key}Pen")
    penalty = typed + abs(applied(0, penalties))
    if damage or drain or penalty:
        actor.doubts.append(f"The totals include damage, drain or a penalty to {ABILITY_KEYS[key]}.")
    bonus = actor.total(max(total // 2 - 5 - damage // 2 - penalty // 2, -5), f"{key}Mod")
    actor.variables |= {f"abilities.{key}.total": total, f"abilities.{key}.mod": bonus}
    return total


def _class_bab(actor: Actor, item: Item, dice: int) -> int:
    pace = item.system["bab"].line() if "bab" in item.system.mapping() else "low"
    if pace == "custom":
        return actor.work_out(item.system["babFormula"], item, level=item.level, hitDice=dice) or 0
    return dice * _QUARTERS_OF_BAB.get(pace, 0) // 4


def _hit_points(actor: Actor, dice: list[tuple[Item, int]]) -> int:
    attributes = actor.system["attributes"]
    base = attributes["hp.base"].whole() + sum(_class_hit_points(actor, *each) for each in dice)
    ability = attributes["hpAbility"].line() if "hpAbility" in attributes.mapping() else "con"
    base += modifier(actor, ability) * sum(count for _, count in dice)
    return actor.total(base - 5 * negative_levels(actor), "mhp")


def _class_hit_points(actor: Actor, item: Item, dice: int) -> int:
    rolled = item.system["hp"].whole(8)
    if rolled < dice or (dice > 1 and rolled <= item.system["hd"].whole(8)):
        actor.doubts.append(
            f"Check the hit points: {quoted(item.name)} gives only {rolled} for {dice} Hit Dice. "
            "Foundry's automatic hit points are not in the file."
        )
    return rolled + (0 if item.subtype in ("racial", "mythic") else item.system["fc.hp.value"].whole())


def _save(actor: Actor, key: str, dice: list[tuple[Item, int]]) -> int:
    save = actor.system["attributes.savingThrows"][key]
    ability = save["ability"].line() if "ability" in save.mapping() else _SAVE_ABILITIES[key]
    base = save["base"].whole() + sum(_class_save(actor, key, *each) for each in dice)
    return actor.total(base + modifier(actor, ability) - negative_levels(actor), key, "allSavingThrows")


def _class_save(actor: Actor, key: str, item: Item, dice: int) -> int:
    save = item.system["savingThrows"][key]
    pace = save["value"].line() if "value" in save.mapping() else "low"
    if pace == "custom":
        return actor.work_out(save["custom"], item, level=item.level, hitDice=dice) or 0
    if item.subtype == "prestige":
        return {"low": (dice + 1) // 3, "high": (dice + 1) // 2}.get(pace, 0)
    return 0 if item.subtype == "mythic" else {"low": dice // 3, "high": 2 + dice // 2}.get(pace, 0)
