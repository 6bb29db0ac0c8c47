from typing import Any, cast
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import resolve

from campaign import access
from campaign.access import Viewer
from campaign.web.gates import for_gm
from campaign.web.responses import page, refused
from campaign.web.templating import url
from rules.refusals import Refusal


@for_gm
def view_as(request: HttpRequest, viewer: Viewer, pc_id: UUID, rest: str) -> HttpResponse:
    """Any of the campaign's pages, from the view that serves it, with this PC's player as the viewer."""
    stand_in = access.as_player_of(viewer, pc_id)
    if request.method != "GET":
        why = Refusal("This is a look at what the player sees, and nothing can be changed from it.")
        return refused(request, why, status=405)
    cast(Any, request).stand_in = stand_in
    try:
        return _served(request, str(url("table", viewer.campaign.id)) + rest)
    except Http404:
        response = page(request, stand_in, "errors/unseen.html")
        response.status_code = 404
        return response


def _served(request: HttpRequest, path: str) -> HttpResponse:
    match = request.resolver_match = resolve(path)
    if match.url_name in ("view_as", "stream") or cast(Any, match.func).audience != "members":
        raise Http404
    response: HttpResponse = match.func(request, **match.kwargs)
    return response
