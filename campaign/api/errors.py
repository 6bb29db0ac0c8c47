"""The one shape of every error."""

from collections.abc import Iterable
from typing import NamedTuple

from django.http import JsonResponse

from campaign import limits


class Problem(NamedTuple):
    code: str
    message: str
    field: str = ""
    rule: str = ""


USUAL = {
    400: Problem("unreadable", "Troth could not read that request."),
    401: Problem("unauthorized", "Send a token that has not been revoked, as “Authorization: Bearer TOKEN”."),
    403: Problem("forbidden", "That is not allowed."),
    404: Problem("not_found", "Nothing is here. It may have been removed, or it may not be yours to see."),
    405: Problem("wrong_method", "This address takes another method. The Allow header names it."),
    411: Problem("length_required", "Send a Content-Length."),
    413: Problem("too_large", f"That is over the limit of {limits.FORM_BYTES // 10**6} MB."),
    500: Problem("server_error", "Something broke on the server. It is safe to retry with the same key."),
}


class Failure(Exception):
    def __init__(self, status: int, problem: Problem, headers: dict[str, str] | None = None) -> None:
        self.status, self.problem, self.headers = status, problem, headers or {}


def answer(
    status: int, problems: Iterable[Problem] = (), headers: dict[str, str] | None = None
) -> JsonResponse:
    listed = [each._asdict() for each in list(problems) or [USUAL.get(status, USUAL[400])]]
    return JsonResponse({"errors": listed}, status=status, headers=headers)
