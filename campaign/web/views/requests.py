from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access
from campaign.access import Viewer
from campaign.actions import requests
from campaign.models import RequestKind
from campaign.queries import pcs
from campaign.web.forms import play
from campaign.web.forms.fields import Prose, one_of
from campaign.web.forms.parsing import act, numbers, parse
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, page
from campaign.web.templating import url

ANOTHER_TRY = {
    "kind": one_of((RequestKind.GIFT, RequestKind.RANK_UP), coerce=RequestKind),
    **play.REASON,
}


@for_members
def edit(request: HttpRequest, viewer: Viewer, request_id: UUID) -> HttpResponse:
    asked, pair = access.request(viewer, request_id)
    if request.method != "POST":
        return page(
            request, viewer, "requests/edit.html", asked=asked, pair=pair, skills=pcs.skill_choices(pair.pc)
        )
    if asked.kind == RequestKind.GIFT:
        values = play.with_check(parse(request, play.GIFT | play.VERSION))
    else:
        values = parse(
            request, {**(play.DEED if asked.kind == RequestKind.DEED else play.TEXT), **play.VERSION}
        )
    entry = requests.edit_request(act(request, viewer), request_id, numbers=numbers(request), **values)
    return done(request, entry, back=url("pc", viewer.campaign.id, pair.pc_id))


@for_members
@require_POST
def withdraw(request: HttpRequest, viewer: Viewer, request_id: UUID) -> HttpResponse:
    return done(
        request, requests.withdraw_request(act(request, viewer), request_id, **parse(request, play.VERSION))
    )


@for_gm
@require_POST
def send_back(request: HttpRequest, viewer: Viewer, request_id: UUID) -> HttpResponse:
    values = parse(request, {"note": Prose(asking="Tell the player what to change."), **play.VERSION})
    return done(request, requests.send_back(act(request, viewer), request_id, **values))


@for_gm
@require_POST
def grant_try(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    return done(
        request, requests.grant_try(act(request, viewer), pc_id, npc_id, **parse(request, ANOTHER_TRY))
    )
