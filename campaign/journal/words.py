"""The macros that put lines into words, and their HTML as plain text."""

import re
from functools import cache
from html import unescape
from typing import Any, cast

from django.template import engines
from django.template.backends.jinja2 import Jinja2
from markupsafe import Markup

from campaign.models import Audience, Line
from campaign.models.searching import terms_of

_TAG = re.compile(r"<[^>]*>")
_MARKS = {"<q>": "“", "</q>": "”", '<span class="reply">': " — "}


@cache
def macros(template: str) -> Any:
    return cast(Jinja2, engines["jinja2"]).env.get_template(template).module


def as_text(worded: str) -> str:
    html = str(Markup.escape(worded))
    for tag, mark in _MARKS.items():
        html = html.replace(tag, mark)
    # Any "<" that a user typed has been escaped, so what is left of them are tags.
    return unescape(" ".join(_TAG.sub("", html).split()))


def terms(line: Line) -> str:
    """What its audience reads. Names can change, so they are left out, and searched where they are kept."""
    data = line.data | line.secret if line.audience == Audience.GM else line.data
    pc, npc = (" " if each else "" for each in (line.pc_id, line.npc_id))
    worded = getattr(macros("journal/lines.html"), line.kind)(pc, npc, data)
    return terms_of([line.kind.replace("_", " "), as_text(worded), *line.data.values()])
