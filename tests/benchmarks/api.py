"""A row that calls the API with a token."""

import json
from functools import cache, partial
from uuid import uuid4

from django.urls import reverse

from campaign.api.urls import api
from tests.benchmarks.case import Case
from tests.guards.api_calls import ENDPOINTS, URLCONF


@cache
def body_fields():
    """The names that each write takes."""
    schema, found = api.get_openapi_schema(path_prefix="/"), {}
    for write in (each["post"] for each in schema["paths"].values() if "post" in each):
        body = write["requestBody"]["content"]["application/json"]["schema"]
        shape = schema["components"]["schemas"][body["allOf"][0]["$ref"].rpartition("/")[2]]
        found[write["operationId"]] = set(shape["properties"])
    return found


class ApiCase(Case):
    @property
    def name(self):
        return f"API {super().name}"

    def prepare(self, stage):
        stage.freshen()
        values = ((self.given and self.given(stage)) or {}) | self.fields
        known, names = stage.ids | values, ENDPOINTS[self.route].arguments
        path = reverse(self.route, URLCONF, kwargs={name: known[name] for name in names})
        fields = {name: value for name, value in values.items() if name not in names}
        browser, headers = stage.browser(self.by), {"Authorization": f"Bearer {stage.tokens[self.by]}"}
        if self.method == "GET":
            return partial(browser.get, path, fields, headers)
        # What is given also serves a page's form, which may hold more.
        fields |= {"seen": stage.look().campaign.revision}
        taken = body_fields()[self.route] | self.fields.keys() - set(names)
        body = json.dumps({name: fields[name] for name in fields.keys() & taken}, default=str).encode()
        return partial(browser.send, "POST", path, body, headers | {"Idempotency-Key": uuid4().hex})

    def check(self, response):
        if response.status != 200 or '"changed":false' in response.text:
            raise AssertionError(f"{self.name} answered {response.status}: {response.text[-500:]}")


def read(name, fields=None, **details):
    return ApiCase("GET", name, fields or {}, **details)


def both(name, fields=None, **details):
    return [read(name, fields, by=who, **details) for who in ("gm", "player")]


def write(name, fields=None, **details):
    return ApiCase("POST", name, fields or {}, **details)
