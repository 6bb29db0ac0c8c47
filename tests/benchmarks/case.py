"""One row of the table: a request as a browser sends it, and its budget."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tests.benchmarks.stage import routes

# In multiples of /healthz.
NPC_LIST = {"usual": 6, "large": 15}
ONE_NPC = {"usual": 5, "large": 6}
PAGE = {"usual": 10, "large": 20}
ACTION = {"usual": 15, "large": 20}
BULK = {"usual": 100, "large": 300}
# Hashing a password is slow on purpose, and an upload or import takes as long as its input.
UNBUDGETED = {}


@dataclass(frozen=True)
class Case:
    method: str
    route: str
    fields: dict = field(default_factory=dict)
    by: str = "gm"
    # The page that htmx sends it from. With none, the browser navigates.
    on: str = ""
    given: Callable | None = None
    budget: dict | None = None
    note: str = ""

    @property
    def name(self):
        details = ", ".join(filter(None, ("GM" if self.by == "gm" else self.by, self.note)))
        return f"{self.method} {self.route}{f' on {self.on}' if self.on else ''} ({details})"

    def budget_at(self, size):
        usual = PAGE if self.method == "GET" else ACTION
        return (usual if self.budget is None else self.budget).get("large" if size == "odd" else size)

    def prepare(self, stage):
        """Set the stage, and return a function that sends the request."""
        stage.freshen()
        values = ((self.given and self.given(stage)) or {}) | self.fields
        browser, path = stage.browser(self.by), stage.path(self.route, values)
        fields = {name: value for name, value in values.items() if name not in routes()[self.route]}
        headers = {}
        if self.on:
            headers = {"HX-Request": "true", "HX-Current-URL": browser.origin + stage.path(self.on, values)}
        if self.method == "GET":
            return lambda: browser.get(path, fields, headers and headers | {"HX-Target": "dialog#dialog"})
        fields |= stage.stamp()
        return lambda: browser.post(path, fields, headers)

    def check(self, response):
        """A refusal is quick, and must not pass for the real thing."""
        expected = 302 if self.method == "POST" and not self.on else 200
        if response.status != expected or "Nothing changed." in response.text:
            raise AssertionError(f"{self.name} answered {response.status}: {response.text[-500:]}")


def get(route, fields=None, **details):
    return Case("GET", route, fields or {}, **details)


def post(route, fields=None, **details):
    return Case("POST", route, fields or {}, **details)


def both(route, fields=None, **details):
    return [get(route, fields, by=who, **details) for who in ("gm", "player")]
