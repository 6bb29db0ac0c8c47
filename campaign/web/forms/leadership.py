from typing import Any

from django.http import HttpRequest

from campaign.web.forms.companions import ALIGNMENT
from campaign.web.forms.fields import Number, Several, one_of
from campaign.web.forms.parsing import parse
from rules.leadership import TICKS


def modifiers(request: HttpRequest) -> dict[str, Any]:
    """`assumed` lists what Troth had filled in. Only a difference from that is the GM's word."""
    listed = Several(one_of(TICKS))
    values = parse(
        request, {"ticks": listed, "assumed": listed, "cohort_deaths": Number(0, 99, blank=0), **ALIGNMENT}
    )
    ticked, assumed = set(values["ticks"]), set(values.pop("assumed"))
    return values | {"ticks": {key: key in ticked for key in ticked ^ assumed}}
