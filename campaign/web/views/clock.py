from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import Viewer
from campaign.actions import clock
from campaign.queries import clock as queries
from campaign.queries import inbox, sessions
from campaign.web.forms.fields import Number, Words, ids, revision
from campaign.web.forms.parsing import act, basis, parse
from campaign.web.gates import for_gm
from campaign.web.responses import done, page
from campaign.web.templating import url

ADVANCE = {"from_number": revision(), "name": Words(), "carry_for": ids()}
PRESENT = {"chapter": Number(1, 999), "position": Number(1, 99), "name": Words()}


@for_gm
def advance(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        entry = clock.advance_milestone(act(request, viewer), **parse(request, ADVANCE))
        return done(request, entry, back=url("table", viewer.campaign.id))
    return page(
        request,
        viewer,
        "clock/advance.html",
        following=viewer.clock.milestone.following(viewer.campaign.milestones_per_chapter),
        unused=queries.unused_tries(viewer, viewer.party) if viewer.campaign.uses_bonds else None,
        turnover=sessions.turnover(viewer) if viewer.campaign.milestone_is_session else None,
        waiting=inbox.count(viewer),
    )


@for_gm
@require_POST
def set_present(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return done(
        request, clock.set_milestone(act(request, viewer), basis=basis(request), **parse(request, PRESENT))
    )
