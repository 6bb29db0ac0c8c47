from typing import Any
from uuid import UUID

from pydantic import Field

from campaign.actions import training
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body, Noted
from campaign.api.routing import write
from campaign.api.shapes import Shape, at
from rules.checks import situational
from rules.training import Subject


class Lesson(Shape):
    id: UUID = at("lesson.id")
    npc: s.Named = at("companion.npc")
    state: str = at("lesson.state")
    subject: str = at("lesson.subject")
    name: str = at("lesson.name")
    by_trainer: bool = at("lesson.by_trainer")
    days: int = at("lesson.days")
    check_on: int = at("lesson.check_on")
    ends_on: int = at("lesson.ends_on")
    check_is_due: bool


@write("/companions/{npc_id}/handle", training.handle_animal)
class HandleAnimal(Body):
    command: v.Words = ""
    push: v.Flag = Field(False, description="For what is not a trick that it knows.")
    hurt: v.Flag = False
    beast: v.Flag = False
    die: v.Die | None = None
    modifier: v.Bonus = Field(0, description="A GM's only.")
    reason: v.Words = ""
    numbers: v.Numbers = {}

    def arguments(self) -> dict[str, Any]:
        values = super().arguments()
        values["extras"] = situational(values.pop("modifier"), values.pop("reason"))
        return values


@write("/companions/{npc_id}/lessons", training.teach)
class Teach(Body):
    """A GM's lesson begins at once, and a player's waits for them."""

    RENAMED = dict.fromkeys(Subject, "name")
    subject: Subject
    name: v.Name
    by_trainer: v.Flag = False
    days: v.Days | None = None
    numbers: v.Numbers = {}


@write("/lessons/{lesson_id}/allow", training.allow_lesson)
class AllowLesson(Body):
    days: v.Days | None = None
    dc: v.Score | None = None


@write("/lessons/{lesson_id}/roll", training.roll_lesson)
class RollLesson(Body):
    die: v.Die | None = None
    numbers: v.Numbers = {}


write("/lessons/{lesson_id}/drop", training.drop_lesson)(Noted)
