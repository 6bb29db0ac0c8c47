"""The three ways that a view ends: a page, an action that is done, or one that is refused."""

from copy import copy
from typing import Any, cast
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.template.loader import render_to_string
from django.urls import resolve
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect, reselect, retarget, trigger_client_event
from django_htmx.middleware import HtmxDetails

from campaign.access import Viewer
from campaign.journal import Clash
from campaign.models import Entry
from campaign.queries import journal, live
from campaign.web.forms.parsing import Invalid
from campaign.web.frame import Frame
from rules.refusals import MissingNumbers, Refusal
from rules.skills import Check, CheckKind

TOAST_LINES = 6
# htmx names a target by its tag and id.
DIALOG = "dialog#dialog"
NEVER_SHOWN = ("csrfmiddlewaretoken", "key", "password", "old_password", "new_password1", "new_password2")


def htmx(request: HttpRequest) -> HtmxDetails:
    return HtmxDetails(request)


def fragment(request: HttpRequest, viewer: Viewer | None, template: str, **context: Any) -> HttpResponse:
    return HttpResponse(
        render_to_string(template, {"ui": Frame(request, viewer), "viewer": viewer, **context})
    )


def page(request: HttpRequest, viewer: Viewer | None, template: str, **context: Any) -> HttpResponse:
    """A whole page, with a toast for what the user has just done."""
    notices, revision = [], None
    for message in messages.get_messages(request):
        if message.extra_tags == "revision":
            revision = int(message.message)
        else:
            notices.append(message.message)
    told = journal.read(viewer, revision=revision, size=TOAST_LINES) if viewer and revision else None
    layout = "layouts/dialog.html" if htmx(request).target == DIALOG else "layouts/campaign.html"
    missed = _missed(request, viewer) if viewer else None
    context |= {"layout": layout, "notices": notices, "just_done": told, "missed": missed}
    return fragment(request, viewer, template, **context)


def _missed(request: HttpRequest, viewer: Viewer) -> journal.Chronicle | None:
    if htmx(request):
        return live.missed(viewer, arriving=True) if "Troth-Returning" in request.headers else None
    return live.missed(viewer, arriving=str(viewer.campaign.id) not in request.headers.get("Referer", ""))


def done(request: HttpRequest, result: Entry | str | None, *, to: str = "", back: str = "") -> HttpResponse:
    """Go `to` another page, or else redraw the one that the user is on. `back` leaves a form's own page."""
    if isinstance(result, Entry):
        messages.success(request, str(result.revision), extra_tags="revision")
    elif result != "":
        messages.success(request, result or "Nothing changed.")
    current = htmx(request).current_url or request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(
        current, {request.get_host(), urlsplit(settings.PUBLIC_URL).netloc}
    ):
        current = back or "/"
    if back and urlsplit(current).path == request.path:
        to = back
    if not htmx(request):
        return HttpResponseRedirect(to or current)
    return go(request, to) if to else _redrawn(request, current)


def then_open(response: HttpResponse, address: str) -> HttpResponse:
    """Follow an action with the dialog for its next step."""
    return trigger_client_event(response, "open-dialog", {"address": str(address)})


def go(request: HttpRequest, to: str) -> HttpResponse:
    return HttpResponseClientRedirect(to) if htmx(request) else HttpResponseRedirect(to)


def _redrawn(request: HttpRequest, address: str) -> HttpResponse:
    """The current page in the action's own response, which saves the browser a round trip."""
    parts, again = urlsplit(address), cast(Any, copy(request))
    again.method, again.path, again.path_info, again.GET = (
        "GET",
        parts.path,
        parts.path,
        QueryDict(parts.query),
    )
    try:
        again.resolver_match = match = resolve(parts.path)
        response: HttpResponse = match.func(again, **match.kwargs)
    except Http404:
        # The action took away the page that it was on, as undoing an NPC's creation does.
        return go(request, "/".join(request.path.split("/")[:3]) + "/")
    if response.status_code != 200:
        return go(request, address)
    response["HX-Reswap"] = "morph"
    return reselect(retarget(response, "#page"), "#page")


def refused(request: HttpRequest, problem: Invalid | Refusal, status: int = 422) -> HttpResponse:
    """What is wrong, by field. The script puts each message beside its field and leaves the form alone."""
    context = {
        "problems": problem.problems if isinstance(problem, Invalid) else [(problem.field, problem.message)],
        "lacking": [Check.custom(name, CheckKind.OTHER) for name in problem.names]
        if isinstance(problem, MissingNumbers)
        else [],
        "clash": problem if isinstance(problem, Clash) else None,
    }
    if htmx(request):
        response = fragment(request, None, "errors/problems.html", **context)
    else:
        typed = request.POST.items() if status == 422 else ()
        kept = [text for name, text in typed if name not in NEVER_SHOWN and len(text) > 40]
        response = fragment(request, None, "errors/refused.html", kept=kept, **context)
    response.status_code = status
    return response
