from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.http import HttpRequest

from campaign import limits
from campaign.actions.honor import HonorPosition
from campaign.actions.honor_events import News
from campaign.actions.honor_spending import MOST_DICE
from campaign.models import HonorPost
from campaign.queries.honor_events import Deed
from campaign.web.forms.fields import ChallengeRating, Number, Prose, Several, Tick, Words, gp, ids, one_of
from campaign.web.forms.parsing import Invalid, parse
from campaign.web.forms.play import REASON
from rules import honor
from rules.contacts import LEAST_RISK, MOST_RISK
from rules.honor_codes import Event, OncePer, Reason
from rules.honor_spending import SIDES, Purchase

POINTS = Number(-honor.MOST, honor.MOST, required=False)
SCORE = Number(0, honor.MOST, required=False)
GP = gp()

ADJUSTMENT = {"points": POINTS, "score": SCORE, **REASON}
TERMS = {"code": Words(asking="Choose a code."), "institution": Words(), "cr": ChallengeRating()}
CLAIM = {"text": Prose(asking="Say what you did."), "event": Words(40)}
PURCHASE = {"purchase": one_of(Purchase, coerce=Purchase), "gp": GP}
ASKING = {**PURCHASE, "skill": Words(), "text": Words(limits.LINE)}
PRICING = {
    "risk": Number(LEAST_RISK, MOST_RISK, required=False),
    "dice": Number(1, MOST_DICE, required=False),
    "total": Number(1, MOST_DICE * SIDES, required=False),
    "cost": Number(0, limits.POINTS, required=False),
    "reply": Prose(),
}

_DEED = {"pc_ids": ids(), "events": Several(Words(40)), "points": POINTS, "text": Prose(), "waive": Tick()}
_REASON = {"points": POINTS, "gp": GP, "subject": Words()}
_NEWS = {"news": one_of(HonorPost.State.values, required=False), "days": Number(1, 9_999, required=False)}
_CODE = {"name": Words(asking="Give the code a name."), "tenets": Prose()}
_EVENTS = {
    "id": Several(Words(40)),
    "label": Several(Words(limits.LINE)),
    "points": Several(POINTS),
    "scope": Several(one_of(("one", "party", "secret"))),
    "once_per": Several(one_of(OncePer, required=False)),
    "per_gp": Several(GP),
    "condition": Several(Words(limits.LINE)),
}
_POSITIONS = {"character_ids": ids(), "score": Several(SCORE), "cr": Several(ChallengeRating())}


def deed(request: HttpRequest) -> Deed:
    values, reasons = parse(request, _DEED), []
    for event in dict.fromkeys(values.pop("events")):
        details = parse(request, {f"{name}:{event}": field for name, field in _REASON.items()})
        reasons.append(Reason(event, *details.values()))
    return Deed(reasons=reasons, **values)


def news(request: HttpRequest) -> News:
    values = parse(request, _NEWS)
    return News(HonorPost.State(values["news"] or HonorPost.State.LANDED), values["days"])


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


def positions(request: HttpRequest) -> list[HonorPosition]:
    rows: Iterable[tuple[UUID, int | None, str]] = zip(*parse(request, _POSITIONS).values(), strict=False)
    return [HonorPosition(*row) for row in rows if row[1] is not None or row[2]]
