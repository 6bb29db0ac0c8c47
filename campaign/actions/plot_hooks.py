"""The GM's plot hooks for a companion, and its turns on stage (P7)."""

from uuid import UUID

from campaign import access, limits
from campaign.journal import Basis, Change, gm_action, revise
from campaign.models import Audience, Companion, PlotHook, Topic
from campaign.queries import plot_hooks as queries
from rules.refusals import Refusal


@gm_action("adding a plot hook")
def add_hook(change: Change, npc_id: UUID, *, text: str) -> None:
    companion = access.companion(change.viewer, npc_id)
    if len(queries.hooks(change.viewer, npc_id)) >= limits.PLOT_HOOKS:
        raise Refusal(f"A companion has at most {limits.PLOT_HOOKS} plot hooks.", field="text")
    change.add(PlotHook(npc=companion.npc, text=text, sequence=change.revision))
    _tell(change, "hook_written", companion, text=text)


@gm_action("editing a plot hook")
def edit_hook(change: Change, hook_id: UUID, *, text: str, basis: Basis | None = None) -> None:
    """With no text, it is removed."""
    hook, companion = access.plot_hook(change.viewer, hook_id)
    if text:
        revise(change, hook, {"text": text}, basis)
    else:
        change.remove(hook)
    _tell(change, "hook_written", companion, text=text)


@gm_action("using a plot hook")
def use_hook(change: Change, hook_id: UUID, *, used: bool) -> None:
    hook, companion = access.plot_hook(change.viewer, hook_id)
    change.edit(hook).used = used
    _tell(change, "hook_used" if used else "hook_written", companion, text=hook.text)


@gm_action("noting an appearance")
def note_appearance(change: Change, npc_id: UUID) -> None:
    companion = access.companion(change.viewer, npc_id)
    change.refer_to(companion)
    _tell(change, "appeared", companion)


def _tell(change: Change, kind: str, companion: Companion, **data: str) -> None:
    change.tell(kind, Topic.COMPANIONS, Audience.GM, companion, secret=None, **data)
