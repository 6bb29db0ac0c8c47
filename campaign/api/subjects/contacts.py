from typing import Annotated, Any
from uuid import UUID

from ninja import Query
from pydantic import Field

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import contacts
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import KEPT, Body, Edit, Filtering, Finding, Reasoned
from campaign.api.routing import read, write
from campaign.api.shapes import Page, Shape, at
from campaign.api.subjects.interactions import Interaction
from campaign.api.subjects.tasks import Errand
from campaign.api.subjects.troubles import Fallout, Plight
from campaign.models import Part
from campaign.queries import contact_grid, negotiations, tasks, troubles
from campaign.queries import contacts as queries
from rules import contact_tables
from rules.contacts import INTERACTIONS_NEEDED, LEAST_TRUST, MOST_TRUST, Cadence


class TrustCell(Shape):
    state: str
    trust: int
    interactions: int
    in_trouble: bool


class TrustRow(Shape):
    npc: s.Face = at("face")
    contact_type: str
    met: bool
    cells: list[TrustCell] = Field(description="One for each of `pcs`.")


class TrustGrid(Shape):
    pcs: list[s.Named]
    rows: Page[TrustRow]


@read("/contacts", TrustGrid, gm_only=True)
def get_contact_grid(viewer: Viewer, filtering: Query[Filtering]) -> object:
    return {"pcs": viewer.party, "rows": contact_grid.table(viewer, filtering.search)}


class Attempt(Shape):
    lacking: s.Lacking
    bonus: int | None
    chance: float | None


class ContactStanding(Shape):
    npc: s.Face = at("face")
    state: str = at("contact.state")
    trust: int = at("contact.trust")
    interactions: int = at("contact.interactions")
    frustration: int = at("contact.frustration")
    closed: str
    why_no_task: str
    why_no_attempt: str
    attempt: Attempt | None
    logged: list[Interaction]
    tasks: list[Errand] = at("errands")
    troubles: list[Plight] = at("plights")


class Contacts(Shape):
    standings: Page[ContactStanding]
    troubles: list[Plight] = at("plights")


@read("/pcs/{pc_id}/contacts", Contacts)
def list_contacts(viewer: Viewer, pc_id: UUID, finding: Query[Finding]) -> object:
    """The most trusted first."""
    return queries.overview(viewer, access.own_pc(viewer, pc_id), finding.search)


class OneContact(Shape):
    standing: ContactStanding
    earlier_tasks: list[Errand]
    cadence: str | None = Field(description="For a GM: how often absence is checked.")


@read("/pcs/{pc_id}/contacts/{npc_id}", OneContact)
def get_contact(viewer: Viewer, pc_id: UUID, npc_id: UUID) -> object:
    tie = access.tie(viewer, pc_id, npc_id)
    return {
        "standing": queries.standing(viewer, tie),
        "earlier_tasks": tasks.history(viewer, pc_id, npc_id),
        "cadence": tie.contact.cadence if viewer.is_gm else None,
    }


@write("/pcs/{pc_id}/contacts/{npc_id}/grant", contacts.grant_contact)
class GrantContact(Body):
    trust: v.Trust


@write("/pcs/{pc_id}/contacts/{npc_id}/correct", contacts.correct_contact)
class CorrectContact(Edit, Reasoned):
    trust: v.Trust = KEPT
    frustration: Annotated[int, v.whole(0, 999)] = KEPT
    interactions: Annotated[int, v.whole(0, INTERACTIONS_NEEDED - 1)] = KEPT
    cadence: Annotated[str, v.one_of(Cadence)] = KEPT
    another_attempt: v.Flag = False


@read("/pcs/{pc_id}/contacts/{npc_id}/fallout", Fallout, gm_only=True)
def get_fallout(viewer: Viewer, pc_id: UUID, npc_id: UUID) -> object:
    """What follows if this contact's open troubles are not put right."""
    return troubles.fallout_of_ending(viewer, access.tie(viewer, pc_id, npc_id).contact)


@write("/pcs/{pc_id}/contacts/{npc_id}/end", contacts.end_contact)
class EndContact(Body):
    others_lose: Annotated[int, v.whole(0, MOST_TRUST - LEAST_TRUST)] = 0
    text: v.Prose = ""
    seen: v.Revision | None = None


@write("/npcs/{npc_id}/contact-profile", contacts.edit_profile)
class EditProfile(Edit):
    """`numbers` adds to the NPC's."""

    contact_type: v.Words = KEPT
    pariah_aid: v.Words = KEPT
    minimum_risk: v.Risk = KEPT
    level: v.Level | None = KEPT
    heroic: v.Flag = KEPT
    gear_gp: Annotated[int, v.whole(0, limits.GP)] | None = KEPT
    numbers: v.Totals = KEPT


class ContactType(Shape):
    name: str
    minimum: int
    line: str


class ContactTypes(Shape):
    types: list[ContactType]
    first_level_wealth: int | None


@read("/contact-types", ContactTypes, gm_only=True)
def list_contact_types(viewer: Viewer) -> object:
    """The printed ones and the campaign's own."""
    access.require_part(viewer, Part.CONTACTS)
    types = list(negotiations.contact_types(viewer.campaign).values())
    return {"types": types, "first_level_wealth": viewer.campaign.first_level_wealth}


class NewType(Body):
    name: v.Name
    minimum: v.Risk = 1
    line: v.Line = ""


@write("/contact-types", contacts.set_contact_types)
class SetContactTypes(Edit):
    """Replaces the campaign's own."""

    types: Annotated[list[NewType], v.at_most(limits.CONTACT_TYPES)]
    first_level_wealth: v.Gold | None

    def arguments(self) -> dict[str, Any]:
        types = [contact_tables.ContactType(t.name.casefold(), t.minimum, t.line) for t in self.types]
        return super().arguments() | {"types": types}
