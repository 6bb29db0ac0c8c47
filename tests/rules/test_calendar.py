import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.calendar import Calendar, Date, Month
from rules.refusals import Refusal

LEAPING = Calendar(start=Date(2000, 1, 1), leap_every=4)
DAYS = st.integers(0, 1_000_000)


@st.composite
def calendars(draw):
    lengths = draw(st.lists(st.integers(1, 40), min_size=1, max_size=14))
    month = draw(st.integers(1, len(lengths)))
    start = Date(draw(st.integers(-5_000, 5_000)), month, draw(st.integers(1, lengths[month - 1])))
    months = tuple(Month(f"Moon {n}", days) for n, days in enumerate(lengths))
    return Calendar(months, start, draw(st.integers(0, 9)), draw(st.integers(1, len(lengths))))


@given(calendars(), DAYS)
def test_every_day_has_one_date_and_they_come_in_order(calendar, day):
    assert calendar.date(0) == calendar.start
    assert calendar.elapsed(calendar.date(day)) == day
    assert calendar.date(day) < calendar.date(day + 1)


@given(calendars(), st.integers(-5_000, 5_000))
def test_a_year_is_a_day_longer_exactly_when_it_divides_by_the_leap_rule(calendar, year):
    length = calendar.elapsed(Date(year + 1, 1, 1)) - calendar.elapsed(Date(year, 1, 1))
    leap = calendar.leap_every > 0 and year % calendar.leap_every == 0
    assert length == sum(month.days for month in calendar.months) + leap


@given(st.integers(0, 36_000))
def test_leaping_every_fourth_year_matches_our_own_century(day):
    real = datetime.date(2000, 1, 1) + datetime.timedelta(day)
    assert LEAPING.date(day) == (real.year, real.month, real.day)


def test_the_default_year_has_365_days_and_never_leaps():
    names = [Calendar().name(day) for day in (0, 31, 364, 365 * 3 + 59)]
    assert names == ["1 Frost, year 1", "1 Sleet, year 1", "31 Snow, year 1", "1 Thaw, year 4"]
    assert LEAPING.name(59) == "29 Sleet, 2000"


def test_years_before_the_reckoning_leap_too_and_run_through_year_0():
    calendar = Calendar(start=Date(-4, 2, 28), leap_every=4)
    assert [calendar.date(day) for day in (1, 366, 1_462)] == [(-4, 2, 29), (-3, 2, 28), (0, 2, 29)]


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"months": ()}, "months"),
        ({"months": (Month("Void", 0),)}, "months"),
        ({"leap_every": 4, "leap_month": 13}, "leap_month"),
        ({"start": Date(1, 13, 1)}, "month"),
        ({"start": Date(1, 1, 0)}, "day"),
        ({"start": Date(2001, 2, 29), "leap_every": 4}, "day"),
    ],
)
def test_a_calendar_that_cannot_be_is_refused(values, field):
    with pytest.raises(Refusal) as caught:
        Calendar(**values)
    assert caught.value.field == field
