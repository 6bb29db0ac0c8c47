from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import Viewer
from campaign.actions import sessions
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
    return page(request, viewer, "sessions/end.html", turnover=queries.turnover(viewer))


@for_gm
def start(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        entry = sessions.start_session(act(request, viewer), **parse(request, {"after": revision()}))
        return done(request, entry, back=url("table", viewer.campaign.id))
    return page(request, viewer, "sessions/start.html", turnover=queries.turnover(viewer))


@for_gm
@require_POST
def label(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    values = parse(request, {"label": Number(0, 99_999)})
    return done(request, sessions.label_session(act(request, viewer), basis=basis(request), **values))
