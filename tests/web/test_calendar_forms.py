"""What a GM types to move the date or to write the calendar."""

import pytest

from tests.web.pages import everything, form_values, problems

PAST = "Choose a day after today. To go back, undo the move."
CALENDAR = {
    "month_name": ["Wet", "Dry"],
    "month_days": ["90", "60"],
    "year": "4712",
    "month": "2",
    "day": "3",
}


def on(year, month, day):
    return {"by": "date", "year": year, "month": month, "day": day}


@pytest.mark.parametrize("preview", [{}, {"preview": ""}], ids=["sent", "previewed"])
@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        (on(1, 2, 29), {"day": "Sleet has 28 days in that year."}),
        (on(1, 13, 1), {"month": "There are 12 months."}),
        (on(1, 1, 11), {"day": PAST}),
        (on(1, 1, 10), {"day": PAST}),
        (on(-5, 6, 1), {"day": PAST}),
        (on(9_000, 1, 1), {"day": "A campaign lasts at most 1,000,000 days."}),
        (on("soon", 1, 1), {"year": "Enter a whole number from −99,999 to 999,999."}),
        ({"by": "days", "days": "0"}, {"days": "Enter a whole number from 1 to 999,990."}),
        ({"by": "days", "days": "-3"}, {"days": "Enter a whole number from 1 to 999,990."}),
        ({"by": "days", "days": "1,000,000"}, {"days": "Enter a whole number from 1 to 999,990."}),
    ],
)
def test_a_date_that_is_past_or_not_in_the_calendar_is_refused_beside_its_field(
    cast, typed, problem, preview
):
    assert cast.gm.post("move_date", from_day=0, days=10).status_code == 200
    before = everything()
    assert problems(cast.gm.post("move_date", from_day=10, **typed, **preview)) == problem
    assert everything() == before


@pytest.mark.parametrize("by", ["days", "date"])
def test_the_untouched_date_form_moves_on_to_tomorrow(cast, by):
    cast.gm.post("move_date", **form_values(cast.gm.get("move_date"), "move-date") | {"by": by})
    assert cast.gm.look().campaign.days.elapsed == 1


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"month_days": ["90", ""]}, {"month_days#1": "Give both a name and its days."}),
        ({"month_name": ["", "Dry"]}, {"month_name#0": "Give both a name and its days."}),
        ({"month_days": ["90", "0"]}, {"month_days#1": "Enter a whole number from 1 to 999."}),
        ({"month_name": [], "month_days": []}, {"months": "A calendar needs a month, and each month a day."}),
        ({"day": "61"}, {"day": "Dry has 60 days in that year."}),
        ({"month": "3"}, {"month": "There are 2 months."}),
        ({"leap_every": "4", "leap_month": "3"}, {"leap_month": "There are 2 months."}),
    ],
)
def test_a_calendar_that_does_not_add_up_is_refused_beside_its_field(cast, typed, problem):
    before = everything()
    assert problems(cast.gm.post("calendar", **CALENDAR | typed)) == problem
    assert everything() == before


@pytest.mark.parametrize(
    "edit", [None, {}, {"leap_every": "8", "leap_month": "2", "year": "−40"}, {"year": "0"}]
)
def test_the_calendar_is_saved_untouched_as_nothing_changed(cast, edit):
    if edit is not None:
        assert cast.gm.post("calendar", **CALENDAR | edit).status_code == 200
    untouched, before = form_values(cast.gm.get("calendar"), "calendar"), everything()
    assert "Nothing changed." in cast.gm.post("calendar", **untouched).text
    assert everything() == before
