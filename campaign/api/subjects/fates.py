from typing import Annotated
from uuid import UUID

from campaign import access
from campaign.access import Viewer
from campaign.actions import fates
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body
from campaign.api.routing import read, write
from campaign.api.shapes import Shape
from campaign.api.subjects.requests import Request
from campaign.models import Fate
from campaign.queries import fates as queries


class LooseBond(Shape):
    pc_id: UUID
    npc_id: UUID
    rank: int
    label: str


class LooseCompanion(Shape):
    npc: s.Named
    kind: str


class LooseEnds(Shape):
    requests: list[Request]
    bonds: list[LooseBond]
    untold_ranks: list[int]
    picks_in_vain: int
    unspent_picks: int
    uncopied_xp: int
    tasks: int
    troubles: int
    loans: int
    companions: list[LooseCompanion]


@read("/characters/{character_id}/loose-ends", LooseEnds, gm_only=True)
def get_loose_ends(viewer: Viewer, character_id: UUID) -> object:
    """What a PC's or an NPC's fate leaves hanging."""
    return queries.loose_ends(viewer, access.character(viewer, character_id))


@write("/characters/{character_id}/fate", fates.set_fate)
class SetFate(Body):
    """A blank fate brings them back into play."""

    fate: Annotated[str, v.one_of(["", *Fate.values])]
    announced: v.Flag = False


@write("/characters/{character_id}/archive", fates.set_archived)
class Archive(Body):
    archived: v.Flag


write("/characters/{character_id}/withdraw-requests", fates.withdraw_requests_of)(Body)
