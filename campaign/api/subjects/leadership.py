from typing import Annotated
from uuid import UUID

from campaign import access
from campaign.access import Viewer
from campaign.actions import leadership
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body, Edit
from campaign.api.routing import read, write
from campaign.api.shapes import Shape, at
from campaign.queries import followers as follower_queries
from campaign.queries import leadership as queries
from rules.leadership import TICKS


class Score(Shape):
    total: int
    modifiers: list[s.Modifier]


class Slot(Shape):
    level: int
    used: int
    allowed: int


class Leadership(Shape):
    held: bool = at("retinue.leads")
    alignment: str = at("retinue.feat.alignment")
    ticks: dict[str, bool] = at("retinue.feat.ticks", description="Only where the GM has ruled.")
    cohort_deaths: int = at("retinue.feat.cohort_deaths")
    cohort: s.Named | None = at("retinue.cohort.npc", default=None)
    cohort_score: Score = at("leader.cohort_score")
    cohort_cap: int = at("leader.cohort_cap")
    follower_score: Score = at("leader.follower_score")
    slots: list[Slot]


@read("/pcs/{pc_id}/leadership", Leadership)
def get_leadership(viewer: Viewer, pc_id: UUID) -> object:
    retinue = queries.retinue(viewer, access.master(viewer, pc_id))
    return {
        "retinue": retinue,
        "leader": retinue.leader,
        "slots": follower_queries.slots_with(viewer, retinue),
    }


@write("/pcs/{pc_id}/leadership/grant", leadership.grant_leadership)
class GrantLeadership(Body):
    alignment: v.Alignment = ""
    waiver: v.Line = ""


@write("/pcs/{pc_id}/leadership", leadership.set_modifiers, name="set_leadership_modifiers")
class SetModifiers(Edit):
    """A factor that `ticks` leaves out is as Troth knows it."""

    ticks: dict[Annotated[str, v.one_of(TICKS)], v.Flag]
    cohort_deaths: v.Count
    alignment: v.Alignment


write("/pcs/{pc_id}/leadership/revoke", leadership.revoke_leadership)(Body)
