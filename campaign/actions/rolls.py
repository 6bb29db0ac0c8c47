"""The record of a roll, and the NPC's reply to it."""

from typing import Any

from campaign.journal import Change
from campaign.models import Audience, Line, PairRow, Relationship, Reply, Topic
from rules.checks import Roll
from rules.refusals import Refusal


def tell_roll(
    change: Change,
    kind: str,
    topic: Topic,
    pair: Relationship | PairRow,
    roll: Roll,
    secret: dict[str, Any],
    **data: Any,
) -> Line:
    challenge = roll.challenge
    public = {
        "die": roll.die.face,
        "typed": roll.die.typed,
        "instead_of": challenge.instead_of,
        "modifiers": [[modifier.label, modifier.amount] for modifier in challenge.modifiers],
        "total": roll.total,
        "passed": roll.passed,
    }
    rating = {"dc": challenge.dc, "margin": roll.margin, **secret}
    return change.tell(kind, topic, Audience.PC, pair, roll=public, secret={"rating": rating}, **data)


def require_gm_to_modify(change: Change) -> None:
    if not change.viewer.is_gm:
        raise Refusal("Only a GM adds a modifier.", rule="K5", field="modifier")


def add_reply(change: Change, line: Line, text: str) -> None:
    if text:
        change.add(Reply(line_id=line.id, text=text))
