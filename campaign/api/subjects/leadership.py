from typing import Annotated, Any
from uuid import UUID

from ninja import Query

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import followers, leadership
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body, Edit, Finding
from campaign.api.routing import read, write
from campaign.api.shapes import Page, Shape, at
from campaign.queries import followers as follower_queries
from campaign.queries import leadership as queries
from rules.leadership import FOLLOWER_LEVELS, TICKS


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


class Follower(s.Named):
    state: str
    base: str
    profession: str
    summary: str
    level: int
    busy: bool
    too_many: bool


@read("/pcs/{pc_id}/followers", Page[Follower])
def list_followers(viewer: Viewer, pc_id: UUID, finding: Query[Finding], gone: bool = False) -> object:
    retinue = queries.retinue(viewer, access.master(viewer, pc_id))
    return follower_queries.roll(viewer, retinue, gone=gone, **dict(finding)).page


class NewFollower(Body):
    name: v.Name
    gender: v.Words = ""
    race: v.Words = ""
    classes: v.Words = ""
    level: Annotated[int, v.whole(FOLLOWER_LEVELS[0], FOLLOWER_LEVELS[-1])] = 1
    profession: v.Words = ""
    base: v.Words = ""


@write("/pcs/{pc_id}/followers", followers.add_followers)
class AddFollowers(Body):
    RENAMED = {"text": "followers"}
    followers: Annotated[list[NewFollower], v.at_most(limits.FOLLOWERS_AT_ONCE)]

    def arguments(self) -> dict[str, Any]:
        return {"followers": [followers.NewFollower(**dict(each)) for each in self.followers]}


@write("/pcs/{pc_id}/followers/move", followers.move_followers)
class MoveFollowers(Body):
    npc_ids: v.Ids
    base: v.Words
