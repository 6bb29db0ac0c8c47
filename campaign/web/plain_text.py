"""Worded lines, for a spreadsheet or for somewhere that reads Markdown."""

import re

from markupsafe import Markup

_SMALL_PRINT = re.compile(r"<small>.*?</small>", re.DOTALL)
_MARKS = {"<q>": "“", "</q>": "”", '<span class="reply">': " — "}
_SPECIAL = re.compile(r"([\\`*_\[\]<>#|~&@]|:(?=//))")


def as_text(worded: str) -> str:
    html = str(Markup.escape(worded))
    for tag, mark in _MARKS.items():
        html = html.replace(tag, mark)
    return Markup(html).striptags()


def as_markdown(worded: str) -> str:
    """One line. What a user typed cannot become a heading, a link, a mention or a tag."""
    return _SPECIAL.sub(r"\\\1", as_text(Markup(_SMALL_PRINT.sub("", str(Markup.escape(worded))))))
