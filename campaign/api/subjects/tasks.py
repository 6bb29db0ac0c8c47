from typing import Annotated, Any
from uuid import UUID

from ninja import Query
from pydantic import BaseModel, Field

from campaign import access
from campaign.access import Viewer
from campaign.actions import tasks
from campaign.actions.honor_spending import Pricing
from campaign.api import shapes as s
from campaign.api import values as v
from campaign.api.bodies import Body, Noted, Reasoned, gathered
from campaign.api.routing import read, write
from campaign.api.shapes import Page, Shape, at
from campaign.api.subjects.honor_spending import FavorPricing
from campaign.api.subjects.troubles import Plight
from campaign.models import Task as TaskRow
from campaign.queries import negotiations
from campaign.queries import tasks as queries
from rules.checks import situational
from rules.contacts import LEAST_RISK, MOST_RISK
from rules.tasks import MOST_EXTRA_TIME, Job, check_named


class Errand(Shape):
    """A task without its terms, and without its outcome until that is reported."""

    id: UUID
    npc_id: UUID
    state: str
    text: str
    price: str
    enticement_gp: int | None
    due_on: int | None
    outcome: str
    report: str
    offers_enticement: bool
    may_withdraw: bool
    may_ask_again: bool
    wait_until: int | None


class Task(Shape):
    id: UUID
    pc_id: UUID
    npc_id: UUID
    state: str
    text: str
    offers_enticement: bool
    offers_honor: bool
    die: int | None
    retry: bool
    risk: int
    effective_risk: int
    cr: str
    check: str = at("check_name")
    dc_modifier: int = at("modifier")
    long_term: bool
    extra_time: int
    price: str
    enticement_gp: int | None
    due_on: int | None
    outcome: str
    report: str


class Posting(Shape):
    task: Task
    npc: str = at("task.npc.name")
    due: bool


class Board(Shape):
    asked: list[Posting]
    running: list[Posting]
    due: list[Posting]
    troubles: list[Plight] = at("plights")
    closed: Page[Posting]


@read("/tasks", Board, gm_only=True)
def get_task_board(viewer: Viewer, page: v.PageNumber = 1) -> object:
    return queries.board(viewer, page)


class Assessment(Shape):
    """A figure is null while a number that it needs has not been entered."""

    trust: int
    effective_risk: int = at("risk")
    too_risky: bool
    enticement_helps: bool
    enticement_gp: int | None
    aid: str
    loan_gp: int | None
    chance_of_agreeing: float | None = at("contest.chance", default=None)
    challenge: s.Challenge | None
    critical_chance: float | None


class AssessedTask(Shape):
    task: Task
    odds: Assessment


class Supposing(BaseModel):
    risk: Annotated[int, v.within(LEAST_RISK, MOST_RISK)] | None = None
    cr: v.ChallengeRating | None = None
    check: v.Words = ""


@read("/tasks/{task_id}", AssessedTask, gm_only=True)
def get_task(viewer: Viewer, task_id: UUID, supposing: Query[Supposing]) -> object:
    """With the odds on its terms, or on those supposed."""
    task, tie = access.about_contact(viewer, TaskRow, task_id)
    terms = negotiations.Terms.of(task).but(**dict(supposing))
    return {"task": task, "odds": negotiations.Assessment(viewer, tie, terms)}


@write("/pcs/{pc_id}/contacts/{npc_id}/tasks", tasks.ask_task)
class AskTask(Body):
    text: v.Saying
    enticement: v.Flag = Field(False, description="Offered if it is needed, as honor is.")
    honor: v.Flag = False
    die: v.Die | None = None
    again: UUID | None = Field(None, description="The failed task that this repeats.")
    waive: v.Flag = Field(False, description="A GM cuts the wait short.")
    numbers: v.Numbers = {}

    def arguments(self) -> dict[str, Any]:
        return gathered(super().arguments(), offer=tasks.Offer)


class Parley(Body):
    risk: v.Risk
    die: v.Die | None = None
    their_die: v.Die | None = None
    modifier: v.Bonus = 0
    reason: v.Words = ""
    reply: v.Prose = ""
    numbers: v.Numbers = {}
    their: v.Totals = Field({}, description="The contact's numbers, where they are lacking.")

    def arguments(self) -> dict[str, Any]:
        values = super().arguments()
        values["situational"] = situational(values.pop("modifier"), values.pop("reason"))
        values["profile"] = {"numbers": values.pop("their")}
        return gathered(values, parley=tasks.Parley)


@write("/tasks/{task_id}/negotiate", tasks.negotiate)
class Negotiate(Parley):
    cr: v.ChallengeRating
    check: v.Name = Field(description="What the contact will roll.")
    dc_modifier: v.Bonus = 0
    long_term: v.Flag = False
    extra_time: Annotated[int, v.whole(0, MOST_EXTRA_TIME)] = 0
    enticed: v.Flag = False
    retry: v.Flag | None = Field(
        None, description="They have failed this before. Null takes the task's `retry`."
    )
    overrule: v.Flag = False
    price: v.Line = ""
    favor: FavorPricing | None = Field(None, description="Honor buys their agreement, in place of the roll.")

    def arguments(self) -> dict[str, Any]:
        values = super().arguments()
        values |= {"modifier": values.pop("dc_modifier"), "check": check_named(self.check)}
        values |= {"retry": bool(self.retry), "retry_as_asked": self.retry is None}
        values["favor"] = self.favor and Pricing(**dict(self.favor))
        return gathered(values, job=Job, terms=negotiations.Terms)


write("/tasks/{task_id}/raise-risk", tasks.raise_risk)(Parley)


@write("/tasks/{task_id}/correct", tasks.correct_task)
class CorrectTask(Reasoned):
    cr: v.ChallengeRating
    modifier: v.Bonus = Field(alias="dc_modifier")
    days_left: Annotated[int, v.whole(0, 999)]


@write("/tasks/{task_id}/roll", tasks.roll_task)
class RollTask(Body):
    die: v.Die | None = None


@write("/tasks/{task_id}/report", tasks.report_task)
class ReportTask(Body):
    """Only now does the player learn the outcome."""

    text: v.Prose | None = Field(None, description="Null takes what they said on abandoning it, if anything.")


write("/tasks/{task_id}/call-off", tasks.call_off_task)(Noted)
