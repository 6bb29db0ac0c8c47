from typing import Any

from django.http import HttpRequest

from campaign.actions.ledgers import Reading
from campaign.models import Fate, Track
from campaign.web.forms.fields import (
    Figures,
    Number,
    Pasted,
    Picture,
    Prose,
    Several,
    Tags,
    Tick,
    Words,
    one_of,
)
from campaign.web.forms.parsing import Invalid, numbers, parse
from rules.levels import TOP_LEVEL
from rules.sheets import TOTALS
from rules.skills import SKILLS

_CHARACTER = {"name": Words(asking="Give a name."), "portrait": Picture()}
REMOVE_PORTRAIT = {"remove_portrait": Tick()}
CHARISMA = Number(1, 99)
LEVEL = Number(1, TOP_LEVEL)
READING = {"reading": one_of(Reading, coerce=Reading, required=False)}
FATE = {"fate": one_of(Fate.values, required=False), "announced": Tick()}
NAMES = {"names": Pasted(), "met": Tick(), "tags": Tags()}

_PC = {
    **_CHARACTER,
    "classes": Words(),
    "level": LEVEL,
    "charisma": CHARISMA,
    "extra_name": Several(Words()),
    "extra_total": Several(Number(*TOTALS, required=False)),
}
_NPC = {
    **_CHARACTER,
    "title": Words(),
    "description": Prose(),
    "met": Tick(),
    "available": Tick(),
    "background": Tick(),
    "track": one_of(Track.values),
    "figures": Figures(required=False),
    "tags": Tags(),
    "link": Words(2_000),
    "notes": Prose(),
    "likes": Prose(),
    "dislikes": Prose(),
}


def pc(request: HttpRequest) -> dict[str, Any]:
    values, entered = parse(request, _PC), numbers(request)
    extras = zip(values.pop("extra_name"), values.pop("extra_total"), strict=False)
    for index, (name, total) in enumerate(extras):
        if bool(name) != (total is not None):
            raise Invalid([(f"extra_name#{index}", "Give both a name and a total.")])
        if (skill := SKILLS.get(name.title())) and skill.has_specialties:
            raise Invalid([(f"extra_name#{index}", f"Say which kind, as in “{skill.name} (…)”.")])
        if name:
            entered[name] = total
    return values | {"numbers": entered}


def npc(request: HttpRequest) -> dict[str, Any]:
    values = parse(request, _NPC)
    if values["link"] and ":" not in values["link"].partition("/")[0]:
        values["link"] = f"https://{values['link']}"
    return values
