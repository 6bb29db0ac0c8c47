from django.http import HttpRequest

from campaign import limits
from campaign.web.forms.fields import Number, Several, Words
from campaign.web.forms.parsing import Invalid, parse
from rules.calendar import Calendar, Date, Month

FROM_DAY = {"from_day": Number(0, limits.DAYS)}

_DATE = {"year": Number(-99_999, 999_999), "month": Number(1, limits.MONTHS), "day": Number(1, 1_000)}
_STEP = {"by": Words(), **FROM_DAY}
_CALENDAR = {
    "month_name": Several(Words(40)),
    "month_days": Several(Number(1, 999, required=False)),
    "leap_every": Number(0, 9_999, blank=0),
    "leap_month": Number(1, limits.MONTHS, blank=1),
}


def destination(request: HttpRequest, calendar: Calendar) -> int:
    """The day to move to, given as a number of days or as a date."""
    step = parse(request, _STEP)
    if step["by"] == "date":
        return calendar.elapsed(Date(**parse(request, _DATE)))
    today: int = step["from_day"]
    days: int = parse(request, {"days": Number(1, limits.DAYS - today)})["days"]
    return today + days


def calendar(request: HttpRequest) -> Calendar:
    values, months = parse(request, _CALENDAR | _DATE), []
    for index, (name, days) in enumerate(zip(values["month_name"], values["month_days"], strict=False)):
        if bool(name) != bool(days):
            raise Invalid([(f"month_{'days' if name else 'name'}#{index}", "Give both a name and its days.")])
        if name:
            months.append(Month(name, days))
    start = Date(*(values[name] for name in _DATE))
    return Calendar(tuple(months), start, values["leap_every"], values["leap_month"])
