from collections import Counter
from typing import Any

from django.http import HttpRequest

from campaign import limits
from campaign.actions.advancement import Step
from campaign.actions.losses import WAYS, Casting, Loss
from campaign.models import Companion
from campaign.queries.recruiting import Recruit
from campaign.web.forms.fields import (
    Counts,
    Names,
    Number,
    Pasted,
    Picture,
    Prose,
    Several,
    Tick,
    Words,
    die,
    one_of,
    optional_id,
)
from campaign.web.forms.parsing import Invalid, named_numbers, parse
from rules.advancement import Choices
from rules.companions import ALIGNMENTS, Kind
from rules.leadership import TICKS
from rules.levels import TOP_LEVEL
from rules.losses import SPELLS, Manner, Remains
from rules.skills import ABILITIES
from rules.training import Subject

ALIGNMENT = {"alignment": one_of(ALIGNMENTS, required=False)}
WAIVER = {"waiver": Words(limits.LINE)}
PORTRAIT = {"portrait": Picture()}
DAYS = {"days": Number(1, 9_999, required=False)}
KIND = one_of(Kind, coerce=Kind, asking="Choose what kind of companion this is.")
CHOSEN = {"npc_id": optional_id(), "kind": one_of(Kind, required=False)}
HANDLING = {"hurt": Tick(), "beast": Tick(), "die": die()}
FOLLOWERS = {"text": Pasted(), "base": Words()}
FINDING = {"q": Words(limits.LINE), "gone": Tick(), "page": Number(1, 9_999, blank=1)}
BODY = {
    "remains": one_of(map(int, Remains), coerce=lambda value: Remains(int(value))),
    "caster_level": Number(1, 99, required=False),
    "constitution": Number(1, 99, required=False),
}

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
_STEP = {
    "level": Number(1, TOP_LEVEL + 1, required=False),
    "classes": Words(),
    "feat": Several(Words()),
    "increase": Several(one_of(ABILITIES, required=False)),
    "trick": Several(Words()),
}
_LESSON = {"subject": one_of(Subject, coerce=Subject), "by_trainer": Tick(), **DAYS}
_LOSS = {
    "how": one_of([way.value for way in WAYS], coerce=Companion.State, asking="Choose what happened."),
    "cause": Prose(),
    "manner": one_of(Manner, required=False),
    "blamed": Tick(),
    "ends_contact": Tick(),
}
_CASTING = {
    "spell": one_of(SPELLS, asking="Choose a spell."),
    **BODY,
    "forms": Names(apart_by="[,;/]| or "),
    "die": Number(1, 100, required=False),
    "generous": Tick(),
    **WAIVER,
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


def step(request: HttpRequest) -> Step:
    values = parse(request, _STEP)
    feats, increases, tricks = (list(filter(None, values[name])) for name in ("feat", "increase", "trick"))
    skills, evolutions = _counted(request, "skill", "ranks"), _counted(request, "evolution", "points")
    return Step(Choices(feats, skills, increases, tricks, evolutions), values["level"], values["classes"])


def _counted(request: HttpRequest, name: str, number: str) -> dict[str, int]:
    rows = parse(request, {name: Several(Words()), number: Several(Number(0, 99, required=False))})
    found = Counter[str]()
    for index, (typed, count) in enumerate(zip(*rows.values(), strict=False)):
        if count and not typed:
            raise Invalid([(f"{name}#{index}", f"Say which {name}.")])
        if typed and count is None:
            raise Invalid([(f"{number}#{index}", f"Say how many {number}.")])
        found[typed] += count or 0
    return dict(+found)


def handling(request: HttpRequest) -> dict[str, Any]:
    """The list offers the tricks that it knows. Its blank choice is a push."""
    values = parse(request, {"trick": Words(), "command": Words(), **HANDLING})
    trick = values.pop("trick")
    return values | {"command": trick or values["command"], "push": not trick}


def lesson(request: HttpRequest) -> dict[str, Any]:
    values = parse(request, _LESSON)
    return values | {"name": parse(request, {values["subject"]: Words()})[values["subject"]]}


def loss(request: HttpRequest) -> Loss:
    values = parse(request, _LOSS)
    return Loss(manner=Manner(values.pop("manner")), **values)


def casting(request: HttpRequest) -> Casting:
    return Casting(**parse(request, _CASTING))


def modifiers(request: HttpRequest) -> dict[str, Any]:
    """`assumed` lists what Troth had filled in. Only a difference from that is the GM's word."""
    listed = Several(one_of(TICKS))
    values = parse(
        request, {"ticks": listed, "assumed": listed, "cohort_deaths": Number(0, 99, blank=0), **ALIGNMENT}
    )
    ticked, assumed = set(values["ticks"]), set(values.pop("assumed"))
    return values | {"ticks": {key: key in ticked for key in ticked ^ assumed}}
