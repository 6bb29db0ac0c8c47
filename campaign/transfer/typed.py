"""Numbers and names as people type them."""

import re
import unicodedata

from campaign import limits
from campaign.models.searching import folded

# "1.000" is left unread: it is one to some people and a thousand to others.
_WHOLE = re.compile(r"([+-]?) ?([1-9]\d{0,2}(?:[, ]\d{3}){1,2}|\d{1,9})(?:\.00?)?")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_KEYBOARD = str.maketrans("−–—‐‑－＋‘’“”", "------+''\"\"")


def whole_number(text: str) -> int | None:
    """Reads "+7", " 7 ", "−2", "2,000" and a spreadsheet's "3.0". None for anything else."""
    match = _WHOLE.fullmatch(plain(text).translate(_KEYBOARD))
    return int(match[1] + re.sub("[, ]", "", match[2])) if match else None


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def plain(text: str) -> str:
    """One line of text without the invisible characters and odd spaces that pasting brings along."""
    line = " ".join(visible(text).split())
    # Normalizing takes quadratic time on a long run of accents, and nothing that long is a name.
    return unicodedata.normalize("NFC", line) if len(line) <= limits.LINE else line


def loosely(name: str) -> str:
    """What two spellings of one name share, whatever their case, accents and curly punctuation."""
    return folded(plain(name)[: limits.LINE]).translate(_KEYBOARD)


def quoted(text: str) -> str:
    """A value for a message, cut short so that the message can still be read."""
    return f"“{text[: limits.NAME]}{'…' if len(text) > limits.NAME else ''}”"
