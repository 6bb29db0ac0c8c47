"""Numbers as people type them."""

import re
import unicodedata

_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,3}(?:[, ][0-9]{3}){1,2}|[0-9]{1,9})(?:\.0+)?")
_MINUS_SIGNS = str.maketrans("−–—", "---")


def whole_number(text: str) -> int | None:
    """Reads "+7", " 7 ", "−2", "2,000" and a spreadsheet's "3.0". None for anything else."""
    match = _WHOLE.fullmatch(unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS).strip())
    return int(match[1] + re.sub("[, ]", "", match[2])) if match else None


def plain(text: str) -> str:
    """One line of text without the invisible characters and odd spaces that pasting brings along."""
    return " ".join(unicodedata.normalize("NFC", re.sub("[\ufeff\u200b\u2060]", "", text)).split())
