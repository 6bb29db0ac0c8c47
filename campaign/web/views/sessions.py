from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import Viewer
from campaign.actions import sessions
from campaign.queries import plot_hooks
from campaign.queries import sessions as queries
from campaign.web.forms.fields import Number, revision
from campaign.web.forms.parsing import act, basis, parse
from campaign.web.gates import for_gm
from campaign.web.responses import done, page
from campaign.web.templating import url


@for_gm
def end(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        entry = sessions.end_session(act(request, viewer), **parse(request, {"number": revision()}))
        return done(request, entry, back=url("table", viewer.campaign.id))
    return _ask(request, viewer, "sessions/end.html")


@for_gm
def start(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        entry = sessions.start_session(act(request, viewer), **parse(request, {"after": revision()}))
        return done(request, entry, back=url("table", viewer.campaign.id))
    return _ask(request, viewer, "sessions/start.html")


@for_gm
@require_POST
def label(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    values = parse(request, {"label": Number(0, 99_999)})
    return done(request, sessions.label_session(act(request, viewer), basis=basis(request), **values))


def _ask(request: HttpRequest, viewer: Viewer, template: str) -> HttpResponse:
    forgotten = plot_hooks.forgotten(viewer, ahead=1)
    return page(request, viewer, template, turnover=queries.turnover(viewer), forgotten=forgotten)
