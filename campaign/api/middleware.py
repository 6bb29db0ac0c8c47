from collections.abc import Callable
from typing import Any, cast

from django.http import HttpRequest, HttpResponse

from campaign.api import errors


class ApiMiddleware:
    """Gives the API routes of its own, so that a server that is never asked for them never builds them."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith("/api/"):
            return self.get_response(request)
        cast(Any, request).urlconf = "campaign.api.urls"
        response = self.get_response(request)
        if response.status_code >= 400 and response["Content-Type"] != "application/json":
            # What Django or another middleware refuses must have the one shape too.
            kept = {"Allow": response["Allow"]} if "Allow" in response else {}
            response = errors.answer(response.status_code, headers=kept)
        response["Cache-Control"] = "no-store"
        return response
