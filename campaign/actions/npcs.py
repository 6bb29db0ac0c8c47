from collections.abc import Collection, Iterable, Sequence
from typing import Any
from uuid import UUID

from campaign import access, limits
from campaign.actions import portraits
from campaign.journal import Basis, Change, gm_action, revise
from campaign.models import NPC, Audience, Topic
from campaign.models.searching import folded
from rules.bonds import checked_figures
from rules.refusals import Refusal

# A line about many characters names only the first few.
NAMES_TOLD = 3


@gm_action("adding an NPC")
def add_npc(change: Change, /, *, portrait: portraits.Picture | None = None, **values: Any) -> None:
    require_room(change, 1, "name")
    portraits.hang(change, _add(change, _checked(values)), portrait)


@gm_action("adding NPCs")
def add_npcs(
    change: Change, *, names: Sequence[tuple[str, str]], met: bool, tags: Sequence[str] = ()
) -> None:
    """Add many at once, each as a name and a title."""
    require_room(change, len(names), "names")
    tags = checked_tags(tags)
    for name, title in names:
        _add(change, {"name": name, "title": title, "met": met, "tags": list(tags)})


@gm_action("editing an NPC")
def edit_npc(
    change: Change,
    /,
    npc_id: UUID,
    *,
    basis: Basis | None = None,
    portrait: portraits.Picture | None = None,
    remove_portrait: bool = False,
    **values: Any,
) -> None:
    npc = access.npc(change.viewer, npc_id)
    changed = list(revise(change, npc, _checked(values, npc.tags), basis))
    if portraits.hang(change, npc, portrait, remove=remove_portrait):
        changed.append("portrait")
    if "met" in changed and npc.met:
        changed.remove("met")
        change.tell("introduced", Topic.CHARACTERS, Audience.PARTY, npc)
    if "available" in changed:
        changed.remove("available")
        change.tell("availability", Topic.CHARACTERS, Audience.GM, npc, available=npc.available)
    if changed:
        change.tell("npc_edited", Topic.CHARACTERS, Audience.GM, npc, fields=changed)


def _add(change: Change, values: dict[str, Any]) -> NPC:
    npc = change.add(NPC(**values))
    change.tell("added", Topic.CHARACTERS, Audience.GM, npc, name=npc.name)
    return npc


def _checked(values: dict[str, Any], tags_held: Collection[str] = ()) -> dict[str, Any]:
    if values.get("figures") is not None:
        checked_figures(values["figures"])
    if "tags" in values:
        values["tags"] = checked_tags(values["tags"], tags_held)
    return values


def checked_tags(tags: Iterable[str], held: Iterable[str] = ()) -> list[str]:
    """Each once, as it was first spelled. An import can exceed the limits, so those already `held` pass."""
    found: dict[str, str] = {}
    for tag in filter(None, tags):
        found.setdefault(folded(tag), tag)
    new = [found[key] for key in found.keys() - set(map(folded, held))]
    if any("," in folded(tag) or len(tag) > limits.NAME for tag in new):
        raise Refusal(f"A tag has at most {limits.NAME} characters, and no comma.", field="tags")
    if new and len(found) > limits.TAGS:
        raise Refusal(f"An NPC has at most {limits.TAGS} tags.", field="tags")
    return list(found.values())


def require_room(change: Change, more: int, field: str) -> None:
    if NPC.objects.filter(campaign=change.campaign).count() + more > limits.NPCS:
        raise Refusal(f"A campaign holds at most {limits.NPCS:,} NPCs.", field=field)
