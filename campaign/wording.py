"""The journal's lines outside a page: for a spreadsheet, for Markdown and for Discord."""

import re

from markupsafe import Markup

from campaign.journal.words import as_text, macros
from campaign.queries.journal import Told

_SMALL_PRINT = re.compile(r"<small>.*?</small>", re.DOTALL)
_SPECIAL = re.compile(r"([\\`*_\[\]<>#|~&@]|:(?=//))")


def sentence(told: Told) -> str:
    return as_text(macros("journal/entries.html").worded(told))


def arithmetic(told: Told) -> str:
    return as_text(macros("journal/entries.html").sum(told.data)) if "roll" in told.data else ""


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
