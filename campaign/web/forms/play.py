"""Requests, and the GM's answers to them."""

from itertools import takewhile
from typing import Any

from django.http import HttpRequest

from campaign import limits
from campaign.actions.gifts import Rating
from campaign.actions.rank_ups import Ruling
from campaign.queries.odds import Supposing
from campaign.web.forms.fields import Number, Prose, Several, Tick, Words, bonus, die, one_of, revision
from campaign.web.forms.parsing import Invalid, numbers, parse, with_detail
from rules.checks import Modifier, situational
from rules.gifts import Quality

VERSION = {"version": revision()}
CHECK = {"check": Words(asking="Choose a skill."), "detail": Words(60)}
GIFT = {"text": Prose(asking="Say what you give or do."), "then_rank_up": Tick(), **CHECK}
DEED = {"text": Prose(asking="Say what you did.")}
TEXT = {"text": Prose()}
REASON = {"reason": Words(limits.LINE, asking="Give a reason for the journal.")}
NOTE = {"note": Prose()}
DIE = {"die": die()}
POINTS = Number(-limits.POINTS, limits.POINTS)
STEP = {"option": Number(0, limits.CHECKS_PER_STEP), "seen_check": Words(), **DIE, **VERSION}

SITUATION = {"modifier": bonus(), "reason": Words()}
_REPETITION = {"repetition": Number(0, 20, blank=0)}
_OPTIONS = {"options": Several(Number(0, limits.CHECKS_PER_STEP, required=False))}
_ANSWER = {**SITUATION, "reply": Prose()}
_QUALITY = one_of(map(int, Quality), asking="Choose a rating.", coerce=lambda value: Quality(int(value)))


def with_check(values: dict[str, Any]) -> dict[str, Any]:
    detail = values.pop("detail")
    return values | {"check": with_detail(values["check"], detail)}


def rating(request: HttpRequest) -> Rating:
    return Rating(
        **parse(request, {"quality": _QUALITY, "interaction": Tick(), **_REPETITION, **DIE, **_ANSWER})
    )


def ruling(request: HttpRequest) -> Ruling:
    values = parse(request, {"hand_over": Tick(), "dice": Several(die()), **_OPTIONS, **_ANSWER})
    typed = values.pop("dice")
    dice = list(takewhile(bool, typed))
    if any(typed[len(dice) :]):
        raise Invalid([(f"dice#{len(dice)}", "Type this step’s die before the later ones.")])
    return Ruling(dice=dice, **values)


def supposing(request: HttpRequest) -> Supposing:
    return Supposing(
        **parse(request, {**_REPETITION, "modifier": bonus(), **_OPTIONS}), numbers=numbers(request)
    )


def situation(request: HttpRequest) -> tuple[Modifier, ...]:
    values = parse(request, SITUATION)
    return situational(
        values["modifier"], values["reason"] or ("situation" if "preview" in request.POST else "")
    )
