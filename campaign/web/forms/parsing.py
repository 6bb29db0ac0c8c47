"""From a request to an action's arguments."""

from collections.abc import Mapping
from typing import Any, cast
from uuid import UUID, uuid5

from django import forms
from django.http import HttpRequest, QueryDict

from campaign import limits
from campaign.access import Viewer
from campaign.journal import Act, Basis
from campaign.models import User
from campaign.queries import npcs
from campaign.web.forms import fields
from rules.sheets import TOTALS
from rules.skills import SKILLS

Form = Mapping[str, forms.Field]


class Invalid(Exception):
    def __init__(self, problems: list[tuple[str, str]]) -> None:
        self.problems = problems


def parse(request: HttpRequest, form: Form) -> dict[str, Any]:
    """Clean each field, and report every problem at once.

    A form here is a plain mapping of fields. Django's Form class copies each one on every request and
    renders widgets that the templates do not use.
    """
    data, values, problems = _data(request), {}, []
    for name, field in form.items():
        try:
            values[name] = field.clean(field.widget.value_from_datadict(data, request.FILES, name))
        except forms.ValidationError as error:
            index = code if (code := error.error_list[0].code or "").startswith("#") else ""
            problems.append((name + index, error.messages[0]))
    if problems:
        raise Invalid(problems)
    return values


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def key(request: HttpRequest) -> UUID:
    """The page's key, tied to this user and what they sent: only a true repeat counts as one."""
    sent = [item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken"]
    files = [(upload.name, upload.size) for _, uploads in request.FILES.lists() for upload in uploads]
    return uuid5(parse(request, _KEY)["key"], ascii((request.user.pk, request.path, sent, files)))


def act(request: HttpRequest, viewer: Viewer) -> Act:
    return Act(user_of(request), viewer.campaign.id, key(request))


def basis(request: HttpRequest) -> Basis:
    return Basis(**parse(request, _BASIS))


def search(request: HttpRequest) -> npcs.Search:
    return npcs.Search(**parse(request, _SEARCH))


def numbers(request: HttpRequest) -> dict[str, int | None]:
    """A sheet's numbers: `n:Name` holds one, and `u:Name` marks a skill as untrained."""
    return dict.fromkeys(_check_names(request, "u:")) | named_numbers(request, "n:")


def named_numbers(request: HttpRequest, prefix: str) -> dict[str, int | None]:
    typed = parse(request, {prefix + name: _NUMBER for name in _check_names(request, prefix)})
    return {name.removeprefix(prefix): number for name, number in typed.items() if number is not None}


def by_id(request: HttpRequest, prefix: str, field: fields.Number) -> dict[UUID, int]:
    """The fields named `prefix` and an id, without the blank ones."""
    typed = parse(request, {name: field for name in request.POST if name.startswith(prefix)})
    try:
        return {
            UUID(name.removeprefix(prefix)): number for name, number in typed.items() if number is not None
        }
    except ValueError:
        raise Invalid([("", "Reload the page and try again.")]) from None


def _data(request: HttpRequest) -> QueryDict:
    return request.POST if request.method == "POST" else request.GET


def _check_names(request: HttpRequest, prefix: str) -> list[str]:
    names = [name.removeprefix(prefix) for name in _data(request) if name.startswith(prefix)]
    if any(not 0 < len(name) <= limits.NAME or not name.isprintable() for name in names):
        raise Invalid([("", "That is not the name of a check.")])
    return names


def with_detail(check: str, detail: str) -> str:
    """A check's full name, from the list's choice and the specialty typed beside it."""
    return f"{check} ({detail})" if detail and check in SKILLS and SKILLS[check].has_specialties else check


_KEY = {"key": forms.UUIDField(error_messages={"required": "Reload the page and try again."})}
_BASIS = {"seen": fields.revision(), "accepted": fields.Number(0, limits.REVISIONS, blank=0)}
_NUMBER = fields.Number(*TOTALS, required=False)
_SEARCH = {
    "q": fields.Words(limits.LINE),
    "show": fields.one_of(npcs.SHOWN, required=False),
    "tag": fields.Words(2_000),
    "page": fields.Number(1, 9_999, blank=1),
}
