from typing import Any

from django.http import HttpRequest

from campaign import limits
from campaign.models import Companion
from campaign.queries.recruiting import Recruit
from campaign.web.forms.fields import Counts, Names, Number, Picture, Prose, Tick, Words, one_of, optional_id
from campaign.web.forms.parsing import named_numbers, parse
from rules.companions import ALIGNMENTS, Kind
from rules.levels import TOP_LEVEL

ALIGNMENT = {"alignment": one_of(ALIGNMENTS, required=False)}
WAIVER = {"waiver": Words(limits.LINE)}
PORTRAIT = {"portrait": Picture()}
DAYS = {"days": Number(1, 9_999, required=False)}
KIND = one_of(Kind, coerce=Kind, asking="Choose what kind of companion this is.")
CHOSEN = {"npc_id": optional_id(), "kind": one_of(Kind, required=False)}

_LEVEL = Number(1, TOP_LEVEL, required=False)
_WHO = {name: Words() for name in ("gender", "race", "profession", "base")}
_DETAILS = {**_WHO, "classes": Words(), "level": Number(0, TOP_LEVEL, blank=0), **ALIGNMENT}
_RECRUIT = {"kind": KIND, "npc_id": optional_id(), "name": Words(), **DAYS, "counting_level": _LEVEL}
_STORY = {"name": Words(), "biography": Prose(), **_WHO, **PORTRAIT, "remove_portrait": Tick()}
_NUMBERS = {
    **_DETAILS,
    "control": one_of(Companion.Control.values),
    "awakened": Tick(),
    "negative_levels": Number(0, 99, blank=0),
    "constitution_drain": Number(0, 99, blank=0),
    **{name: Names() for name in ("feats", "increases", "bonus_tricks", "tricks", "languages")},
    **{name: Counts() for name in ("skills", "evolutions")},
}


def recruit(request: HttpRequest) -> Recruit:
    details = parse(request, _DETAILS) | {"numbers": named_numbers(request, "n:")}
    return Recruit(**parse(request, _RECRUIT), details=details)


def edit(request: HttpRequest, companion: Companion) -> dict[str, Any]:
    """A form holds only the fields that its user may write and this kind of companion has."""
    sent = {
        name: field
        for name, field in (_STORY | _NUMBERS).items()
        if name in request.POST or name in request.FILES
    }
    values = parse(request, sent)
    if "control" not in values:
        return values
    values |= parse(request, {"awakened": Tick()}) | {"numbers": named_numbers(request, "n:")}
    timing = parse(
        request, {"counting_level": _LEVEL, "from_level": _LEVEL, "from_day": Number(0, limits.DAYS), **DAYS}
    )
    if timing["counting_level"] and timing["from_level"]:
        # Measured from what the form showed, in case the master has gained a level meanwhile.
        shown = companion.level_at(timing["from_level"])
        values["levels_behind"] = timing["from_level"] - timing["counting_level"]
        if timing["counting_level"] == shown:
            del values["levels_behind"]
    if "days" in request.POST:
        values["expires_on"] = timing["days"] and timing["from_day"] + timing["days"]
    return values
