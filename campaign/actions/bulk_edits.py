"""One change to many NPCs, as one entry."""

from collections.abc import Collection
from enum import StrEnum
from typing import Any
from uuid import UUID

from campaign import access
from campaign.actions import fates, npcs
from campaign.journal import Change, gm_action
from campaign.models import NPC, Audience, Topic
from campaign.models.searching import folded
from rules.refusals import Refusal


class Edit(StrEnum):
    INTRODUCE = "introduce"
    HIDE = "hide"
    AVAILABLE = "available"
    AWAY = "away"
    TAG = "tag"
    UNTAG = "untag"
    ARCHIVE = "archive"
    RESTORE = "restore"


_SWITCHES = {
    Edit.INTRODUCE: ("met", True),
    Edit.HIDE: ("met", False),
    Edit.AVAILABLE: ("available", True),
    Edit.AWAY: ("available", False),
    Edit.ARCHIVE: ("archived", True),
    Edit.RESTORE: ("archived", False),
}


@gm_action("editing several NPCs")
def edit_npcs(change: Change, *, npc_ids: Collection[UUID], edit: Edit, tags: Collection[str] = ()) -> None:
    if not npc_ids:
        raise Refusal("Tick at least one NPC.")
    chosen = access.these_npcs(change.viewer, npc_ids)
    tags = [] if edit in _SWITCHES else npcs.checked_tags(tags, {tag for npc in chosen for tag in npc.tags})
    if edit not in _SWITCHES and not tags:
        raise Refusal("Give a tag.", field="tags")
    changed = []
    for npc in chosen:
        name, value = _outcome(npc, edit, tags)
        if getattr(npc, name) != value:
            setattr(change.edit(npc), name, value)
            changed.append(npc)
    change.tell(
        "npcs_edited",
        Topic.CHARACTERS,
        Audience.GM,
        edit=edit.value,
        count=len(changed),
        names=[npc.name for npc in changed[: npcs.NAMES_TOLD]],
        tags=tags,
    )
    for npc in changed if edit is Edit.INTRODUCE else ():
        change.tell("introduced", Topic.CHARACTERS, Audience.PARTY, npc)
    if edit is Edit.ARCHIVE:
        fates.put_away(change, changed)


def _outcome(npc: NPC, edit: Edit, tags: Collection[str]) -> tuple[str, Any]:
    if edit is Edit.TAG:
        return "tags", npcs.checked_tags([*npc.tags, *tags], npc.tags)
    if edit is Edit.UNTAG:
        return "tags", [tag for tag in npc.tags if folded(tag) not in map(folded, tags)]
    return _SWITCHES[edit]
