from typing import Annotated, Any
from uuid import UUID

from pydantic import BeforeValidator, Field

from campaign import access
from campaign.access import Viewer
from campaign.actions import companions
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import KEPT, Body, Edit, gathered
from campaign.api.routing import read, write
from campaign.api.shapes import Shape, at
from campaign.api.subjects.advancement import Growth, Proposal
from campaign.api.subjects.plot_hooks import Hook
from campaign.api.subjects.training import Lesson
from campaign.models import Companion as Role
from campaign.queries import companions as queries
from campaign.queries import faces, plot_hooks
from campaign.queries.recruiting import Recruit
from rules.companions import Kind
from rules.levels import TOP_LEVEL


class Kept(Shape):
    npc: s.Named
    pc_id: UUID
    kind: str
    state: str
    summary: str


class Vacancy(Shape):
    former: s.Named = at("former.npc")
    days_left: int


class Household(Shape):
    pc: s.Named = at("retinue.pc")
    companions: list[Kept] = at("retinue.companions")
    followers: int
    vacancies: list[Vacancy]


class Roster(Shape):
    households: list[Household]
    handed: list[Kept] = Field(description="Other PCs' companions that this member plays.")
    due: Annotated[list[UUID], BeforeValidator(sorted)] = Field(description="Those with something to gain.")


@read("/companions", Roster)
def list_companions(viewer: Viewer) -> object:
    return queries.roster(viewer)


class Nature(Shape):
    name: str
    will: str
    wont: str
    sway: str


class Particulars(Kept):
    nature: Nature
    control: str
    expires_on: int | None
    left_on: int | None = at("gone_since")
    cause: str
    unwilling: bool
    biography: str
    gender: str
    race: str
    classes: str
    profession: str
    base: str
    level: int
    effective_level: int
    alignment: str
    awakened: bool
    numbers: dict[str, int | None]
    figures: Annotated[dict[str, str], BeforeValidator(dict)] = at("stage.figures")
    abilities: list[str]
    negative_levels: int
    constitution_drain: int
    feats: list[str]
    skills: dict[str, int]
    increases: list[str]
    evolutions: dict[str, int]
    tricks: list[str]
    bonus_tricks: list[str]
    languages: list[str]


class Affairs(Shape):
    due: Growth | None
    proposal: Proposal | None
    lesson: Lesson | None = at("teaching")
    vacancy: Vacancy | None


class Companion(Shape):
    npc: s.Face
    companion: Particulars
    handed_to: str | None
    affairs: Affairs | None = Field(description="Null for one who has only been handed it.")
    hooks: list[Hook]


@read("/companions/{npc_id}", Companion)
def get_companion(viewer: Viewer, npc_id: UUID) -> object:
    found = access.companion(viewer, npc_id)
    return {
        "npc": faces.of(viewer, found.npc),
        "companion": found,
        "handed_to": found.handler_id and queries.players(viewer)[found.handler_id],
        "affairs": queries.affairs(viewer, found),
        "hooks": plot_hooks.hooks(viewer, npc_id),
    }


class Who(Body):
    gender: v.Words = KEPT
    race: v.Words = KEPT
    profession: v.Words = KEPT
    base: v.Words = KEPT


class Build(Body):
    classes: v.Words = KEPT
    level: Annotated[int, v.whole(0, TOP_LEVEL)] = KEPT
    alignment: v.Alignment = KEPT


@write("/pcs/{pc_id}/companions", companions.add_companion)
class AddCompanion(Who, Build):
    """A new one by `name`, or a known NPC or follower by `npc_id`."""

    kind: Kind
    npc_id: UUID | None = None
    name: v.Words = ""
    numbers: v.Totals = {}
    days: v.Days | None = None
    counting_level: v.Level | None = None
    waiver: v.Line = Field("", description="A reason to allow what a rule would refuse.")

    def arguments(self) -> dict[str, Any]:
        values = super().arguments()
        named = (*Who.model_fields, *Build.model_fields, "numbers")
        values["details"] = {name: values.pop(name) for name in named if name in values}
        return gathered(values, recruit=Recruit)


@write("/companions/{npc_id}", companions.edit_companion)
class EditCompanion(Who, Edit):
    """A player can rename only a companion that is part of their PC's own story."""

    name: v.Name = KEPT
    biography: v.Prose = KEPT


@write(
    "/companions/{npc_id}/numbers", companions.edit_companion, name="edit_companions_numbers", gm_only=True
)
class EditNumbers(Build, Edit):
    """`numbers` adds to its own. Any other value is replaced."""

    control: Annotated[str, v.one_of(Role.Control.values)] = KEPT
    more_numbers: v.Totals = Field({}, alias="numbers")
    awakened: v.Flag = KEPT
    levels_behind: Annotated[int, v.whole(-TOP_LEVEL, TOP_LEVEL)] = KEPT
    expires_on: v.Day | None = KEPT
    negative_levels: v.Count = KEPT
    constitution_drain: v.Count = KEPT
    feats: v.Names = KEPT
    skills: v.Counts = KEPT
    increases: v.Names = KEPT
    evolutions: v.Counts = KEPT
    tricks: v.Names = KEPT
    bonus_tricks: v.Names = KEPT
    languages: v.Names = KEPT
