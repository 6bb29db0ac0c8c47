from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse

from campaign import limits
from campaign.web.responses import fragment, htmx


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
    advice = "If you reach Troth by a name of your own, set TROTH_PUBLIC_URL to that address."
    return _error(request, 400, "Troth could not read that request", advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(request, 403, "That is not allowed", "Go back and try another way.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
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
    return _error(request, 500, "Something broke on the server", "Check the journal before you try again.")
