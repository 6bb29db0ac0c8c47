"""Dates are only names for elapsed days, so editing the calendar never moves a deadline (T3)."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.refusals import Refusal

DAYS_IN_A_WEEK = 7
DAYS_IN_A_MONTH = 30
DAYS_IN_A_YEAR = 365


class Month(NamedTuple):
    name: str
    days: int


class Date(NamedTuple):
    year: int
    month: int
    day: int


MONTHS = (
    Month("Frost", 31),
    Month("Sleet", 28),
    Month("Thaw", 31),
    Month("Seed", 30),
    Month("Bloom", 31),
    Month("Sun", 30),
    Month("Hay", 31),
    Month("Harvest", 31),
    Month("Vine", 30),
    Month("Leaf", 31),
    Month("Mist", 30),
    Month("Snow", 31),
)
FIRST_DAY = Date(1, 1, 1)


@dataclass(frozen=True, slots=True)
class Calendar:
    """In a year that divides by `leap_every`, the leap month has one more day. 0 means never."""

    months: tuple[Month, ...] = MONTHS
    start: Date = FIRST_DAY
    leap_every: int = 0
    leap_month: int = 2

    def __post_init__(self) -> None:
        if not self.months or any(month.days < 1 for month in self.months):
            raise Refusal("A calendar needs a month, and each month a day.", rule="T3", field="months")
        if self.leap_every and not 1 <= self.leap_month <= len(self.months):
            raise Refusal(f"There are {len(self.months)} months.", rule="T3", field="leap_month")
        self._require(self.start)

    def date(self, elapsed: int) -> Date:
        days, common = self._ordinal(self.start) + elapsed, self._common_year
        # Each span of years begins with its leap year.
        span = self.leap_every or 1
        leap_days = 1 if self.leap_every else 0
        spans, into_span = divmod(days, span * common + leap_days)
        year = spans * span + max(into_span - leap_days, 0) // common
        day, month = days - self._days_before(year), 1
        while day >= (length := self._length(year, month)):
            day, month = day - length, month + 1
        return Date(year, month, day + 1)

    def elapsed(self, date: Date) -> int:
        self._require(date)
        return self._ordinal(date) - self._ordinal(self.start)

    def name(self, elapsed: int) -> str:
        year, month, day = self.date(elapsed)
        return f"{day} {self.months[month - 1].name}, {year if year > 99 else f'year {year}'}"

    def _require(self, date: Date) -> None:
        if not 1 <= date.month <= len(self.months):
            raise Refusal(f"There are {len(self.months)} months.", rule="T3", field="month")
        length = self._length(date.year, date.month)
        if not 1 <= date.day <= length:
            name = self.months[date.month - 1].name
            raise Refusal(f"{name} has {length} days in that year.", rule="T3", field="day")

    @property
    def _common_year(self) -> int:
        return sum(month.days for month in self.months)

    def _length(self, year: int, month: int) -> int:
        leap = bool(self.leap_every) and year % self.leap_every == 0 and month == self.leap_month
        return self.months[month - 1].days + leap

    def _days_before(self, year: int) -> int:
        return year * self._common_year + (-(-year // self.leap_every) if self.leap_every else 0)

    def _ordinal(self, date: Date) -> int:
        months = sum(self._length(date.year, month) for month in range(1, date.month))
        return self._days_before(date.year) + months + date.day - 1
