from typing import Annotated, Any
from uuid import UUID

from pydantic import Field

from campaign import limits
from campaign.actions import advancement, training
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body, Noted, Versioned, gathered
from campaign.api.routing import write
from campaign.api.shapes import Row, Shape, at
from rules.advancement import Choices
from rules.checks import situational
from rules.levels import TOP_LEVEL
from rules.skills import ABILITIES
from rules.training import Subject


class Room(Shape):
    feats: int
    skill_ranks: int
    increases: int
    bonus_tricks: int
    evolution_points: int


class Gain(Row):
    what: str
    before: str
    after: str


class Growth(Shape):
    """What is due to a companion at its master's level."""

    npc: s.Named = at("companion.npc")
    room: Room
    gains: list[Gain]
    level: int | None
    why_not: str


class Proposal(Shape):
    npc_id: UUID
    version: int
    choices: dict[str, list[str] | dict[str, int]]
    level: int | None
    classes: str
    text: str


@write("/companions/{npc_id}/advance", advancement.advance, name="advance_companion")
class AdvanceCompanion(Body):
    """A GM's counts at once, and a player's waits for them."""

    feats: v.Names = []
    skills: v.Counts = {}
    increases: Annotated[list[Annotated[str, v.one_of(ABILITIES)]], v.at_most(limits.CHOICES)] = []
    bonus_tricks: v.Names = []
    evolutions: v.Counts = Field({}, description="An eidolon's are all chosen afresh.")
    level: Annotated[int, v.whole(1, TOP_LEVEL + 1)] | None = Field(None, description="A cohort's next.")
    classes: v.Words = ""
    text: v.Prose = ""

    def arguments(self) -> dict[str, Any]:
        return gathered(super().arguments(), choices=Choices, step=advancement.Step)


@write("/companions/{npc_id}/advance/drop", advancement.drop_proposal)
class DropProposal(Versioned, Noted):
    pass


write("/companions/{npc_id}/advance/approve", advancement.approve_proposal)(Versioned)
write("/companions/{npc_id}/advance/later", advancement.put_off)(Body)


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
