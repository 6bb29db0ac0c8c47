"""The GM has the last word, and the journal says why."""

from typing import Any

from campaign.journal import Change
from campaign.models import PC, Audience, Relationship, Topic
from rules.refusals import Refusal


def tell(change: Change, kind: str, about: Relationship | PC, reason: str, **data: Any) -> None:
    if not reason.strip():
        raise Refusal("Give a reason for the journal.", field="reason")
    change.tell(kind, Topic.CORRECTIONS, Audience.PC, about, text=reason, **data)
