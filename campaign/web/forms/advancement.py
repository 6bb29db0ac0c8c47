from collections import Counter

from django.http import HttpRequest

from campaign.actions.advancement import Step
from campaign.web.forms.fields import Number, Several, Words, one_of
from campaign.web.forms.parsing import Invalid, parse
from rules.advancement import Choices
from rules.levels import TOP_LEVEL
from rules.skills import ABILITIES

_STEP = {
    "level": Number(1, TOP_LEVEL + 1, required=False),
    "classes": Words(),
    "feat": Several(Words()),
    "increase": Several(one_of(ABILITIES, required=False)),
    "trick": Several(Words()),
}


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
