"""One change to many NPCs, as one entry."""

from collections.abc import Collection
from enum import StrEnum
from typing import Any
from uuid import UUID

from campaign import access
from campaign.actions import fates
from campaign.journal import Change, gm_action
from campaign.models import NPC, Audience, Topic
from campaign.models.searching import folded
from rules.refusals import Refusal

NAMES_TOLD = 3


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
    if edit not in _SWITCHES and not tags:
        raise Refusal("Give a tag.", field="tags")
    changed = []
    for npc in access.these_npcs(change.viewer, npc_ids):
        name, value = _outcome(npc, edit, tags)
        if getattr(npc, name) != value:
            setattr(change.edit(npc), name, value)
            changed.append(npc)
    names, given = [npc.name for npc in changed[:NAMES_TOLD]], [] if edit in _SWITCHES else list(tags)
    change.tell(
        "npcs_edited",
        Topic.CHARACTERS,
        Audience.GM,
        edit=edit.value,
        count=len(changed),
        names=names,
        tags=given,
    )
    for npc in changed if edit is Edit.INTRODUCE else ():
        change.tell("introduced", Topic.CHARACTERS, Audience.PARTY, npc)
    if edit is Edit.ARCHIVE:
        fates.put_away(change, changed)


def _outcome(npc: NPC, edit: Edit, tags: Collection[str]) -> tuple[str, Any]:
    if edit is Edit.TAG:
        return "tags", npc.tags + [tag for tag in tags if folded(tag) not in map(folded, npc.tags)]
    if edit is Edit.UNTAG:
        return "tags", [tag for tag in npc.tags if folded(tag) not in map(folded, tags)]
    return _SWITCHES[edit]
