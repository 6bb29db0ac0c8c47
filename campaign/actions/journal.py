from typing import Any
from uuid import UUID

from campaign import access
from campaign.journal import ACTIONS, Change, action, gm_action
from campaign.journal import undo as history
from campaign.models import Audience, Entry, Line, Topic
from campaign.prepared import Prepared
from rules.refusals import Refusal

_LINES = Prepared(Line.objects.order_by("position"))
_SUBJECTS = Prepared(Line.objects.values_list("pc_id", "npc_id"))


class HasDependents(Refusal):
    def __init__(self) -> None:
        super().__init__("Later entries rest on this one. Look at them before you undo it.")


@action("an undo")
def undo(change: Change, entry_id: UUID, *, seen: int = 0) -> None:
    """Undo an entry, with all that rests on it if the GM has seen that list as of revision `seen`."""
    entry = access.entry(change.viewer, entry_id)
    if entry.undone_by_id:
        raise Refusal("This has been undone already.")
    if not history.may_undo(change.viewer, entry.action, entry.user_id):
        raise Refusal("This cannot be undone." if change.viewer.is_gm else "Only the GM can undo this.")
    resting = history.dependents(entry)
    first = _first_line(entry)
    if not change.viewer.is_gm:
        access.own_pc(change.viewer, first.pc_id or entry.id)
        if resting:
            raise Refusal("Something has happened since, so only the GM can undo this.")
    if max(resting.values(), default=0) > seen:
        raise HasDependents
    history.reverse(change, [entry.id, *resting])
    secret = {"more": len(resting), "revisions": sorted([entry.revision, *resting.values()])}
    _tell(change, "undone", first, what=ACTIONS[entry.action].label, secret=secret)


@gm_action("a redo")
def redo(change: Change, entry_id: UUID) -> None:
    entry = access.entry(change.viewer, entry_id)
    if entry.action != history.UNDO:
        raise Refusal("It is an undo that is redone, and this entry is not one.")
    if entry != history.redoable(change.campaign.id):
        raise Refusal(
            "Only the latest undo can be redone, and only while nothing has changed what it touched."
        )
    history.reverse(change, [entry.id])
    Entry.objects.filter(undone_by=entry).update(undone_by=None)
    first = _first_line(entry)
    _tell(
        change,
        "redone",
        first,
        what=first.data["what"],
        secret={"revisions": first.secret.get("revisions", [])},
    )


def _first_line(entry: Entry) -> Line:
    """Without its PC or NPC, where the same was told of several."""
    first = _LINES.where(entry=entry, window=slice(1))[0]
    pcs, npcs = map(set, zip(*_SUBJECTS.where(entry=entry, kind=first.kind), strict=True))
    first.pc_id, first.npc_id = (each.pop() if len(each) == 1 else None for each in (pcs, npcs))
    return first


def _tell(change: Change, kind: str, about: Line, what: str, secret: dict[str, Any]) -> None:
    # Only what a player could have undone is told to them: the GM's label may name something secret.
    theirs = about.audience == Audience.PC and not change.viewer.is_gm
    line = change.tell(
        kind, Topic.CORRECTIONS, Audience.PC if theirs else Audience.GM, what=what, secret=secret
    )
    line.pc_id, line.npc_id = about.pc_id, about.npc_id
