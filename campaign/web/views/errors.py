import sys

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse

from campaign import limits
from campaign.web.responses import fragment, htmx

SET_THE_ADDRESS = "If you reach Troth by a name of your own, set TROTH_PUBLIC_URL to that address."


def _error(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    if htmx(request):
        problems = [("", f"{title}. {advice}")]
        response = fragment(request, None, "errors/problems.html", problems=problems, lacking=[], clash=None)
    else:
        response = fragment(request, None, "errors/error.html", title=title, advice=advice)
    response.status_code = status
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return _error(
            request, 400, "That is too long", f"The limit is {limits.FORM_BYTES // 10**6} MB of text."
        )
    if isinstance(exception, TooManyFieldsSent):
        advice = f"A form sends at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} values."
        return _error(request, 400, "That is too much at once", advice)
    return _error(request, 400, "Troth could not read that request", SET_THE_ADDRESS)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(request, 403, "That is not allowed", "Go back and try another way.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith("Origin"):
        advice = f"Open it at {settings.PUBLIC_URL}." if settings.PUBLIC_URL else SET_THE_ADDRESS
        return _error(request, 403, "That did not come from Troth’s own address", advice)
    return _error(
        request, 403, "This page is out of date", "Copy anything you typed, reload it and try again."
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(
        request,
        404,
        "Nothing is here",
        "It may have been withdrawn or removed, or it may not be yours to see.",
    )


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError):
        advice = "It may be restarting, or its disk may be full. Try again soon: nothing is ever done twice."
        return _error(request, 503, "Troth cannot use its database just now", advice)
    return _error(request, 500, "Something broke on the server", "Check the journal before you try again.")
