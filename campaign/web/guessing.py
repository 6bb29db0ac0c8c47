"""Slows the guessing of passwords. django-axes does the counting, for each name and source."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network, ip_address
from secrets import randbits
from typing import Any, cast

from django.conf import settings
from django.contrib.auth import authenticate
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaign.models.searching import folded
from campaign.web.responses import fragment, htmx

type View = Callable[[HttpRequest], HttpResponse]
KNOWN_FOR = 400 * 24 * 60 * 60
# Reserved for traffic that is thrown away, so no caller ever has one of these addresses.
_DEVICES = IPv6Network("100::/64")


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return _digest((credentials or request.POST).get("username", ""))


def source(request: HttpRequest) -> str:
    """A browser that has signed in under this name is counted apart, so nobody else can lock it out."""
    name = name_tried(request, None)
    if request.path == reverse("login") and (
        device := request.get_signed_cookie(_cookie(name), None, salt=name)
    ):
        return str(_DEVICES[int(device)])
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        # A proxy can pass on anything.
        return str(_DEVICES[0])
    if isinstance(address, IPv6Address):
        # One household has a whole /64 to choose from.
        return str(address.ipv4_mapped or IPv6Network((address, 64), strict=False)[0])
    return str(address)


def counted(field: str) -> Callable[[View], View]:
    """For a form that asks a signed-in member for their password, so that it is no way round the wait."""

    def decorate(view: View) -> View:
        @wraps(view)
        def counting(request: HttpRequest) -> HttpResponse:
            if password := request.POST.get(field):
                authenticate(request, username=request.user.get_username(), password=password)
            return slowed(request) if getattr(request, "axes_locked_out", False) else view(request)

        return counting

    return decorate


def remember_device(request: HttpRequest, response: Any) -> HttpResponse:
    """For the answer to a form that may have signed someone in."""
    if request.method == "POST" and request.user.is_authenticated:
        _mark(response, _digest(request.user.get_username()))
    return cast(HttpResponse, response)


def _mark(response: HttpResponse, name: str) -> None:
    options: dict[str, Any] = {"httponly": True, "samesite": "Lax", "secure": settings.SESSION_COOKIE_SECURE}
    response.set_signed_cookie(
        _cookie(name), str(randbits(64)), salt=name, max_age=KNOWN_FOR, path=reverse("login"), **options
    )


def slowed(request: HttpRequest, *_: Any) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    if htmx(request):
        problems = [("", f"Too many wrong passwords. Wait {seconds // 60} minutes.")]
        response = fragment(request, None, "errors/problems.html", problems=problems, lacking=[], clash=None)
    else:
        response = fragment(request, None, "accounts/slowed.html", minutes=seconds // 60)
    response.status_code, response["Retry-After"] = 429, seconds
    return response


def _digest(name: str) -> str:
    # People type their password into the wrong box, so the name is not kept as typed.
    return sha256(folded(name.strip()[:150]).encode()).hexdigest()[:24]


def _cookie(name: str) -> str:
    return f"troth_device_{name[:8]}"
