"""A player proposes a companion's advancement, and the GM approves it (P3, P5)."""

from dataclasses import asdict, dataclass, field
from uuid import UUID

from campaign import access, limits
from campaign.actions import companions
from campaign.journal import Change, action, gm_action
from campaign.models import Companion, Proposal
from campaign.queries import advancement as queries
from campaign.queries import leadership
from rules import advancement
from rules.advancement import Choices
from rules.refusals import Refusal


@dataclass(frozen=True)
class Step:
    choices: Choices = field(default_factory=Choices)
    # For a cohort: the level to be gained, and their classes after it.
    level: int | None = None
    classes: str = ""


@action("advancing a companion", player_may_undo=True)
def advance(change: Change, npc_id: UUID, *, step: Step, text: str = "") -> None:
    """A GM's counts at once. A player's waits, and takes the place of their last."""
    companion = access.own_companion(change.viewer, npc_id)
    step, waiting = _allowed(change, companion, step), queries.proposal(companion)
    if step == Step():
        raise Refusal("Choose something first.")
    if change.viewer.is_gm:
        if waiting:
            change.remove(waiting)
        _apply(change, companion, step, text)
        return
    change.rely_on(companion)
    row = change.edit(waiting or Proposal(pc=companion.pc, npc=companion.npc))
    row.choices, row.level, row.classes = asdict(step.choices), step.level, step.classes
    row.text, row.version = text, change.revision
    companions.tell_master(change, "advancement_proposed", companion, **asdict(step), text=text)


@action("putting off a companion’s advancement", player_may_undo=True)
def put_off(change: Change, npc_id: UUID) -> None:
    """Stop the reminder until the master's next level. What is unchosen stays open."""
    companion = access.own_companion(change.viewer, npc_id)
    change.edit(companion).settled_at = companion.pc.level
    companions.tell_master(change, "advancement_put_off", companion)


@gm_action("approving a companion’s advancement")
def approve_proposal(change: Change, npc_id: UUID, *, version: int) -> None:
    companion, row = _take(change, npc_id, version)
    step = Step(Choices(**row.choices), row.level, row.classes)
    _apply(change, companion, _allowed(change, companion, step), "")


@action("dropping a proposed advancement")
def drop_proposal(change: Change, npc_id: UUID, *, version: int, note: str = "") -> None:
    companion, _ = _take(change, npc_id, version)
    gm = change.viewer.is_gm
    outcome = "declined" if gm else "withdrawn"
    companions.tell_master(change, "advancement_dropped", companion, outcome=outcome, text=note if gm else "")


def _take(change: Change, npc_id: UUID, version: int) -> tuple[Companion, Proposal]:
    companion = access.own_companion(change.viewer, npc_id)
    row = queries.proposal(companion)
    if row is None or row.version != version:
        raise Refusal("This proposal has changed since you saw it. Have another look.")
    change.remove(row)
    return companion, row


def _allowed(change: Change, companion: Companion, step: Step) -> Step:
    due = queries.due(companion, leadership.retinue(change.viewer, companion.pc))
    if due is None:
        raise Refusal(f"{companion.npc.name} does not advance, unless the GM edits their numbers.", rule="P3")
    if due.why_not:
        raise Refusal(due.why_not, rule="P5")
    if step.level != due.level:
        raise Refusal(f"{companion.npc.name}’s level has changed since. Have another look.")
    if any(len(each) > limits.CHOICES for each in asdict(companion.chosen.then(step.choices)).values()):
        raise Refusal(f"A companion has at most {limits.CHOICES} choices of each sort.")
    if due.level:
        choices = advancement.allowed_for_cohort(due.level, companion.chosen, step.choices)
        return Step(choices, due.level, step.classes or companion.classes)
    choices = advancement.allowed(companion.build, step.choices)
    return Step(choices if choices != Choices(evolutions=companion.evolutions) else Choices())


def _apply(change: Change, companion: Companion, step: Step, text: str) -> None:
    change.edit(companion)
    scores = {"Intelligence": companion.intelligence} | companion.numbers
    for ability in step.choices.increases:
        if score := scores.get(ability):
            scores[ability] = score + 1
            companion.numbers = companion.numbers | {ability: score + 1}
    for name, value in asdict(companion.chosen.then(step.choices)).items():
        setattr(companion, name, value)
    companion.settled_at = companion.pc.level
    if step.level:
        companion.level, companion.classes = step.level, step.classes
        companions.share_level(change, companion)
    companions.tell(change, "advanced", companion, **asdict(step), text=text)
