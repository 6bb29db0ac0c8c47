"""Codes, their events, and what one deed is worth to one character (H4–H6)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules import printed
from rules.calendar import DAYS_IN_A_MONTH
from rules.refusals import Refusal

GENERAL = "general"
DELAY_DIE = 6


class OncePer(StrEnum):
    MONTH = "month"
    CITY = "city"
    NPC = "npc"


class Event(NamedTuple):
    id: str
    label: str
    points: int
    party: bool = False
    once_per: str = ""
    per_gp: int = 0
    # It counts although nobody saw it.
    secret: bool = False
    # Events of one family share their limit, and a code's own replaces the general one.
    family: str = ""
    condition: str = ""

    @property
    def counts_as(self) -> str:
        return self.family or self.id


@dataclass(frozen=True, slots=True)
class Code:
    key: str
    name: str
    tenets: str
    events: tuple[Event, ...]


def _read_codes() -> dict[str, Code]:
    codes = printed.document("honor_codes")
    events: dict[str, list[Event]] = {key: [] for key in codes}
    for row in printed.rows("honor_events"):
        events[row["code"]].append(
            Event(
                row["id"],
                row["label"],
                int(row["points"]),
                row["party"] == "1",
                row["once_per"],
                int(row["per_gp"]),
                row["secret"] == "1",
                row["family"],
                row["condition"],
            )
        )
    return {
        key: Code(key, code["name"], code["tenets"].strip(), tuple(events[key]))
        for key, code in codes.items()
    }


PRINTED = _read_codes()


def in_force(code: Code, general: Code) -> dict[str, Event]:
    """The event that a follower of this code is judged by, under each id that can be chosen for them."""
    own = {event.id: event for event in code.events}
    replacing = {event.family: event for event in code.events}
    return own | {event.id: replacing.get(event.id, event) for event in general.events}


def with_namesakes(events: Mapping[str, Event], chosen: Iterable[Event]) -> dict[str, Event]:
    """Several codes list the same deed, and choosing it in one of them counts under each."""
    by_label = {event.label.casefold(): event for event in events.values()}
    return {e.id: by_label[label] for e in chosen if (label := e.label.casefold()) in by_label} | dict(events)


@dataclass(frozen=True, slots=True)
class Reason:
    """An event as the GM chose it. `points` overrules its amount, and `subject` is its city or NPC."""

    event: str
    points: int | None = None
    gp: int | None = None
    subject: str = ""


class Earlier(NamedTuple):
    event: str
    family: str
    subject: str
    day: int
    points: int


class Award(NamedTuple):
    """With `why_not`, nothing is awarded. `again_on` is the day when a monthly limit lifts."""

    event: Event
    points: int
    subject: str = ""
    why_not: str = ""
    again_on: int | None = None


def awards(
    events: Mapping[str, Event], reasons: Iterable[Reason], earlier: Sequence[Earlier], today: int
) -> list[Award]:
    """What each reason in a character's code comes to. Reasons stack, but no event counts twice."""
    found, earlier = dict[str, Award](), list(earlier)
    for reason in reasons:
        if (event := events.get(reason.event)) and event.id not in found:
            found[event.id] = award = _award(event, reason, earlier, today)
            if not award.why_not:
                earlier.append(Earlier(event.id, event.counts_as, award.subject, today, award.points))
    return list(found.values())


def _award(event: Event, reason: Reason, earlier: Sequence[Earlier], today: int) -> Award:
    points = _worth(event, reason)
    kin = [each for each in earlier if each.family == event.counts_as]
    if event.once_per == OncePer.MONTH:
        again_on = max((each.day + DAYS_IN_A_MONTH for each in kin), default=today)
        if again_on > today:
            return Award(event, 0, why_not="counts once a month", again_on=again_on)
    elif event.once_per:
        what = "city" if event.once_per == OncePer.CITY else "NPC"
        if not reason.subject:
            raise Refusal(f"Say which {what}.", rule="H4", field=f"subject:{reason.event}")
        there = [each for each in kin if each.subject == reason.subject]
        taken = sum(each.points for each in there)
        if there and (taken >= points or any(each.event == event.id for each in there)):
            return Award(event, 0, why_not=f"counts once for each {what}")
        return Award(event, points - (taken if reason.points is None else 0), reason.subject)
    if event.per_gp and not points and reason.points is None:
        return Award(event, 0, why_not=f"needs at least {event.per_gp:,} gp")
    return Award(event, points)


def _worth(event: Event, reason: Reason) -> int:
    if reason.points is not None:
        return reason.points
    if not event.per_gp:
        return event.points
    if reason.gp is None:
        raise Refusal("Give its value in gp, or the points.", rule="H4", field=f"gp:{reason.event}")
    return event.points * (reason.gp // event.per_gp)
