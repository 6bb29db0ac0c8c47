"""What a request says, and its turning into an action's arguments."""

from dataclasses import fields
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from campaign.api import values as v
from campaign.journal import Basis
from campaign.queries import npcs

_ABSENT = object()
# The default of a field that keeps its stored value unless it is sent.
KEPT: Any = Field(default_factory=lambda: _ABSENT)


# Its fields are an action's keyword arguments. A subclass's docstring describes its endpoint.
class Body(BaseModel):
    # Where an action's refusal calls a field by the name that it has on a page.
    RENAMED: ClassVar[dict[str, str]] = {}

    model_config = ConfigDict(extra="forbid")

    def arguments(self) -> dict[str, Any]:
        return {name: value for name, value in self if value is not _ABSENT}

    def own_name_for(self, field: str) -> str:
        if any(name.endswith("numbers") and isinstance(sent, dict) and field in sent for name, sent in self):
            return f"numbers.{field}"
        return self.RENAMED.get(field, field.replace(":", "."))


class Edit(Body):
    seen: v.Revision | None = Field(
        None, description="The revision that you read. With it, a clash with a later change is refused."
    )

    def arguments(self) -> dict[str, Any]:
        values = super().arguments()
        seen = values.pop("seen")
        return values | {"basis": None if seen is None else Basis(seen)}


class Noted(Body):
    note: v.Prose = Field("", description="From a GM, to the player.")


class Versioned(Body):
    version: v.Revision = Field(description="The version that you read, so that you act on what you saw.")


class Reasoned(Body):
    reason: v.Reason


def gathered(values: dict[str, Any], **groups: Any) -> dict[str, Any]:
    """Bodies are flat, and actions take some of their values together in a dataclass."""
    for name, group in groups.items():
        values[name] = group(
            **{each.name: values.pop(each.name) for each in fields(group) if each.name in values}
        )
    return values


class Finding(BaseModel):
    q: v.Line = ""
    page: v.PageNumber = 1

    @property
    def search(self) -> npcs.Search:
        return npcs.Search(**dict(self))


class Filtering(Finding):
    show: Annotated[str, v.one_of(npcs.SHOWN)] = Field("", description="Counts for a GM only.")
    tag: v.Words = Field("", description="Counts for a GM only.")
