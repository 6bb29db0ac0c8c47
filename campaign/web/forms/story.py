from typing import Any

from django.http import HttpRequest

from campaign import limits
from campaign.web.forms.fields import Number, Prose, Several, Tick, Words, one_of
from campaign.web.forms.parsing import Invalid, parse, with_detail
from rules.rank_ups import Option, Step
from rules.refusals import Refusal
from rules.skills import CUSTOM_KINDS, Check, CheckKind

_RANK = {
    "scene": Prose(),
    "starts_over": Tick(),
    "reveal": Prose(),
    "reward_name": Words(),
    "reward": Prose(),
}
# Steps and checks are added and removed in the browser, so they come unnumbered, and `row` gives their order.
_STEPS = {
    "row": Several(one_of(("step", "check"))),
    "line": Several(Words(limits.LINE)),
    "check": Several(Words()),
    "detail": Several(Words(60)),
    "dc": Several(Number(0, 199, required=False)),
}


def rank(request: HttpRequest) -> dict[str, Any]:
    values = parse(request, _RANK | _STEPS)
    rows, lines, *checks = (values.pop(name) for name in _STEPS)
    options = iter([_option(index, *each) for index, each in enumerate(zip(*checks, strict=False))])
    grouped: list[list[Option]] = []
    for row in rows:
        if row == "step":
            grouped.append([])
        elif (option := next(options, None)) and grouped:
            grouped[-1].append(option)
    steps = [Step(tuple(group), line) for group, line in zip(grouped, lines, strict=False)]
    for index, step in enumerate(steps):
        if step.line and not step.options:
            raise Invalid([(f"line#{index}", "Give this step a check.")])
    return values | {"steps": [step for step in steps if step.options]}


def _option(index: int, choice: str, detail: str, dc: int | None) -> Option | None:
    if not choice and dc is None:
        return None
    if not choice or dc is None:
        raise Invalid([(f"dc#{index}", "Give both a check and its DC.")])
    if choice in CUSTOM_KINDS:
        if not detail:
            raise Invalid([(f"detail#{index}", "Name what is rolled.")])
        return Option(Check.custom(detail, CheckKind(choice)), dc)
    try:
        return Option(Check.named(with_detail(choice, detail)), dc)
    except Refusal as refusal:
        raise Invalid([(f"detail#{index}", refusal.message)]) from None
