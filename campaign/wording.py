"""The journal's lines outside a page: for a spreadsheet, for Markdown and for Discord."""

import re
from typing import Any, cast

from django.template import engines
from django.template.backends.jinja2 import Jinja2
from markupsafe import Markup

from campaign.queries.journal import Told

_SMALL_PRINT = re.compile(r"<small>.*?</small>", re.DOTALL)
_MARKS = {"<q>": "“", "</q>": "”", '<span class="reply">': " — "}
_SPECIAL = re.compile(r"([\\`*_\[\]<>#|~&@]|:(?=//))")


def macros(template: str) -> Any:
    return cast(Jinja2, engines["jinja2"]).env.get_template(template).module


def sentence(told: Told) -> str:
    return as_text(macros("journal/entries.html").worded(told))


def arithmetic(told: Told) -> str:
    return as_text(macros("journal/entries.html").sum(told.data)) if "roll" in told.data else ""


def as_text(worded: str) -> str:
    html = str(Markup.escape(worded))
    for tag, mark in _MARKS.items():
        html = html.replace(tag, mark)
    return Markup(html).striptags()


def as_markdown(worded: str) -> str:
    """One line. What a user typed cannot become a heading, a link, a mention or a tag."""
    return _SPECIAL.sub(r"\\\1", as_text(Markup(_SMALL_PRINT.sub("", str(Markup.escape(worded))))))


def for_discord(text: str) -> str:
    """Pasted by hand, a message keeps its mentions, so an invisible space breaks each."""
    return _SPECIAL.sub(r"\\\1", " ".join(text.split())).replace("@", "@\u200b")


def in_full(told: Told) -> str:
    """For Discord, with its dice and reply."""
    reply = told.reply and f"{told.npc}: {told.reply}"
    parts = (("", sentence(told)), ("-# ", arithmetic(told)), ("> ", reply))
    return "\n".join(mark + for_discord(text) for mark, text in parts if text)
