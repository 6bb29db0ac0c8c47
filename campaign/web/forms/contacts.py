from typing import Any

from django.http import HttpRequest

from campaign import limits
from campaign.web.forms import play
from campaign.web.forms.fields import Number, Several, Tick, Words, gp, one_of
from campaign.web.forms.parsing import Invalid, named_numbers, parse
from rules.contact_tables import TYPES, ContactType
from rules.contacts import INTERACTIONS_NEEDED, LEAST_RISK, LEAST_TRUST, MOST_RISK, MOST_TRUST, Cadence
from rules.levels import TOP_LEVEL
from rules.refusals import Refusal
from rules.sheets import checked_number

TRUST = Number(LEAST_TRUST, MOST_TRUST)
MAYBE_TRUST = Number(LEAST_TRUST, MOST_TRUST, required=False)

CORRECTION = {
    "trust": MAYBE_TRUST,
    "frustration": Number(0, 999, required=False),
    "interactions": Number(0, INTERACTIONS_NEEDED - 1, required=False),
    "cadence": one_of(Cadence),
    "another_attempt": Tick(),
    **play.REASON,
}
ENDING = {"others_lose": Number(0, MOST_TRUST - LEAST_TRUST, blank=0), **play.TEXT}

_PROFILE = {
    "contact_type": Words(),
    "pariah_aid": Words(),
    "minimum_risk": Number(LEAST_RISK, MOST_RISK, blank=1),
    "level": Number(1, TOP_LEVEL, required=False),
    "heroic": Tick(),
    "gear_gp": gp(0),
}
_TYPES = {
    "name": Several(Words()),
    "minimum": Several(Number(LEAST_RISK, MOST_RISK, blank=1)),
    "line": Several(Words(limits.LINE)),
}


def profile(request: HttpRequest) -> dict[str, Any]:
    """A form that has no type field says nothing of the profile."""
    values = parse(request, _PROFILE) if "contact_type" in request.POST else {}
    return values | {"numbers": _their_numbers(request)}


def blanked(request: HttpRequest) -> list[str]:
    theirs = (
        name for name, typed in request.POST.items() if name.startswith("their:") and not str(typed).strip()
    )
    return [name.removeprefix("their:") for name in theirs]


def _their_numbers(request: HttpRequest) -> dict[str, int | None]:
    """Checked here, so that a preview refuses what the roll would, beside the right field."""
    try:
        return dict(checked_number(*each) for each in named_numbers(request, "their:").items())
    except Refusal as refusal:
        raise Invalid([(f"their:{refusal.field}", refusal.message)]) from None


def types(request: HttpRequest) -> list[ContactType]:
    rows = zip(*parse(request, _TYPES).values(), strict=False)
    found: dict[str, ContactType] = {}
    for index, (typed, minimum, line) in enumerate(rows):
        # Blank rows are dropped, so only here is it known which row is at fault.
        if (name := typed.casefold()) in TYPES or name in found:
            raise Invalid([(f"name#{index}", f"There is a type called “{name}” already.")])
        if name:
            found[name] = ContactType(name, minimum, line)
    return list(found.values())
