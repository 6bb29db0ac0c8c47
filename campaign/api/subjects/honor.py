from typing import Annotated
from uuid import UUID

from django.db.models import Q
from ninja import Query
from pydantic import Field

from campaign import access
from campaign.access import Viewer
from campaign.actions import honor
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import KEPT, Body, Edit, Finding, Reasoned
from campaign.api.routing import read, write
from campaign.api.shapes import Page, Row, Shape, at
from campaign.api.subjects.honor_codes import Event
from campaign.api.subjects.honor_events import Claim, Rumor
from campaign.api.subjects.honor_spending import Purse
from campaign.queries import honor as queries
from campaign.queries import honor_events, honor_spending
from campaign.queries.honor_codes import Codes
from rules.honor import MOST


class Posted(Shape):
    label: str
    text: str
    asked: int
    applied: int
    score: int
    day: int = at("lands_on")


class Ledger(Shape):
    score: int | None = Field(description="Null for an NPC with neither a CR nor a score.")
    shamed: bool = at("ledger.shamed")
    renounced: bool = at("ledger.renounced")
    institution: str = at("ledger.institution")
    code: str = at("code.name")
    posts: Page[Posted]


class Honor(Ledger):
    bonus: str | None = at("ledger.bonus", description="The skill that has a bought +5.")
    tenets: str = at("code.tenets")
    events: list[Event]
    purse: Purse
    claims: list[Claim]


@read("/pcs/{pc_id}/honor", Honor)
def get_honor(viewer: Viewer, pc_id: UUID, page: v.PageNumber = 1) -> object:
    pc, codes = access.honored_pc(viewer, pc_id), Codes.of(viewer)
    return {
        "ledger": pc.honor,
        "score": pc.honor.score,
        "code": codes.followed_by(pc.honor),
        "posts": queries.posts(pc.honor, page),
        "events": codes.event_list(pc.honor),
        "purse": honor_spending.purse(viewer, pc),
        "claims": honor_events.claims(viewer, Q(pc=pc_id), codes),
    }


@read("/characters/{character_id}/honor", Ledger, gm_only=True)
def get_ledger(viewer: Viewer, character_id: UUID, page: v.PageNumber = 1) -> object:
    """A PC's or an NPC's."""
    character, ledger = access.ledger(viewer, character_id)
    return {
        "score": queries.npc_score(getattr(character, "cr", ""), ledger.score, ledger.length),
        "ledger": ledger,
        "code": Codes.of(viewer).followed_by(ledger),
        "posts": queries.posts(ledger, page),
    }


class ScoredNPC(Row):
    id: UUID
    name: str
    cr: str
    score: int | None


class HonorOverview(Shape):
    purses: list[Purse]
    rumors: list[Rumor]
    npcs: Page[ScoredNPC]


@read("/honor", HonorOverview, gm_only=True)
def get_honor_overview(viewer: Viewer, finding: Query[Finding]) -> object:
    return {
        "purses": honor_spending.purses(viewer, viewer.party),
        "rumors": honor_events.rumors(viewer),
        "npcs": queries.of_npcs(viewer, finding.search, scored_only=True),
    }


@write("/characters/{character_id}/honor/adjust", honor.adjust_honor)
class AdjustHonor(Reasoned):
    """By so many points, or to a score."""

    points: v.HonorPoints | None = None
    score: Annotated[int, v.whole(0, MOST)] | None = None


@write("/characters/{character_id}/honor/terms", honor.set_honor_terms)
class SetHonorTerms(Edit):
    code: v.Name = Field(description="Its key.")
    institution: v.Words
    cr: v.ChallengeRating = KEPT


write("/pcs/{pc_id}/honor/renounce", honor.renounce_code)(Body)


class Affected(s.Named):
    believer: bool
    ally: bool
    member: bool


class AffectedList(Shape):
    items: list[Affected]


@read("/pcs/{pc_id}/honor/affected", AffectedList, gm_only=True)
def list_affected(viewer: Viewer, pc_id: UUID) -> object:
    """The NPCs whom this PC's renunciation touches."""
    return {"items": queries.affected(viewer, access.honored_pc(viewer, pc_id))}


@write("/pcs/{pc_id}/honor/ruling", honor.settle_notice)
class SettleNotice(Body):
    """After shame or a renunciation."""

    text: v.Prose = ""
    avoiding: v.Ids = Field([], description="NPCs who become unavailable to the PC.")
