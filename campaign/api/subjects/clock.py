from typing import Annotated
from uuid import UUID

from pydantic import Field

from campaign.access import Viewer
from campaign.actions import clock
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body, Edit
from campaign.api.routing import read, write
from campaign.api.shapes import Page, Row
from campaign.queries import clock as queries
from campaign.queries.paging import Page as Paged
from campaign.queries.paging import window

TRIES_PER_PAGE = 100


class UnusedTry(Row):
    pc_id: UUID
    kind: str
    npc: s.Named
    milestone: int


@read("/milestone/unused-tries", Page[UnusedTry], gm_only=True)
def list_unused_tries(viewer: Viewer, page: v.PageNumber = 1) -> object:
    """What lapses if the milestone ends now."""
    unused = queries.unused_tries(viewer, viewer.party) if viewer.campaign.uses_bonds else {}
    rows = [(pc.id, kind, *each) for pc, own in unused.items() for kind, some in own.items() for each in some]
    return Paged.of(rows[window(page, TRIES_PER_PAGE)], page, TRIES_PER_PAGE)


@write("/milestone/advance", clock.advance_milestone)
class Advance(Body):
    """Begin the next milestone, which gives every pair new tries."""

    from_number: v.Revision = Field(description="The present milestone's `number`.")
    name: v.Words = ""
    carry_for: v.Ids = Field([], description="Absent PCs, who keep their unused tries.")


@write("/milestone", clock.set_milestone)
class SetMilestone(Edit):
    """Say where the story stands. No try lapses or comes back."""

    chapter: Annotated[int, v.whole(1, 999)]
    position: v.Score
    name: v.Words = ""
