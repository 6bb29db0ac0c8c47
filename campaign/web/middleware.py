import secrets
from collections.abc import Callable
from gzip import GzipFile
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

from campaign import limits
from campaign.web import responses
from rules.refusals import Refusal

type Handler = Callable[[HttpRequest], HttpResponse]


class QuickGZipMiddleware(GZipMiddleware):
    """Django's fixed level takes three times as long as this one on a long page, to save a tenth."""

    LEVEL = 3
    LONG_PAGE = 10_000

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        long = not response.streaming and len(response.content) > self.LONG_PAGE
        if (
            long
            and "Content-Encoding" not in response
            and "gzip" in request.headers.get("Accept-Encoding", "")
        ):
            # A name of random length is Django's defense against BREACH.
            name, packed = "a" * secrets.randbelow(self.max_random_bytes), BytesIO()
            with GzipFile(name, "wb", self.LEVEL, packed, mtime=0) as file:
                file.write(response.content)
            response.content = packed.getvalue()
            response["Content-Encoding"], response["Content-Length"] = "gzip", len(response.content)
            patch_vary_headers(response, ["Accept-Encoding"])
        return super().process_response(request, response)


class HttpsProxyMiddleware:
    """Troth speaks only HTTP, so an HTTPS address means a proxy. It need not be trusted to say so."""

    def __init__(self, get_response: Handler) -> None:
        if not settings.SECURE_SSL_REDIRECT:
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not (settings.TRUSTED_PROXIES and request.headers.get("X-Forwarded-Proto") == "http"):
            request.META["wsgi.url_scheme"] = "https"
        return self.get_response(request)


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
