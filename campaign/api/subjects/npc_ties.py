from uuid import UUID

from campaign.actions import npc_ties
from campaign.api import values as v
from campaign.api.bodies import Body, Edit
from campaign.api.routing import write
from campaign.api.shapes import Shape


class Tie(Shape):
    id: UUID | None
    npc_id: UUID
    npc: str
    other_id: UUID
    other: str
    label: str
    secret_label: str


@write("/npcs/{npc_id}/ties", npc_ties.add_tie)
class AddTie(Body):
    other_id: UUID
    label: v.Words = ""
    secret_label: v.Words = ""


@write("/ties/{tie_id}", npc_ties.edit_tie)
class EditTie(Edit):
    """With both labels blank, it is removed."""

    label: v.Words
    secret_label: v.Words
