from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access
from campaign.access import Viewer
from campaign.actions import troubles
from campaign.models import Trouble
from campaign.queries import troubles as queries
from campaign.web.forms import play
from campaign.web.forms.fields import Tick
from campaign.web.forms.parsing import act, basis, parse
from campaign.web.gates import for_gm
from campaign.web.responses import done, page
from campaign.web.templating import url


@for_gm
@require_POST
def put_right(request: HttpRequest, viewer: Viewer, trouble_id: UUID) -> HttpResponse:
    return done(request, troubles.put_right(act(request, viewer), trouble_id, **parse(request, play.TEXT)))


@for_gm
def let_fall(request: HttpRequest, viewer: Viewer, trouble_id: UUID) -> HttpResponse:
    if request.method == "POST":
        entry = troubles.let_fall(
            act(request, viewer), trouble_id, seen=basis(request).seen, **parse(request, play.TEXT)
        )
        return done(request, entry, back=url("tasks", viewer.campaign.id))
    trouble, tie = access.about_contact(viewer, Trouble, trouble_id)
    fallout = queries.fallout(viewer, tie.contact, [trouble])
    return page(request, viewer, "troubles/fall.html", trouble=trouble, pair=tie.pair, fallout=fallout)


@for_gm
@require_POST
def win_back(request: HttpRequest, viewer: Viewer, trouble_id: UUID) -> HttpResponse:
    return done(
        request, troubles.win_back(act(request, viewer), trouble_id, **parse(request, {"known": Tick()}))
    )


@for_gm
@require_POST
def lift(request: HttpRequest, viewer: Viewer, trouble_id: UUID) -> HttpResponse:
    values = parse(request, {"future": Tick(), "dc": Tick()})
    return done(request, troubles.lift_penalty(act(request, viewer), trouble_id, **values))
