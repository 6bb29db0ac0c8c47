from collections.abc import Iterable


class Refusal(Exception):
    """Something that cannot be done, in words fit to show to whoever tried it."""

    def __init__(self, message: str, *, rule: str = "", field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.rule = rule
        self.field = field


class MissingNumbers(Refusal):
    """A roll needs numbers that are not on the sheet yet. Troth asks, and never guesses."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(dict.fromkeys(names))
        super().__init__(f"This roll needs {' and '.join(self.names)} from the sheet.", rule="K3")
