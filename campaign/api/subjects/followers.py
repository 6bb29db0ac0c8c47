from typing import Annotated, Any
from uuid import UUID

from ninja import Query

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import followers
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body, Finding
from campaign.api.routing import read, write
from campaign.api.shapes import Page
from campaign.queries import followers as follower_queries
from campaign.queries import leadership as queries
from rules.leadership import FOLLOWER_LEVELS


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
