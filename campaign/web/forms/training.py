from typing import Any

from django.http import HttpRequest

from campaign.web.forms.companions import DAYS
from campaign.web.forms.fields import Tick, Words, die, one_of
from campaign.web.forms.parsing import parse
from rules.training import Subject

HANDLING = {"hurt": Tick(), "beast": Tick(), "die": die()}
_LESSON = {"subject": one_of(Subject, coerce=Subject), "by_trainer": Tick(), **DAYS}


def handling(request: HttpRequest) -> dict[str, Any]:
    """The list offers the tricks that it knows. Its blank choice is a push."""
    values = parse(request, {"trick": Words(), "command": Words(), **HANDLING})
    trick = values.pop("trick")
    return values | {"command": trick or values["command"], "push": not trick}


def lesson(request: HttpRequest) -> dict[str, Any]:
    values = parse(request, _LESSON)
    return values | {"name": parse(request, {values["subject"]: Words()})[values["subject"]]}
