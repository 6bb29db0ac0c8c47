from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_POST
from django_htmx.http import retarget

from campaign.access import Viewer
from campaign.actions import tokens
from campaign.queries import tokens as queries
from campaign.web.forms.fields import Tick, Words
from campaign.web.forms.parsing import act, parse
from campaign.web.gates import for_members
from campaign.web.responses import done, fragment, htmx, page
from campaign.web.templating import absolute

NEW = {"name": Words(asking="Say what will use it."), "may_act": Tick()}


@for_members
def overview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    api = absolute(request, "/api/v1/")
    if request.method != "POST":
        return page(request, viewer, "tokens/tokens.html", tokens=queries.own(viewer), api=api)
    values = parse(request, NEW)
    secret = tokens.make_token(act(request, viewer), name=values["name"], read_only=not values["may_act"])
    # In the dialog, where a live update cannot wipe it before it is copied.
    layout = "layouts/dialog.html" if htmx(request) else "layouts/campaign.html"
    response = fragment(
        request, viewer, "tokens/made.html", layout=layout, just_done=None, secret=secret, api=api
    )
    add_never_cache_headers(response)
    return retarget(response, "#dialog")


@for_members
@require_POST
def revoke(request: HttpRequest, viewer: Viewer, token_id: UUID) -> HttpResponse:
    tokens.revoke_token(act(request, viewer), token_id)
    return done(request, "That token no longer works.")
