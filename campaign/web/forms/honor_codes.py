from typing import Any

from django.http import HttpRequest

from campaign import limits
from campaign.web.forms.fields import Prose, Several, Words, gp, one_of
from campaign.web.forms.honor import POINTS
from campaign.web.forms.parsing import Invalid, parse
from rules.honor_codes import Event, OncePer

_CODE = {"name": Words(asking="Give the code a name."), "tenets": Prose()}
_EVENTS = {
    "id": Several(Words(40)),
    "label": Several(Words(limits.LINE)),
    "points": Several(POINTS),
    "scope": Several(one_of(("one", "party", "secret"))),
    "once_per": Several(one_of(OncePer, required=False)),
    "per_gp": Several(gp()),
    "condition": Several(Words(limits.LINE)),
}


def code(request: HttpRequest) -> dict[str, Any]:
    values, events = parse(request, _CODE | _EVENTS), []
    columns = [values.pop(name) for name in _EVENTS]
    for index, (key, label, points, scope, once_per, per_gp, condition) in enumerate(
        zip(*columns, strict=False)
    ):
        if bool(label) != (points is not None):
            raise Invalid(
                [(f"{'points' if label else 'label'}#{index}", "Give both the event and its points.")]
            )
        if label:
            party, secret = scope == "party", scope == "secret"
            events.append(
                Event(key, label, points, party, once_per, per_gp or 0, secret, condition=condition)
            )
    return values | {"events": events}
