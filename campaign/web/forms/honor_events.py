from django.http import HttpRequest

from campaign.actions.honor_events import News
from campaign.models import HonorPost
from campaign.queries.honor_events import Deed
from campaign.web.forms.fields import Number, Prose, Several, Tick, Words, gp, ids, one_of
from campaign.web.forms.honor import POINTS
from campaign.web.forms.parsing import parse
from rules.honor_codes import Reason

CLAIM = {"text": Prose(asking="Say what you did."), "event": Words(40)}
_DEED = {"pc_ids": ids(), "events": Several(Words(40)), "points": POINTS, "text": Prose(), "waive": Tick()}
_REASON = {"points": POINTS, "gp": gp(), "subject": Words()}
_NEWS = {"news": one_of(HonorPost.State.values, required=False), "days": Number(1, 9_999, required=False)}


def deed(request: HttpRequest) -> Deed:
    values, reasons = parse(request, _DEED), []
    for event in dict.fromkeys(values.pop("events")):
        details = parse(request, {f"{name}:{event}": field for name, field in _REASON.items()})
        reasons.append(Reason(event, *details.values()))
    return Deed(reasons=reasons, **values)


def news(request: HttpRequest) -> News:
    values = parse(request, _NEWS)
    return News(HonorPost.State(values["news"] or HonorPost.State.LANDED), values["days"])
