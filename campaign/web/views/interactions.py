from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access
from campaign.access import Viewer
from campaign.actions import interactions
from campaign.queries import contacts
from campaign.web.forms import interactions as forms
from campaign.web.forms import play
from campaign.web.forms.parsing import act, numbers, parse
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, page
from campaign.web.templating import url


@for_members
def log(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    if request.method == "POST":
        values = parse(request, forms.INTERACTION)
        entry = interactions.log_interaction(
            act(request, viewer), pc_id, npc_id, numbers=numbers(request), **values
        )
        return done(request, entry, back=url("pc_contacts", viewer.campaign.id, pc_id))
    tie = access.tie(viewer, pc_id, npc_id)
    return page(
        request, viewer, "interactions/log.html", pc=tie.pair.pc, standing=contacts.standing(viewer, tie)
    )


@for_gm
@require_POST
def count(request: HttpRequest, viewer: Viewer, interaction_id: UUID) -> HttpResponse:
    values = parse(request, forms.COUNT)
    return done(request, interactions.count_interaction(act(request, viewer), interaction_id, **values))


@for_members
@require_POST
def drop(request: HttpRequest, viewer: Viewer, interaction_id: UUID) -> HttpResponse:
    return done(
        request,
        interactions.drop_interaction(act(request, viewer), interaction_id, **parse(request, play.NOTE)),
    )


@for_members
@require_POST
def raise_trust(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    values = parse(request, play.DIE | play.SITUATION)
    return done(
        request,
        interactions.raise_trust(act(request, viewer), pc_id, npc_id, numbers=numbers(request), **values),
    )
