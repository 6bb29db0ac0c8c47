from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access
from campaign.access import Viewer
from campaign.actions import fates
from campaign.queries import companions
from campaign.queries import fates as queries
from campaign.web.forms import characters
from campaign.web.forms.fields import Tick
from campaign.web.forms.parsing import act, parse
from campaign.web.gates import for_gm
from campaign.web.responses import done, page


@for_gm
def fate(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    if request.method == "POST":
        return done(
            request, fates.set_fate(act(request, viewer), character_id, **parse(request, characters.FATE))
        )
    character = access.character(viewer, character_id)
    ends, role = queries.loose_ends(viewer, character), companions.role_of(viewer, character_id)
    return page(request, viewer, "fates/fate.html", character=character, role=role, ends=ends)


@for_gm
@require_POST
def archive(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    return done(
        request,
        fates.set_archived(act(request, viewer), character_id, **parse(request, {"archived": Tick()})),
    )


@for_gm
@require_POST
def withdraw_requests(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    return done(request, fates.withdraw_requests_of(act(request, viewer), character_id))
