from collections.abc import Callable
from typing import Any

from campaign import limits
from campaign.actions import companions, honor_events, losses, rests, training
from campaign.journal import Basis, Change, gm_action, revise
from campaign.models import PC, Audience, Topic
from campaign.queries import calendar as queries
from rules.calendar import Calendar
from rules.refusals import Refusal

# Tasks, deadlines and checks have none: they appear in the inbox, and wait for the GM.
HANDLERS: dict[str, Callable[[Change, PC, Any], None]] = {
    "rest": rests.clear,
    "news": honor_events.arrive,
    "expiry": companions.expire,
    "return": losses.resummon,
    "vacancy": losses.end_wait,
    "lesson": training.finish,
}


@gm_action("moving the date")
def move_date(change: Change, *, from_day: int, to_day: int) -> None:
    """Whatever falls due is handled with the clock on its own day, so a jump equals its single days."""
    clock = change.campaign.days
    if clock.elapsed != from_day:
        raise Refusal("The date has already moved on.", rule="T1")
    require_later(from_day, to_day)
    change.tell(
        "date",
        Topic.CAMPAIGN,
        Audience.PARTY,
        date=change.campaign.calendar.name(to_day),
        days=to_day - from_day,
    )
    change.edit(clock)
    for due in queries.due(change.viewer, to_day):
        clock.elapsed = max(due.day, clock.elapsed)
        if handle := HANDLERS.get(due.kind):
            handle(change, due.pc, due.row)
    clock.elapsed = to_day


def require_later(today: int, day: int) -> None:
    if day <= today:
        raise Refusal("Choose a day after today. To go back, undo the move.", rule="T1", field="day")
    if day > limits.DAYS:
        raise Refusal(f"A campaign lasts at most {limits.DAYS:,} days.", field="day")


@gm_action("editing the calendar")
def set_calendar(change: Change, *, calendar: Calendar, basis: Basis | None = None) -> None:
    if len(calendar.months) > limits.MONTHS:
        raise Refusal(f"A calendar has at most {limits.MONTHS} months.")
    values = {
        "months": [list(month) for month in calendar.months],
        "start": list(calendar.start),
        "leap_every": calendar.leap_every,
        "leap_month": calendar.leap_month,
    }
    revise(change, change.campaign, values, basis)
    # Merged with someone else's edit, the parts must still make a calendar.
    change.campaign.calendar.date(0)
    change.tell("calendar", Topic.CAMPAIGN, Audience.PARTY)
