"""What answers are made of. A shape names each field that it takes, so a new column never leaks by itself."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from pydantic import AliasPath, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from campaign import wording
from campaign.api.values import one_of
from campaign.queries.journal import Told
from rules import bonds, gifts


def at(path: str, **options: Any) -> Any:
    """For a field that the query keeps under another name, such as "pair.pc_id"."""
    return Field(validation_alias=AliasPath(*path.split(".")), **options)


def _name_in(enum: Callable[[int], Any]) -> BeforeValidator:
    return BeforeValidator(lambda value: enum(value).name.lower())


Quality = Annotated[str, one_of([each.name.lower() for each in gifts.Quality]), _name_in(gifts.Quality)]
Affinity = Annotated[str, one_of([each.name.lower() for each in bonds.Affinity]), _name_in(bonds.Affinity)]
# Reads a dict as a list of rows.
PAIRS = BeforeValidator(lambda found: list(found.items()))
Lacking = Annotated[
    list[Annotated[str, BeforeValidator(lambda check: check.name)]],
    Field(description="What the sheet must be given, in `numbers`, before this can be rolled."),
]


class Shape(BaseModel):
    model_config = ConfigDict(
        from_attributes=True, hide_input_in_errors=True, json_schema_serialization_defaults_required=True
    )


class Row(Shape):
    """Read from a tuple, in the order of its fields."""

    @model_validator(mode="before")
    @classmethod
    def _by_place(cls, row: tuple[Any, ...]) -> dict[str, Any]:
        return dict(zip(cls.model_fields, row, strict=True))


class Page[T](Shape):
    items: list[T]
    page: int = at("number")
    more: bool


class Named(Shape):
    id: UUID
    name: str


class Face(Named):
    title: str
    portrait_id: UUID | None
    fate: str


class Modifier(Shape):
    label: str
    amount: int


class Challenge(Shape):
    check: str = at("check.name")
    dc: int
    modifiers: list[Modifier]
    bonus: int
    chance: float


class Bond(Shape):
    rank: int
    points: int
    target: int
    needed: int
    ready: bool
    complete: bool
    failures: int
    passed: int


class Line(Shape):
    id: UUID
    kind: str
    topic: str
    pc_id: UUID | None
    pc: str
    npc_id: UUID | None
    npc: str
    text: str
    arithmetic: str
    reply: str
    gm_only: bool
    data: dict[str, Any] = Field(description="What the text is made from. Its keys depend on `kind`.")

    @model_validator(mode="before")
    @classmethod
    def _worded(cls, told: Told) -> dict[str, Any]:
        return told._asdict() | {"text": wording.sentence(told), "arithmetic": wording.arithmetic(told)}


class Entry(Shape):
    id: UUID
    revision: int
    author: str
    at: datetime
    milestone: int
    chapter: int
    position: int
    day: int
    undone: bool
    may_undo: bool
    lines: list[Line]


class Added(Row):
    kind: str
    id: UUID


class Result(Shape):
    changed: bool = Field(description="False if things were so already.")
    revision: int = Field(description="The entry's. It is also the version of a request that this made.")
    entry: Entry | None
    more_lines: bool = Field(description="The journal has the rest.")
    added: list[Added]
