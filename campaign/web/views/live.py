from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from campaign import limits
from campaign.access import Viewer
from campaign.actions import live as marking
from campaign.queries import live as queries
from campaign.web import live
from campaign.web.forms.fields import Number
from campaign.web.forms.parsing import parse
from campaign.web.gates import for_members

SHOWN = {"shown": Number(0, limits.REVISIONS, blank=0)}


@for_members
@require_safe
def stream(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return live.opening(viewer)


@for_members
@require_safe
def pulse(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return JsonResponse({"waiting": queries.waiting(viewer, **parse(request, SHOWN))})


@for_members
@require_POST
def mark_read(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    marking.mark_read(viewer, **parse(request, SHOWN))
    return HttpResponse("Noted.", content_type="text/plain")
