from uuid import UUID

from pydantic import Field

from campaign import access
from campaign.access import Viewer
from campaign.actions import absences
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body
from campaign.api.routing import read, write
from campaign.api.shapes import Page, Shape, at
from campaign.models import Part
from campaign.queries import absences as queries


class Absence(Shape):
    contact_id: UUID = at("contact.id")
    pc_id: UUID = at("pc.id")
    npc: s.Named = at("contact.npc")
    trust: int = at("contact.trust")
    checks: int


@read("/absences", Page[Absence], gm_only=True)
def list_absences(viewer: Viewer, page: v.PageNumber = 1) -> object:
    """The checks that time apart calls for."""
    access.require_part(viewer, Part.CONTACTS)
    return queries.listed(viewer, page)


@write("/absences", absences.settle_absences)
class SettleAbsences(Body):
    day: v.Day = Field(description="The campaign's present `day`.")
    roll: v.Flag = Field(description="False skips them.")
    only: v.Ids | None = Field(None, description="Contact ids. Null is all of them.")
    dice: dict[UUID, v.Die] = Field({}, description="By contact id. A real die is one check.")
    diplomacy: dict[UUID, v.Total] = Field({}, description="By PC, where the sheet lacks it.")
