"""Every view says who may call it. One that does not is refused by the middleware."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django_htmx.http import HttpResponseClientRefresh

from campaign import access
from campaign.access import Viewer
from campaign.moment import one_moment
from campaign.web import responses
from campaign.web.forms.parsing import Invalid, user_of
from rules.refusals import Refusal

type View = Callable[..., HttpResponse]


def for_anyone(view: View) -> View:
    @wraps(view)
    def gated(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            response = view(request, **kwargs)
        except access.NotFound:
            raise Http404 from None
        except (Invalid, Refusal) as problem:
            response = responses.refused(request, problem)
        if "Cache-Control" not in response:
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return _declared(gated, "anyone")


def for_accounts(view: View) -> View:
    @wraps(view)
    def gated(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated:
            return view(request, **kwargs)
        if not responses.htmx(request):
            return redirect_to_login(request.get_full_path())
        if request.method == "POST":
            raise Refusal("You have been signed out. Sign in from another tab, then try again.")
        return HttpResponseClientRefresh()

    return _declared(for_anyone(gated), "accounts")


def for_members(view: View) -> View:
    @wraps(view)
    def gated(request: HttpRequest, campaign_id: UUID, **kwargs: Any) -> HttpResponse:
        with nullcontext() if request.method == "POST" else one_moment():
            viewer = getattr(request, "stand_in", None) or Viewer.of(user_of(request).id, campaign_id)
            return view(request, viewer, **kwargs)

    return _declared(for_accounts(gated), "members")


def for_gm(view: View) -> View:
    @wraps(view)
    def gated(request: HttpRequest, viewer: Viewer, **kwargs: Any) -> HttpResponse:
        access.require_gm(viewer)
        return view(request, viewer, **kwargs)

    return _declared(for_members(gated), "gm")


def _declared(view: View, audience: str) -> View:
    view.__dict__["audience"] = audience
    return view
