from typing import Annotated
from uuid import UUID

from ninja import Query
from pydantic import BaseModel, Field

from campaign import access
from campaign.access import Viewer
from campaign.actions import journal, story
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body, Edit
from campaign.api.routing import read, write
from campaign.api.shapes import Row, Shape
from campaign.models import Topic
from campaign.queries import journal as queries
from campaign.queries import journal_search

Place = Annotated[str, Field(pattern=r"^[0-9]{1,9}(\.[0-9]{1,9})?$")]


def _start(place: str) -> tuple[int, int]:
    revision, _, position = place.partition(".")
    return int(revision), int(position or 0)


def _place(start: tuple[int, int]) -> str:
    return "{}.{}".format(*start)


class Entries(Shape):
    items: list[s.Entry] = Field(description="An entry with many lines goes on over the next page.")
    next: str | None = Field(description="The `start` of the next page.")
    more: bool


class Filters(BaseModel):
    pc: UUID | None = None
    npc: UUID | None = None
    topic: Annotated[str, v.one_of(["", *Topic.values])] = ""
    q: v.Words = ""


@read("/journal", Entries)
def read_journal(viewer: Viewer, filters: Query[Filters], start: Place | None = None) -> object:
    """The latest first."""
    found = journal_search.find(viewer, **dict(filters), since=0, start=_start(start) if start else None)
    return {"items": found.entries, "next": found.next and _place(found.next), "more": bool(found.next)}


class Reconsidered(Row):
    revision: int
    undone: bool


class Feed(Entries):
    reconsidered: list[Reconsidered] = Field(
        description="Entries before `start` that have been undone or redone."
    )


@read("/feed", Feed)
def follow_journal(viewer: Viewer, start: Place = "0") -> object:
    """The journal from the revision `start` on, oldest first. Keep `next`, and ask again with it later."""
    found = queries.onward(viewer, _start(start))
    following = found.next or max((viewer.campaign.revision + 1, 0), _start(start))
    reconsidered = queries.reconsidered(viewer, _start(start)[0], following[0] - 1)
    return {
        "items": found.entries,
        "next": _place(following),
        "more": bool(found.next),
        "reconsidered": reconsidered,
    }


class Dependents(Shape):
    revision: int = Field(description="To send as `seen`, which undoes them all.")
    count: int
    latest: list[s.Entry]


@read("/journal/{entry_id}/dependents", Dependents, gm_only=True)
def list_dependents(viewer: Viewer, entry_id: UUID) -> object:
    """The later entries that would be undone along with this one."""
    count, latest = queries.resting_on(viewer, access.entry(viewer, entry_id))
    return {"revision": viewer.campaign.revision, "count": count, "latest": latest.entries}


@write("/journal/{entry_id}/undo", journal.undo)
class Undo(Body):
    seen: v.Revision = Field(0, description="Entries up to this revision that rest on it are undone too.")


@write("/journal/{entry_id}/redo", journal.redo)
class Redo(Body):
    """Take back the latest undo. The id is that of the undo's own entry."""


@write("/lines/{line_id}/reply", story.reply)
class Reply(Edit):
    """What the NPC says to a line of the journal."""

    text: v.Prose
