"""The API, with its errors and its description."""

import json
import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, include, path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser

from campaign import limits
from campaign.access import NotFound
from campaign.api import subjects
from campaign.api.errors import Failure, Problem, answer
from campaign.api.routing import router
from campaign.journal import Clash
from rules.refusals import MissingNumbers, Refusal

PREFIX = "api/v1/"
MOST_PROBLEMS = 20
_TEXT = {"type": "string"}
_PROBLEM = {
    "type": "object",
    "properties": dict.fromkeys(Problem._fields, _TEXT),
    "required": Problem._fields,
}
_ERRORS = {
    "type": "object",
    "properties": {"errors": {"type": "array", "items": _PROBLEM}},
    "required": ["errors"],
}


class BoundedParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        # Each unknown field would become an error of its own, and a body can hold half a million.
        if request.body.count(b":") > limits.FIELDS_IN_JSON:
            raise ValueError
        return super().parse_body(request)


api = NinjaAPI(
    parser=BoundedParser(),
    title="Troth",
    version="1",
    description="One campaign, as the member who made the token sees it.",
    docs_url=None,
    openapi_url=None,
    urls_namespace="api",
)
for each in pkgutil.iter_modules(subjects.__path__, f"{subjects.__name__}."):
    import_module(each.name)
api.add_router("", router)


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if isinstance(refusal, MissingNumbers):
        fields = (f"numbers.{name}" for name in refusal.names)
        return answer(
            422, (Problem("missing_number", refusal.message, each, refusal.rule) for each in fields)
        )
    if isinstance(refusal, Clash):
        message = "This has changed since the revision that you saw. Read it again."
        return answer(409, (Problem("clash", message, name) for name in refusal.theirs or [""]))
    return answer(422, [Problem("refused", refusal.message, refusal.field, refusal.rule)])


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return answer(
        422,
        (Problem("invalid", f"{each['msg']}.", _field(each["loc"])) for each in error.errors[:MOST_PROBLEMS]),
    )


def _field(location: tuple[str | int, ...]) -> str:
    source, *names = location
    return ".".join(map(str, names[1:] or names)) if source == "body" else str(names[-1])


@api.exception_handler(Failure)
def failed(request: HttpRequest, failure: Failure) -> HttpResponse:
    return answer(failure.status, [failure.problem], failure.headers)


@api.exception_handler(NotFound)
def not_found(request: HttpRequest, error: NotFound) -> HttpResponse:
    return answer(404)


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    if isinstance(error, AuthenticationError):
        return answer(401, headers={"WWW-Authenticate": "Bearer"})
    return answer(
        400,
        [
            Problem(
                "unreadable", f"The body is not JSON, or has over {limits.FIELDS_IN_JSON:,} fields.", "body"
            )
        ],
    )


@cache
def _document() -> str:
    document: dict[str, Any] = api.get_openapi_schema(path_prefix=f"/{PREFIX}")
    content = {"application/json": {"schema": _ERRORS}}
    document["components"]["responses"] = {
        "Errors": {"description": "Why it was not done.", "content": content}
    }
    for operation in (each for methods in document["paths"].values() for each in methods.values()):
        operation["responses"]["default"] = {"$ref": "#/components/responses/Errors"}
    document["paths"][f"/{PREFIX}portraits/{{portrait_id}}/{{size}}"]["get"]["responses"][200]["content"] = {
        "image/webp": {}
    }
    return json.dumps(document)


@csrf_exempt
@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_document(), content_type="application/json")


def _gated() -> Iterator[URLPattern]:
    """Each endpoint has its gate from `routing`. Ninja's own front page has none, and is left out."""
    for pattern in api.urls[0]:
        if isinstance(pattern, URLPattern) and pattern.name != "api-root":
            pattern.callback.__dict__["audience"] = "tokens"
            yield pattern


openapi.__dict__["audience"] = "anyone"
urlpatterns = [path(PREFIX, include([path("openapi.json", openapi, name="openapi"), *_gated()]))]
