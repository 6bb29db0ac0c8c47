from typing import Annotated
from uuid import UUID

from pydantic import Field

from campaign import limits
from campaign.access import Viewer
from campaign.actions import campaigns
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import KEPT, Edit
from campaign.api.routing import read, write
from campaign.api.shapes import Shape, at
from campaign.models import Campaign
from campaign.queries import live, members


class Settings(Shape):
    uses_bonds: bool
    uses_contacts: bool
    uses_companions: bool
    uses_honor: bool
    uses_rests: bool
    real_dice: bool
    players_type_dice: bool
    players_see_dcs: bool
    party_sees_ranks: bool
    milestone_is_session: bool
    milestones_per_chapter: int
    figures: list[int]
    picks_stack: bool
    least_picks: int
    affinity_on_gifts: bool
    xp_mode: str


class DefaultDC(Shape):
    base: int = at("default_dc_base")
    per_rank: int = at("default_dc_per_rank")


class Milestone(Shape):
    number: int
    chapter: int
    position: int
    name: str


class Session(Shape):
    number: int
    label: int
    in_play: bool


class Overview(Shape):
    id: UUID
    name: str
    revision: int
    role: str = Field(description="Of the token's member.")
    own_pcs: list[s.Named]
    milestone: Milestone
    session: Session
    day: int = Field(description="Days since the campaign began. Every other day is counted so too.")
    date: str
    settings: Settings
    default_dc: DefaultDC | None


@read("/campaign", Overview)
def get_campaign(viewer: Viewer) -> object:
    campaign = viewer.campaign
    return {
        "id": campaign.id,
        "name": campaign.name,
        "revision": campaign.revision,
        "role": viewer.member.role,
        "own_pcs": viewer.own_pcs,
        "milestone": viewer.clock,
        "session": campaign.session,
        "day": campaign.days.elapsed,
        "date": campaign.calendar.name(campaign.days.elapsed),
        "settings": campaign,
        "default_dc": campaign if viewer.sees_dcs else None,
    }


class Member(Shape):
    id: UUID
    name: str = at("user.username")
    role: str


class Members(Shape):
    items: list[Member]


@read("/members", Members, gm_only=True)
def list_members(viewer: Viewer) -> object:
    return {"items": members.roster(viewer)}


class Pulse(Shape):
    revision: int
    waiting: int


@read("/waiting", Pulse)
def count_waiting(
    viewer: Viewer, seen: Annotated[int, v.within(0, limits.REVISIONS)] = limits.REVISIONS
) -> object:
    """How many things need this member. For a player, that includes what is new since the revision `seen`."""
    return {"revision": viewer.campaign.revision, "waiting": live.waiting(viewer, seen)}


@write("/campaign", campaigns.change_settings)
class ChangeSettings(Edit):
    name: v.Name = KEPT
    uses_bonds: v.Flag = KEPT
    uses_contacts: v.Flag = KEPT
    uses_companions: v.Flag = KEPT
    uses_honor: v.Flag = KEPT
    uses_rests: v.Flag = KEPT
    real_dice: v.Flag = KEPT
    players_type_dice: v.Flag = KEPT
    players_see_dcs: v.Flag = KEPT
    party_sees_ranks: v.Flag = KEPT
    milestone_is_session: v.Flag = KEPT
    milestones_per_chapter: v.Score = KEPT
    figures: v.Figures = KEPT
    picks_stack: v.Flag = KEPT
    least_picks: Annotated[int, v.whole(0, 1)] = KEPT
    affinity_on_gifts: v.Flag = KEPT
    default_dc_base: v.Count = KEPT
    default_dc_per_rank: Annotated[int, v.whole(0, 10)] = KEPT
    xp_mode: Annotated[str, v.one_of(Campaign.XP_MODES)] = KEPT
