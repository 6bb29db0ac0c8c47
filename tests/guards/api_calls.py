"""What a line of `table_api.py` means."""

from dataclasses import dataclass
from operator import attrgetter

from django.urls import get_resolver, reverse

from tests.guards.routes import ARGUMENTS, Call, fill, walk

URLCONF = "campaign.api.urls"
ENDPOINTS = dict(walk(get_resolver(URLCONF).url_patterns))


@dataclass(frozen=True)
class Attribute:
    """A number from the scene. Text in braces gives only text."""

    path: str


def as_json(value, scene):
    if isinstance(value, dict):
        return {fill(name, scene): as_json(each, scene) for name, each in value.items()}
    if isinstance(value, list):
        return [as_json(each, scene) for each in value]
    if isinstance(value, Attribute):
        return attrgetter(value.path)(scene)
    return fill(value, scene) if isinstance(value, str) else value


class ApiCall(Call):
    def __str__(self):
        return f"API {super().__str__()}"

    @property
    def arguments(self):
        known = ARGUMENTS | {"key": "{code.key}"} | self.at
        return {name: known[name] for name in ENDPOINTS[self.name].arguments}

    def url(self, scene):
        return reverse(self.name, URLCONF, kwargs=fill(self.arguments, scene))


def read(name, least, query=None, *, stranger=None, **at):
    return ApiCall("GET", name, least, query or {}, at, stranger=stranger)


def write(name, least, body=None, *, stranger=None, **at):
    return ApiCall("POST", name, least, body or {}, at, writes=True, stranger=stranger)
