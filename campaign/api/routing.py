"""The two kinds of endpoint: a read calls queries, and a write calls one action."""

import json
import re
from collections.abc import Callable
from inspect import Parameter, Signature, cleandoc, signature
from types import SimpleNamespace
from typing import Annotated, Any, cast
from uuid import UUID, uuid5

from django.http import HttpRequest, HttpResponse
from ninja import Router
from ninja.params.functions import Body as InBody
from ninja.params.functions import Header

from campaign import limits
from campaign.access import Viewer
from campaign.api import gates
from campaign.api import values as v
from campaign.api.bodies import Body
from campaign.api.shapes import Result, Shape
from campaign.journal import ACTIONS, Act
from campaign.models import Entry
from campaign.moment import one_moment
from campaign.queries import journal
from rules.bonds import TOP_RANK
from rules.refusals import Refusal

type Action = Callable[..., Entry | None]

RESULT_LINES = 50
_IN_PATH = {
    "rank": Annotated[int, v.within(1, TOP_RANK)],
    "deed": Annotated[int, v.within(0, limits.REVISIONS)],
    "key": v.Words,
}
_KEY = Header(
    alias="Idempotency-Key",
    min_length=1,
    max_length=200,
    description="Any text that is new for each action. A repeat with the same body gives the first result.",
)

router = Router()


def read[Reader: Callable[..., Any]](
    path: str, shape: type[Shape] | None, *, gm_only: bool = False
) -> Callable[[Reader], Reader]:
    """Serve a function of the viewer and its parameters. With no shape, it makes its own response."""

    def declare(query: Reader) -> Reader:
        def view(request: Any, **values: Any) -> HttpResponse:
            with one_moment():
                found = query(request.auth, **values)
                response = _json(shape, found) if shape else cast(HttpResponse, found)
            response["Troth-Revision"] = request.auth.campaign.revision
            return response

        _, *parameters = signature(query).parameters.values()
        _add("GET", path, view, parameters, query, name=query.__name__, shape=shape, gm_only=gm_only)
        return query

    return declare


def write[B: Body](
    path: str, action: Action, *, name: str = "", gm_only: bool = False
) -> Callable[[type[B]], type[B]]:
    """Serve an action, with the ids in the path and the arguments of the class below."""

    def declare(body: type[B]) -> type[B]:
        def view(request: Any, *, idempotency_key: str, body: Body, **ids: Any) -> HttpResponse:
            act = _act(request, idempotency_key)
            try:
                return _result(act, action(act, **ids, **body.arguments()))
            except Refusal as refusal:
                refusal.field = body.own_name_for(refusal.field)
                raise

        parameters = [
            *(_parameter(each, _IN_PATH.get(each, UUID)) for each in re.findall(r"{(\w+)}", path)),
            _parameter("idempotency_key", str, _KEY),
            _parameter("body", body, InBody({}, validate_default=True)),
        ]
        view.__dict__["action"] = action.__name__
        for_gm = gm_only or ACTIONS[action.__name__].gm_only
        _add("POST", path, view, parameters, body, name=name or action.__name__, shape=Result, gm_only=for_gm)
        return body

    return declare


def _parameter(name: str, kind: Any, default: Any = Parameter.empty) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind, default=default)


def _add(
    method: str,
    path: str,
    view: Any,
    parameters: list[Parameter],
    source: Any,
    *,
    name: str,
    shape: Any,
    gm_only: bool,
) -> None:
    view.__signature__ = Signature([Parameter("request", Parameter.POSITIONAL_ONLY), *parameters])
    router.add_api_operation(
        path,
        [method],
        view,
        auth=gates.Token(gm_only=gm_only),
        response=shape,
        operation_id=name,
        url_name=name,
        summary=name.replace("_", " ").capitalize(),
        description=" ".join(filter(None, (cleandoc(source.__doc__ or ""), "For a GM." if gm_only else ""))),
        tags=[source.__module__.rpartition(".")[2].replace("_", " ")],
    )


def _act(request: HttpRequest, key: str) -> Act:
    """As with a form, the key is tied to this member and what they sent: only a true repeat counts as one."""
    member = cast(Any, request).auth.member
    sent = json.dumps([key, request.path, json.loads(request.body or "{}")], sort_keys=True)
    return Act(member.user, member.campaign_id, uuid5(member.id, sent))


def _result(act: Act, entry: Entry | None) -> HttpResponse:
    # The action may have changed what its author can see.
    viewer = Viewer.of(act.user.id, act.campaign_id)
    revision = entry.revision if entry else viewer.campaign.revision
    told = (
        journal.read(viewer, revision=revision, size=RESULT_LINES) if entry else journal.Chronicle([], None)
    )
    found = {
        "changed": bool(entry),
        "revision": revision,
        "entry": next(iter(told.entries), None),
        "more_lines": bool(told.next),
        "added": journal.added_by(entry) if entry else [],
    }
    return _json(Result, found)


def _json(shape: type[Shape], found: Any) -> HttpResponse:
    # A path such as "pc.name" reaches attributes only if it starts from one.
    found = SimpleNamespace(**found) if isinstance(found, dict) else found
    # Pydantic writes JSON several times faster than Ninja's renderer does.
    return HttpResponse(shape.model_validate(found).model_dump_json(), content_type="application/json")
