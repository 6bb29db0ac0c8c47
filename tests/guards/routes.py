"""What a line of the table in `table.py` means, and the routes that the table must cover."""

from dataclasses import dataclass, field, replace
from string import Formatter

from django.urls import URLResolver, get_resolver, reverse

from campaign.models import Invitation
from tests.guards.roles import OTHER_PLAYER, PLAYER, Who, from_up

# What a URL's argument is, unless a line says otherwise. "{bren}" stands for the id of `scene.bren`.
ARGUMENTS = {
    "campaign_id": "{campaign}",
    "pc_id": "{bren}",
    "npc_id": "{dray}",
    "character_id": "{dray}",
    "request_id": "{gift}",
    "entry_id": "{own_entry}",
    "line_id": "{line}",
    "member_id": "{member}",
    "invitation_id": "{invitation}",
    "portrait_id": "{dray.portrait_id}",
    "claim_id": "{claim}",
    "spend_id": "{spend}",
    "task_id": "{asked}",
    "interaction_id": "{interaction}",
    "trouble_id": "{trouble}",
    "lesson_id": "{lesson}",
    "hook_id": "{hook}",
    "token_id": "{token}",
    "tie_id": "{tie}",
    "rest": "npcs/",
    "code_key": "{code.key}",
    "deed": "{rumor.revision}",
    "token": lambda: Invitation.objects.earliest("expires_at").token,
    "rank": "2",
    "size": "small",
}


@dataclass(frozen=True)
class Route:
    view: object
    arguments: tuple[str, ...]


def walk(patterns, arguments=(), namespace=""):
    for each in patterns:
        own = (*arguments, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from walk(each.url_patterns, own, inner)
        else:
            yield namespace + (each.name or f"unnamed {each.pattern}"), Route(each.callback, own)


ROUTES = dict(walk(get_resolver().url_patterns))


class _Ids(Formatter):
    def format_field(self, value, format_spec):
        return str(getattr(value, "pk", value))


# In a form, this stands for the user name of whoever sends it.
OWN_NAME = "the-caller"


def fill(value, scene):
    if isinstance(value, dict):
        return {fill(name, scene): fill(each, scene) for name, each in value.items()}
    if isinstance(value, list):
        return [fill(each, scene) for each in value]
    return value() if callable(value) else _Ids().vformat(str(value), (), vars(scene))


@dataclass(frozen=True)
class Call:
    """One way to call a route that succeeds for the role `least` and all above it, except `but`."""

    method: str
    name: str
    least: Who
    data: dict = field(default_factory=dict)
    at: dict = field(default_factory=dict)
    but: Who | tuple[Who, ...] | None = None
    writes: bool = False
    # A role above `least` to whom the subject is unknown.
    stranger: Who | None = None
    # For what belongs to one member, and is closed even to the roles above theirs.
    only: bool = False

    def __str__(self):
        return " ".join([self.method, self.name, *(str(v) for v in self.at.values() if not callable(v))])

    @property
    def refused(self):
        return self.but if isinstance(self.but, tuple) else (self.but,)

    @property
    def allowed(self):
        if self.only:
            return {self.least}
        # A call that is for Isaude's player is not for Bren's.
        return from_up(self.least) - {
            *self.refused,
            self.stranger,
            PLAYER if self.least is OTHER_PLAYER else None,
        }

    @property
    def arguments(self):
        known = ARGUMENTS | self.at
        for name in ROUTES[self.name].arguments:
            assert name in known, f"Add “{name}” to ARGUMENTS in tests/guards/routes.py."
        return {name: known[name] for name in ROUTES[self.name].arguments}

    def url(self, scene):
        return reverse(self.name, kwargs=fill(self.arguments, scene))

    def to(self, **at):
        return replace(self, at=self.at | at)

    def sending(self, **data):
        return replace(self, data=self.data | data)

    def swapping(self, old, new):
        """The same call about another subject, in its URL and in its form."""

        def swap(value):
            if isinstance(value, dict):
                return {swap(name): swap(each) for name, each in value.items()}
            if isinstance(value, list):
                return [swap(each) for each in value]
            return value.replace(old, new) if isinstance(value, str) else value

        return replace(self, at=swap(self.arguments), data=swap(self.data))


def get(name, least, query=None, **at):
    return Call("GET", name, least, query or {}, at)


def post(name, least, form=None, *, but=None, writes=True, **at):
    return Call("POST", name, least, form or {}, at, but, writes)


def form(name, least, fields, **at):
    """A page and the form on it."""
    return [get(name, least, **at), post(name, least, fields, **at)]
