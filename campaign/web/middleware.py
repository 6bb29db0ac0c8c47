from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from campaign import limits
from campaign.web import responses
from rules.refusals import Refusal

Handler = Callable[[HttpRequest], HttpResponse]


class SizeLimitMiddleware:
    """Refuses a body by its declared length, before any of it is read."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if "HTTP_TRANSFER_ENCODING" in request.META:
            # The WSGI adapter would drop the body, and the form would look empty.
            return HttpResponse("Send a Content-Length.", status=411, content_type="text/plain")
        upload = request.content_type == "multipart/form-data"
        most = limits.UPLOAD_BYTES if upload else limits.FORM_BYTES
        if int(request.META.get("CONTENT_LENGTH") or 0) > most:
            too_much = Refusal(
                f"That is over the limit of {most // 10**6} MB.", field="portrait" if upload else ""
            )
            return responses.refused(request, too_much, status=413)
        return self.get_response(request)


class ClosedByDefaultMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Handler, *_: Any) -> None:
        if not hasattr(view, "audience"):
            raise PermissionDenied
