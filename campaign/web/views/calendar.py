from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.access import Viewer
from campaign.actions import calendar
from campaign.queries import absences
from campaign.queries import calendar as queries
from campaign.web.forms import calendar as forms
from campaign.web.forms.fields import Number
from campaign.web.forms.parsing import act, basis, parse
from campaign.web.gates import for_gm
from campaign.web.responses import done, fragment, page
from campaign.web.templating import url

AHEAD = {"days": Number(1, 9_999, blank=1)}


@for_gm
def move(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    today = viewer.campaign.days.elapsed
    if request.method != "POST":
        day = today + parse(request, AHEAD)["days"]
        return page(request, viewer, "calendar/move.html", **_ahead(viewer, day))
    day = forms.destination(request, viewer.campaign.calendar)
    if "preview" in request.POST:
        calendar.require_later(today, day)
        return fragment(request, viewer, "calendar/due.html", **_ahead(viewer, day))
    entry = calendar.move_date(act(request, viewer), to_day=day, **parse(request, forms.FROM_DAY))
    return done(request, entry, back=url("table", viewer.campaign.id))


@for_gm
def edit(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        edited = forms.calendar(request)
        return done(
            request, calendar.set_calendar(act(request, viewer), calendar=edited, basis=basis(request))
        )
    return page(request, viewer, "calendar/edit.html", calendar=viewer.campaign.calendar)


def _ahead(viewer: Viewer, day: int) -> dict[str, Any]:
    today, due = viewer.campaign.days.elapsed, queries.foreseen(viewer, day)
    return {"today": today, "day": day, "due": due, "absent": sum(absences.whose(viewer, day).values())}
