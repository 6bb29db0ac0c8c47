from typing import Any, Literal
from uuid import UUID

from pydantic import Field

from campaign import access
from campaign.access import Viewer
from campaign.actions import requests
from campaign.api import values as v
from campaign.api.bodies import Reasoned, Versioned
from campaign.api.routing import read, write
from campaign.api.shapes import Shape, at
from campaign.models import RequestKind


class Request(Shape):
    id: UUID
    version: int
    pc_id: UUID
    npc_id: UUID
    kind: str
    status: str
    text: str
    check: str = at("check_name")
    die: int | None
    then_rank_up: bool
    note: str
    player_may_edit: bool


@read("/requests/{request_id}", Request)
def get_request(viewer: Viewer, request_id: UUID) -> object:
    """A gift, rank-up or deed. Its result is in the journal."""
    return access.request(viewer, request_id)[0]


@write("/requests/{request_id}", requests.edit_request)
class EditRequest(Versioned):
    """Replaces what it says. One that was sent back is sent again."""

    text: v.Saying
    check: v.Words = Field("", description="Needed for a gift.")
    then_rank_up: v.Flag = False
    numbers: v.Numbers = {}


write("/requests/{request_id}/withdraw", requests.withdraw_request)(Versioned)


@write("/requests/{request_id}/send-back", requests.send_back)
class SendBack(Versioned):
    note: v.Saying


@write("/pcs/{pc_id}/bonds/{npc_id}/another-try", requests.grant_try)
class GrantTry(Reasoned):
    kind: Literal["gift", "rank_up"]

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"kind": RequestKind(self.kind)}
