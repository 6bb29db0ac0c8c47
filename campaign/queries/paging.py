from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Page[T]:
    """One page of a list. Unlike Django's, it never counts the whole."""

    items: Sequence[T]
    number: int
    more: bool

    @classmethod
    def of(cls, items: Sequence[T], number: int, size: int) -> Page[T]:
        """From the rows in `window(number, size)`."""
        return cls(items[:size], number, len(items) > size)


def window(number: int, size: int) -> slice:
    """The page's rows and one more, which tells whether another page follows."""
    return slice((number - 1) * size, number * size + 1)
