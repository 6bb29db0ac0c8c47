from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access
from campaign.access import Viewer
from campaign.actions import advancement
from campaign.queries import companions
from campaign.web.forms import advancement as forms
from campaign.web.forms import play
from campaign.web.forms.parsing import act, parse
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, page
from campaign.web.templating import url


@for_members
def advance(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    if request.method == "POST":
        entry = advancement.advance(
            act(request, viewer), npc_id, step=forms.step(request), **parse(request, play.TEXT)
        )
        return done(request, entry, back=url("companion", viewer.campaign.id, npc_id))
    found = access.own_companion(viewer, npc_id)
    return page(
        request,
        viewer,
        "advancement/advance.html",
        companion=found,
        affairs=companions.affairs(viewer, found),
    )


@for_members
@require_POST
def put_off(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    return done(request, advancement.put_off(act(request, viewer), npc_id))


@for_gm
@require_POST
def approve(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    return done(
        request, advancement.approve_proposal(act(request, viewer), npc_id, **parse(request, play.VERSION))
    )


@for_members
@require_POST
def drop(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    values = parse(request, play.VERSION | play.NOTE)
    return done(request, advancement.drop_proposal(act(request, viewer), npc_id, **values))
