from uuid import UUID

from pydantic import Field

from campaign.actions import plot_hooks
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body, Edit
from campaign.api.routing import write
from campaign.api.shapes import Shape, at


class Hook(Shape):
    id: UUID
    text: str
    used: bool


class Forgotten(Shape):
    npc: s.Face = at("face")
    master: str
    kind: str
    last_seen: int | None = Field(description="A game session.")
    hook: Hook | None


@write("/companions/{npc_id}/hooks", plot_hooks.add_hook)
class AddHook(Body):
    text: v.Saying


@write("/hooks/{hook_id}", plot_hooks.edit_hook)
class EditHook(Edit):
    """With no text, it is removed."""

    text: v.Prose


@write("/hooks/{hook_id}/use", plot_hooks.use_hook)
class UseHook(Body):
    used: v.Flag = True


write("/companions/{npc_id}/appeared", plot_hooks.note_appearance)(Body)
