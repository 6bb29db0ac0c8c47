"""Which of a Foundry actor's numbers to take: those that the file stores, or those worked out anew."""

from campaign.models.imported import Imported
from campaign.transfer import foundry_skills, foundry_totals, stat_limits
from campaign.transfer.foundry_actors import Actor
from campaign.transfer.foundry_json import Node
from campaign.transfer.foundry_totals import SAVE_KEYS
from campaign.transfer.stat_lines import ABILITY_KEYS
from campaign.transfer.typed import quoted
from rules.skills import ABILITIES, SAVES

_LABELS = {"hp": "hit points", "bab": "base attack bonus"}


def fill(found: Imported, actor: Actor) -> None:
    derived = foundry_totals.derive(actor)
    rows = foundry_skills.rows(actor)
    derived |= foundry_skills.derive(actor, rows)
    stored = _stored(actor, rows)
    numbers = _in_range(actor, _reconciled(actor, stored, derived))
    found.abilities = {name: numbers[name] for name in ABILITIES if name in numbers}
    found.saves = {name: numbers[name] for name in SAVES if name in numbers}
    found.hp, found.bab = numbers.get("hp"), numbers.get("bab")
    found.skills = {row.name: numbers[row.name] for row in rows if row.name in numbers}
    found.untrained = [row.name for row in rows if row.name in numbers and row.ranks <= 0]
    found.derived = [name for name, value in numbers.items() if stored.get(name) != value]
    _mention_conditions(actor)


def _stored(actor: Actor, rows: list[foundry_skills.Row]) -> dict[str, int]:
    attributes = actor.system["attributes"]
    scores = {name: actor.system["abilities"][key] for key, name in ABILITY_KEYS.items()}
    places = {name: score["total"] for name, score in scores.items() if not score["value"].absent}
    places |= {name: attributes["savingThrows"][key]["total"] for key, name in SAVE_KEYS.items()}
    places |= {row.name: row.written["mod"] for row in rows}
    stored = {name: place.whole() for name, place in places.items() if not place.absent}
    # For these two, 0 is also what Foundry leaves when it stores nothing.
    both = {"hp": attributes["hp.max"].whole(), "bab": attributes["bab.total"].whole()}
    return stored | {name: value for name, value in both.items() if value}


def _reconciled(actor: Actor, stored: dict[str, int], derived: dict[str, int]) -> dict[str, int]:
    differing = [name for name, value in stored.items() if derived.get(name, value) != value]
    names = ", ".join(_LABELS.get(name, name) for name in differing)
    if _is_stale(actor, differing):
        if differing:
            actor.doubts.append(
                f"These totals in the file are out of date, and were worked out anew: {names}."
            )
        return derived
    if differing:
        actor.doubts.append(f"These totals are as the file gives them, but do not add up: {names}.")
    return derived | stored


def _is_stale(actor: Actor, differing: list[str]) -> bool:
    """Foundry stopped saving totals, but an actor made before then keeps the last that it had."""
    dice = actor.variables["attributes.hd.total"]
    if actor.classes and actor.system["attributes.hd.total"].number(dice) != dice:
        return True
    return not actor.skipped and any(name in ABILITIES for name in differing)


def _in_range(actor: Actor, numbers: dict[str, int]) -> dict[str, int]:
    kept = {name: value for name, value in numbers.items() if value in stat_limits.range_of(name)}
    actor.doubts += [
        f"The total for {_LABELS.get(name, name)}, {value:,}, is out of range and was left out."
        for name, value in numbers.items()
        if name not in kept
    ]
    return kept


def _mention_conditions(actor: Actor) -> None:
    conditions = actor.system["conditions"] | actor.system["attributes.conditions"]
    for key, condition in conditions.members().items():
        if condition.value is True:
            name = quoted(Node(key).line().removeprefix("pf1_"))
            actor.doubts.append(f"The condition {name} was not counted in the totals that were worked out.")
