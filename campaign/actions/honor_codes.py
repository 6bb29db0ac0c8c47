from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID, uuid4

from campaign import limits
from campaign.journal import Basis, Change, gm_action, revise
from campaign.models import Audience, HonorCode, Topic
from campaign.models.searching import folded
from campaign.queries.honor_codes import Codes
from rules.honor_codes import GENERAL, Code, Event
from rules.refusals import Refusal


@gm_action("starting a code")
def start_code(change: Change, *, name: str, copy_of: str = "") -> None:
    codes = Codes.of(change.viewer)
    if len(codes.by_key) >= limits.CODES:
        raise Refusal(f"A campaign holds at most {limits.CODES} codes.", field="name")
    _require_free(codes, name)
    row = change.add(HonorCode(key=_new_id(), name=name))
    if copy_of:
        original = _chosen(codes, copy_of, "copy_of")
        # The general events apply under every code, so a copy of one replaces it rather than stacking.
        copies = (event._replace(id="", family=event.counts_as) for event in original.events)
        row.tenets, row.events = original.tenets, _stored(copies)
    change.tell("code_written", Topic.HONOR, Audience.GM, name=name, key=row.key)


@gm_action("writing a code")
def write_code(
    change: Change, key: str, *, name: str, tenets: str, events: Sequence[Event], basis: Basis | None = None
) -> None:
    """An event with no id is new. One that is there already keeps what the form does not show."""
    codes = Codes.of(change.viewer)
    if len(events) > limits.EVENTS:
        raise Refusal(f"A code holds at most {limits.EVENTS} events.")
    code = codes.get(key)
    _require_free(codes, name, key)
    before = {event.id: event for event in code.events}
    events = [
        event._replace(family=old.family) if (old := before.pop(event.id, None)) else event._replace(id="")
        for event in events
    ]
    if (name, tenets, tuple(events)) != (code.name, code.tenets, code.events):
        row = _row(change, codes, code)
        revise(change, row, {"name": name, "tenets": tenets, "events": _stored(events)}, basis)
        change.tell("code_written", Topic.HONOR, Audience.GM, name=name, key=key)


def to_follow(change: Change, codes: Codes, key: str) -> UUID | None:
    return None if key == GENERAL else _row(change, codes, _chosen(codes, key, "code")).id


def _require_free(codes: Codes, name: str, own_key: str = "") -> None:
    if any(folded(code.name) == folded(name) for code in codes.by_key.values() if code.key != own_key):
        raise Refusal("Another code has that name.", field="name")


def _chosen(codes: Codes, key: str, field: str) -> Code:
    if key not in codes.by_key:
        raise Refusal("There is no such code.", rule="H4", field=field)
    return codes.by_key[key]


def _row(change: Change, codes: Codes, code: Code) -> HonorCode:
    row = next((row for row in codes.rows.values() if row.key == code.key), None)
    if row is None:
        row = change.add(
            HonorCode(key=code.key, name=code.name, tenets=code.tenets, events=_stored(code.events))
        )
        codes.rows[row.id] = row
    return row


def _stored(events: Iterable[Event]) -> list[dict[str, Any]]:
    return [event._replace(id=event.id or _new_id())._asdict() for event in events]


def _new_id() -> str:
    return uuid4().hex[:12]
