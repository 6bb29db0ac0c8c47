"""Handle Animal, and lessons that take their time on the calendar (P2, P3)."""

from collections.abc import Iterable
from uuid import UUID

from campaign import access
from campaign.actions import companions, pcs, rolls
from campaign.journal import Change, action, gm_action
from campaign.models import PC, Companion, Lesson, Topic
from campaign.queries import training as queries
from campaign.queries.training import Teaching
from rules import training
from rules.checks import Modifier, Roll
from rules.refusals import Refusal
from rules.training import Subject

State = Lesson.State


@action("a Handle Animal check")
def handle_animal(
    change: Change,
    npc_id: UUID,
    *,
    command: str = "",
    push: bool = False,
    hurt: bool = False,
    beast: bool = False,
    die: int | None = None,
    extras: Iterable[Modifier] = (),
    numbers: pcs.Numbers | None = None,
) -> None:
    companion = _at_hand(change, npc_id, extras)
    if not companion.is_handled:
        raise Refusal(f"{companion.npc.name} takes orders without Handle Animal.", rule="P2")
    if not (push or companion.pupil.knows(command.casefold())):
        raise Refusal(
            f"{companion.npc.name} does not know that trick, and has to be pushed.", field="command"
        )
    pcs.remember(change, companion.pc, numbers)
    terms = {"linked": companion.is_linked, "push": push, "hurt": hurt, "beast": beast}
    roll = Roll(training.handling(companion.pc.sheet, **terms, extras=extras), change.d20(die))
    change.refer_to(companion)
    rolls.tell_roll(change, "handled", Topic.COMPANIONS, companion, roll, {}, push=push, text=command)


@action("starting a lesson", player_may_undo=True)
def teach(
    change: Change,
    npc_id: UUID,
    *,
    subject: Subject,
    name: str,
    by_trainer: bool = False,
    days: int | None = None,
    numbers: pcs.Numbers | None = None,
) -> None:
    """A GM's begins at once. A player's waits for the GM, who settles the time and any trainer's fee."""
    companion = _at_hand(change, npc_id)
    if subject not in queries.can_learn(companion):
        raise Refusal(f"{companion.npc.name} cannot be taught that.", rule="P2", field="subject")
    if queries.of(change.viewer, companion):
        raise Refusal(f"{companion.npc.name} can take one lesson at a time.", rule="P3")
    if not name:
        raise Refusal(f"Say which {subject}.", field=subject)
    course = training.course(companion.pupil, subject, name)
    if course.dc and not by_trainer:
        pcs.remember(change, companion.pc, numbers)
        training.teaching(companion.pc.sheet, course.dc, linked=companion.is_linked)
    change.rely_on(companion)
    lesson = change.add(
        Lesson(pc=companion.pc, npc=companion.npc, subject=subject.value, by_trainer=by_trainer)
    )
    lesson.name = name if subject is Subject.LANGUAGE else name.casefold()
    lesson.dc, lesson.days = None if by_trainer else course.dc, course.days
    if change.viewer.is_gm:
        _begin(change, companion, lesson, days)
    else:
        _tell(change, "lesson_asked", companion, lesson)


@gm_action("allowing a lesson")
def allow_lesson(change: Change, lesson_id: UUID, *, days: int | None = None, dc: int | None = None) -> None:
    lesson, companion, _ = _teaching(change, lesson_id)
    if lesson.state != State.ASKED:
        raise Refusal("This lesson has begun already.")
    change.edit(lesson).dc = lesson.dc and (dc or lesson.dc)
    _begin(change, companion, lesson, days)


@action("a lesson’s check")
def roll_lesson(
    change: Change, lesson_id: UUID, *, die: int | None = None, numbers: pcs.Numbers | None = None
) -> None:
    lesson, companion, is_due = _teaching(change, lesson_id)
    if not is_due:
        raise Refusal("This lesson has no check to roll now.", rule="P3")
    pcs.remember(change, companion.pc, numbers)
    challenge = training.teaching(companion.pc.sheet, lesson.dc or 0, linked=companion.is_linked)
    roll, left = Roll(challenge, change.d20(die)), max(lesson.ends_on - change.campaign.days.elapsed, 0)
    rolls.tell_roll(
        change, "lesson_check", Topic.COMPANIONS, companion, roll, {}, what=lesson.name, days=left
    )
    if not roll.passed:
        change.remove(lesson)
    elif left:
        change.edit(lesson).state = State.ASSURED.value
    else:
        _learn(change, companion, lesson)


@action("calling off a lesson")
def drop_lesson(change: Change, lesson_id: UUID, *, note: str = "") -> None:
    lesson, companion, _ = _teaching(change, lesson_id)
    change.remove(lesson)
    _tell(change, "lesson_dropped", companion, lesson, text=note if change.viewer.is_gm else "")


def finish(change: Change, pc: PC, lesson: Lesson) -> None:
    _learn(change, access.one(access.companions(change.viewer, npc=lesson.npc_id)), lesson)


def _at_hand(change: Change, npc_id: UUID, extras: Iterable[Modifier] = ()) -> Companion:
    companion = access.own_companion(change.viewer, npc_id)
    if extras:
        rolls.require_gm_to_modify(change)
    if not companion.is_serving:
        raise Refusal(f"{companion.npc.name} is no longer with {companion.pc.name}.")
    return companion


def _teaching(change: Change, lesson_id: UUID) -> Teaching:
    lesson = access.one(Lesson.objects.filter(id=lesson_id, campaign=change.campaign))
    return queries.teaching(change.viewer, lesson, access.own_companion(change.viewer, lesson.npc_id))


def _begin(change: Change, companion: Companion, lesson: Lesson, days: int | None) -> None:
    today, lesson.days = change.campaign.days.elapsed, days or lesson.days
    lesson.check_on, lesson.ends_on = today + training.check_after(lesson.days), today + lesson.days
    lesson.state = (State.UNDER_WAY if lesson.dc else State.ASSURED).value
    _tell(change, "lesson_begun", companion, lesson, days=lesson.days)


def _learn(change: Change, companion: Companion, lesson: Lesson) -> None:
    change.remove(lesson)
    try:
        course = training.course(companion.pupil, Subject(lesson.subject), lesson.name)
    except Refusal as refusal:
        # Its tricks or Intelligence were edited meanwhile, which must not stop the calendar.
        _tell(change, "lesson_dropped", companion, lesson, text=refusal.message)
        return
    change.edit(companion)
    companion.tricks, companion.languages = list(course.tricks), list(course.languages)
    companions.tell(change, "learned", companion, subject=lesson.subject, what=lesson.name)


def _tell(change: Change, kind: str, companion: Companion, lesson: Lesson, **data: str | int) -> None:
    details = {"subject": lesson.subject, "what": lesson.name, "by_trainer": lesson.by_trainer}
    companions.tell_master(change, kind, companion, **details, **data)
