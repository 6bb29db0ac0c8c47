"""Text as it is searched and sorted, alike on both databases."""

import unicodedata
from collections.abc import Iterable
from typing import Any

from django.db import models
from django.db.models.functions import StrIndex
from django.db.models.lookups import GreaterThan

# Letters whose stroke or ligature is no accent to Unicode, but is to someone typing a name.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "’": "'"}
)


def folded(text: str) -> str:
    """Text without case or accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def terms_of(values: Iterable[Any]) -> str:
    """The words among these values, and in those that are lists, once each."""
    each = (item for value in values for item in (value if isinstance(value, list) else [value]))
    return " ".join(dict.fromkeys(folded(" ".join(item for item in each if isinstance(item, str))).split()))


class SortKey(models.TextField):
    """Sorts by code point, as SQLite and Python do. PostgreSQL would go by its server's language."""

    def db_parameters(self, connection: Any) -> Any:
        return {
            **super().db_parameters(connection),
            "collation": "C" if connection.vendor == "postgresql" else None,
        }


@models.CharField.register_lookup
@models.TextField.register_lookup
class Holds(models.Lookup):
    """As `contains`, but the word reaches the database as it is, so prepared SQL can serve every search."""

    lookup_name = "holds"

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return compiler.compile(GreaterThan(StrIndex(self.lhs, models.Value(self.rhs)), 0))  # type: ignore[no-any-return]
