"""Actors exported from Foundry VTT's Pathfinder 1e system: one, or a JSON list of them."""

import html
import re
from fractions import Fraction

import nh3

from campaign import limits
from campaign.models.imported import Imported
from campaign.transfer import foundry_numbers, stat_lines
from campaign.transfer.foundry_actors import Actor, system_of
from campaign.transfer.foundry_json import Node, load, refuse
from campaign.transfer.foundry_skills import SKILL_KEYS
from campaign.transfer.foundry_totals import class_levels
from campaign.transfer.stat_lines import ABILITY_KEYS
from campaign.transfer.typed import plain, quoted
from rules.honor import CRS

_ROLES = {"character": "pc", "npc": "npc"}
_SYSTEMS = {
    "dnd5e": "D&D 5e",
    "pf2e": "Pathfinder 2e",
    "D35E": "D&D 3.5",
    "sfrpg": "Starfinder",
}
# Compendium actors do not name their system, but each system has fields of its own.
_TELLTALES = {
    "sfrpg": ("attributes.eac", "skills.mys"),
    "dnd5e": ("skills.ath", "skills.prc", "attributes.death", "spells.pact"),
    "pf2e": ("saves", "details.keyability", "details.ancestry", "details.publicNotes"),
    "D35E": ("skills.mos", "skills.spt", "skills.opl"),
}
_CRS = {cr: float(Fraction(cr)) for cr in CRS}
_BLOCK = re.compile(r"</?(?:p|div|br|hr|li|ul|ol|tr|h[1-6]|section|blockquote)\b[^<>]*>", re.IGNORECASE)
_LINK = re.compile(r"@\w{1,20}\[[^\[\]]*\]\{([^{}]*)\}")


def read(text: str) -> list[Imported]:
    root = load(text)
    if isinstance(root.value, list) and len(root.value) > limits.NPCS:
        refuse(f"A file may hold at most {limits.NPCS:,} actors.")
    documents = root.each() if isinstance(root.value, list) else [root]
    if not documents:
        refuse("This JSON list holds no Foundry actors.")
    return [_character(document) for document in documents]


def _character(document: Node) -> Imported:
    _require_pathfinder_actor(document)
    actor = Actor(document)
    details = actor.system["details"]
    found = Imported(
        name=_cut(actor, document["name"].line()),
        role=_ROLES[document["type"].line()],
        race=_cut(actor, next((item.name for item in actor.items if item.kind == "race"), "")),
        gender=_cut(actor, details["gender"].line()),
        alignment=_alignment(actor),
        casts_with=_casts_with(actor),
        leadership=any(stat_lines.is_leadership(item.name) for item in actor.active if item.kind == "feat"),
    )
    _add_classes(found, actor)
    foundry_numbers.fill(found, actor)
    found.cr = _cr(actor)
    if notes := _plain_text(actor, details["biography"].unwrapped("value").text()):
        found.texts["notes"] = notes
    found.doubts = list(dict.fromkeys(actor.doubts))
    return found


def _require_pathfinder_actor(document: Node) -> None:
    which = f"Entry {int(document.path[1:]) + 1} of this list" if document.path else "This JSON"
    if not isinstance(document.value, dict) or document["type"].absent or system_of(document).absent:
        refuse(f"{which} is not a Foundry actor. In Foundry, right-click the actor and choose Export Data.")
    name, kind, system = document["name"].line(), document["type"].line(), system_of(document)
    if not name:
        refuse(f"{which} has no name.")
    game = (document["flags.exportSource.system"] | document["_stats.systemId"]).line() or _game_of(system)
    if game not in ("", "pf1"):
        refuse(f"{quoted(name)} was made for {_SYSTEMS.get(game) or quoted(game)}, not Pathfinder 1e.")
    if kind not in _ROLES:
        refuse(f"{quoted(name)} is of the type {quoted(kind)}. Only character and NPC actors can be read.")
    if not game and not _has_scores_or_ranks(system):
        refuse(f"{quoted(name)} has no Pathfinder 1e ability scores, so it may be for another game.")


def _has_scores_or_ranks(system: Node) -> bool:
    scores = any(_has(system, f"abilities.{key}.value") for key in ABILITY_KEYS)
    return scores or any(_has(system, f"skills.{key}.rank") for key in SKILL_KEYS)


def _game_of(system: Node) -> str:
    return next((game for game, paths in _TELLTALES.items() if any(_has(system, each) for each in paths)), "")


def _has(system: Node, path: str) -> bool:
    value = system.value
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    # A custom skill, which has a name, can have any key.
    return value is not None and not (isinstance(value, dict) and value.get("name"))


def _cut(actor: Actor, text: str) -> str:
    if len(text) > limits.NAME:
        actor.doubts.append(f"{quoted(text)} was cut to {limits.NAME} characters.")
    return text[: limits.NAME].rstrip()


def _add_classes(found: Imported, actor: Actor) -> None:
    classes = [(_cut(actor, item.name), item.level) for item in class_levels(actor)]
    total = sum(level for _, level in classes)
    if total > 99 or any(level < 0 for _, level in classes):
        actor.doubts.append("The class levels are out of range, and were left out.")
    elif actor.classes:
        found.classes, found.level = classes, total


def _alignment(actor: Actor) -> str:
    written = actor.system["details.alignment"].line()
    alignment = stat_lines.alignment(written)
    if written and not alignment:
        actor.doubts.append(f"The alignment {quoted(written)} was not understood.")
    return alignment


def _casts_with(actor: Actor) -> list[str]:
    keys = []
    for slot, book in actor.system["attributes.spells.spellbooks"].members().items():
        # "_hd" marks spell-like abilities, which go by Hit Dice.
        of_a_class = book["class"].line() not in ("", "_hd")
        if book["inUse"].flag(default=of_a_class) and (of_a_class or slot != "spelllike"):
            keys.append(book["ability"].line() if "ability" in book.mapping() else "int")
    return [ABILITY_KEYS[key] for key in dict.fromkeys(keys) if key in ABILITY_KEYS]


def _cr(actor: Actor) -> str | None:
    written = actor.system["details.cr"].unwrapped("base")
    if written.absent:
        return None
    value = _CRS.get(written.formula()) or written.number()
    templates = [item for item in actor.active if not item.system["crOffset"].absent]
    value += sum(actor.work_out(item.system["crOffset"], item) or 0 for item in templates)
    # Foundry writes 1/6 as 0.1625 and 1/3 as 0.3375.
    cr = next((cr for cr, exact in _CRS.items() if abs(exact - value) < 0.01), None)
    if cr is None:
        actor.doubts.append(f"A CR of {value:g} is not one that Troth knows, and was left out.")
    return cr


def _plain_text(actor: Actor, markup: str) -> str:
    # Parsing deeply nested tags takes quadratic time, so pasted pictures go and the rest is cut first.
    markup = _BLOCK.sub("\n", re.sub(r"<img\b[^<>]*>", "", markup))
    kept = markup[: 2 * limits.TEXT]
    lines = _LINK.sub(r"\1", html.unescape(nh3.clean(kept, tags=set()))).splitlines()
    text = "\n\n".join(filter(None, map(plain, lines)))
    if len(text) > limits.TEXT or kept != markup:
        actor.doubts.append("The biography was too long, and was cut short.")
    return text[: limits.TEXT]
