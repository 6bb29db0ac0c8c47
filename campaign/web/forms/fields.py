"""Form fields that read what people really type."""

import re
from collections import Counter
from typing import Any
from unicodedata import normalize

from django import forms
from django.utils.text import normalize_newlines

from campaign import limits
from campaign.transfer import pictures
from campaign.transfer.typed import plain, quoted, whole_number
from campaign.web.templating import numeral
from rules import honor
from rules.bonds import TOP_RANK, checked_figures
from rules.refusals import Refusal


class Number(forms.Field):
    def __init__(self, least: int, most: int, *, blank: int | None = None, required: bool = True) -> None:
        super().__init__(required=required and blank is None)
        self.least, self.most, self.blank = least, most, blank
        self.error_messages["required"] = f"Enter a whole number from {numeral(least)} to {numeral(most)}."

    def to_python(self, value: Any) -> int | None:
        if not (value or "").strip():
            return self.blank
        number = whole_number(value)
        if number is None or not self.least <= number <= self.most:
            raise forms.ValidationError(self.error_messages["required"])
        return number


class Measure(Number):
    """A number that people write with a tail: "2,000 gp", or the "+6/+1" of a base attack bonus."""

    def __init__(self, least: int, most: int, tail: str, *, required: bool = True) -> None:
        super().__init__(least, most, required=required)
        self.tail = re.compile(f"(?:{tail})$", re.IGNORECASE)

    def to_python(self, value: Any) -> int | None:
        return super().to_python(self.tail.sub("", (value or "").strip()[: limits.NAME]))


class Words(forms.CharField):
    """One line of text."""

    def __init__(self, most: int = limits.NAME, *, asking: str = "") -> None:
        super().__init__(max_length=most, required=bool(asking), error_messages={"required": asking})

    def to_python(self, value: Any) -> str:
        return plain(value or "")


class Prose(forms.CharField):
    def __init__(self, most: int = limits.TEXT, *, asking: str = "") -> None:
        super().__init__(max_length=most, required=bool(asking), error_messages={"required": asking})

    def to_python(self, value: Any) -> str:
        return normalize_newlines(value or "").strip()


class Pasted(Prose):
    """Rows of cells. A leading tab is an empty cell, so trimming it would shift the columns."""

    def __init__(self, *, asking: str = "") -> None:
        super().__init__(limits.FORM_BYTES, asking=asking)

    def to_python(self, value: Any) -> str:
        return normalize_newlines(value or "").rstrip()


class Tick(forms.BooleanField):
    def __init__(self) -> None:
        super().__init__(required=False)


class Several(forms.Field):
    """A name that the form repeats, each value read by another field. A problem names the one at fault."""

    widget = forms.MultipleHiddenInput

    def __init__(self, each: forms.Field) -> None:
        super().__init__(required=False)
        self.each = each

    def clean(self, value: Any) -> list[Any]:
        cleaned = []
        for index, text in enumerate(value or ()):
            try:
                cleaned.append(self.each.clean(text))
            except forms.ValidationError as error:
                raise forms.ValidationError(error.messages[0], code=f"#{index}") from None
        return cleaned


class Names(forms.CharField):
    def __init__(self, most: int = 10_000, apart_by: str = "[,;]") -> None:
        super().__init__(required=False, max_length=most)
        self.separator = re.compile(apart_by)

    def clean(self, value: Any) -> list[str]:
        return [name for each in self.separator.split(super().clean(value)) if (name := plain(each))]


class Tags(Names):
    def __init__(self) -> None:
        super().__init__(limits.TEXT, ",")


class Counts(forms.Field):
    """As in “Stealth 2, Swim 1”."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def clean(self, value: Any) -> dict[str, int]:
        found = Counter[str]()
        for each in Names().clean(value):
            name, _, number = each.rpartition(" ")
            if not name or not 0 < (count := whole_number(number) or 0) < 100:
                raise forms.ValidationError(f"Put a number from 1 to 99 after {quoted(each)}.")
            found[name.rstrip(": ")] += count
        return dict(found)


class Figures(forms.CharField):
    """The ten totals of R2, apart by commas or spaces."""

    def clean(self, value: Any) -> list[int] | None:
        if not (text := super().clean(value)):
            return None
        # Where spaces alone give the ten, a comma inside one of them marks thousands.
        words = [word for each in text.replace(";", " ").split() if (word := each.strip(","))]
        if len(words) != TOP_RANK:
            words = " ".join(words).replace(",", " ").split()
        figures = list(map(Number(0, limits.POINTS).clean, words))
        try:
            return list(checked_figures(figures))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class ChallengeRating(Words):
    def to_python(self, value: Any) -> str:
        # NFKC spells ½ with a fraction slash.
        typed = (
            normalize("NFKC", super().to_python(value)[: limits.NAME])
            .replace("⁄", "/")
            .upper()
            .removeprefix("CR")
        )
        cr = "/".join(part.strip() for part in typed.split("/"))
        if cr and cr not in honor.CRS:
            raise forms.ValidationError(honor.NOT_A_CR)
        return cr


class Picture(forms.FileField):
    def __init__(self) -> None:
        super().__init__(required=False)

    def clean(self, data: Any, initial: Any = None) -> Any:
        upload = super().clean(data, initial)
        try:
            return pictures.read(upload) if upload else None
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class Upload(forms.FileField):
    def __init__(self) -> None:
        super().__init__(required=False, error_messages={"empty": "That file is empty."})

    def clean(self, data: Any, initial: Any = None) -> bytes:
        upload = super().clean(data, initial)
        return bytes(upload.read()) if upload else b""


def ids() -> Several:
    return Several(forms.UUIDField())


def optional_id() -> forms.UUIDField:
    return forms.UUIDField(required=False)


def revision() -> Number:
    return Number(0, limits.REVISIONS)


def gp(least: int = 1) -> Number:
    return Measure(least, limits.GP, "gp", required=False)


def bonus() -> Number:
    return Number(-limits.BONUS, limits.BONUS, blank=0)


def die() -> Number:
    return Number(1, 20, required=False)


def one_of(
    choices: Any, *, asking: str = "Choose one.", coerce: Any = str, required: bool = True
) -> forms.Field:
    messages = {"required": asking, "invalid_choice": asking}
    return forms.TypedChoiceField(
        choices=[(each, each) for each in choices],
        coerce=coerce,
        error_messages=messages,
        required=required,
        empty_value="" if coerce is str else None,
    )
