from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access
from campaign.access import Viewer
from campaign.actions import losses
from campaign.queries import leadership
from campaign.queries import losses as queries
from campaign.web.forms import losses as forms
from campaign.web.forms.followers import TICKED
from campaign.web.forms.parsing import act, parse
from campaign.web.gates import for_gm
from campaign.web.responses import done, fragment, page
from campaign.web.templating import url


@for_gm
def record(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    if request.method == "POST":
        entry = losses.record_loss(act(request, viewer), npc_id, loss=forms.loss(request))
        return done(request, entry, back=url("companion", viewer.campaign.id, npc_id))
    found = access.companion(viewer, npc_id)
    return page(
        request, viewer, "losses/record.html", companion=found, retinue=leadership.retinue(viewer, found.pc)
    )


@for_gm
def revive(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    if request.method == "POST" and "preview" not in request.POST:
        entry = losses.revive(act(request, viewer), npc_id, casting=forms.casting(request))
        return done(request, entry, back=url("companion", viewer.campaign.id, npc_id))
    found = access.companion(viewer, npc_id)
    if request.method == "POST":
        prospects = queries.prospects(found, **parse(request, forms.BODY))
        return fragment(
            request, viewer, "losses/spells.html", prospects=prospects, chosen=request.POST.get("spell")
        )
    retinue, prospects = leadership.retinue(viewer, found.pc), queries.prospects(found)
    return page(request, viewer, "losses/revive.html", companion=found, retinue=retinue, prospects=prospects)


@for_gm
@require_POST
def refuse(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    entry = losses.refuse_to_return(act(request, viewer), npc_id)
    return done(request, entry, to=url("companion", viewer.campaign.id, npc_id))


@for_gm
@require_POST
def bring_back(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    return done(request, losses.bring_back(act(request, viewer), npc_id))


@for_gm
@require_POST
def lose_followers(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    values, loss = parse(request, TICKED), forms.loss(request)
    return done(request, losses.lose_followers(act(request, viewer), pc_id, loss=loss, **values))
