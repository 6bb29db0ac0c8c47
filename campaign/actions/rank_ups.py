from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from uuid import UUID

from django.db.models import Q

from campaign import access
from campaign.actions import pcs, requests, rolls, xp
from campaign.journal import Change, action, gm_action
from campaign.models import IN_LINE, OPEN, Audience, Relationship, Request, RequestKind, Status, Topic
from campaign.queries import scripts
from campaign.queries.tries import Tries
from rules import rank_ups
from rules.checks import Challenge, situational
from rules.dice import Die
from rules.rank_ups import Outcome, Script
from rules.refusals import Refusal


@dataclass(frozen=True)
class Ruling:
    """How the GM plays an attempt. With no dice typed, the server rolls every step."""

    hand_over: bool = False
    dice: Sequence[int] = ()
    # The check to roll at each remaining step. None, or a list that ends early, takes the likeliest.
    options: Sequence[int | None] = ()
    modifier: int = 0
    reason: str = ""
    reply: str = ""


@action("asking to rank up")
def ask_rank_up(change: Change, pc_id: UUID, npc_id: UUID, *, text: str = "") -> None:
    pair = access.pair(change.viewer, pc_id, npc_id)
    request = requests.claim_try(change, pair, RequestKind.RANK_UP, text=text)
    requests.tell(change, "request_sent", request, pair, text=text)


@gm_action("playing a rank-up")
def answer_rank_up(
    change: Change, request_id: UUID, *, version: int, ruling: Ruling, numbers: pcs.Numbers | None = None
) -> None:
    request, pair = requests.to_answer(change, request_id, version, RequestKind.RANK_UP, IN_LINE)
    pcs.remember(change, pair.pc, numbers)
    _rule(change, request, pair, ruling)


@gm_action("playing a rank-up")
def start_rank_up(
    change: Change, pc_id: UUID, npc_id: UUID, *, ruling: Ruling, numbers: pcs.Numbers | None = None
) -> None:
    """A rank-up asked for aloud at the table."""
    pair = access.pair(change.viewer, pc_id, npc_id)
    request = requests.claim_try(change, pair, RequestKind.RANK_UP)
    requests.require_turn(change, request, pair)
    pcs.remember(change, pair.pc, numbers)
    _rule(change, request, pair, ruling)


@action("rolling a step")
def roll_step(
    change: Change,
    request_id: UUID,
    *,
    version: int,
    option: int,
    seen_check: str,
    die: int | None = None,
    numbers: pcs.Numbers | None = None,
) -> None:
    request, pair = requests.to_answer(change, request_id, version, RequestKind.RANK_UP, [Status.HANDED])
    if pair.npc.fate or pair.pc.fate:
        # A secret fate takes the dice back, but an undo can put them in the player's hand again.
        raise Refusal("This rank-up waits for the GM.")
    pcs.remember(change, pair.pc, numbers)
    script = scripts.next_for(pair)
    step = script.steps[rank_ups.next_step(pair.bond, script)]
    if step.option(option).check.name != seen_check:
        raise Refusal("This step has changed since you saw it. Have another look.")
    extra = situational(request.modifier, request.reason)
    challenge = rank_ups.challenge(pair.bond, pair.pc.sheet, step.option(option), extra)
    _attempt(change, request, pair, script, [challenge], [change.d20(die)])


@gm_action("taking the dice back")
def take_back(change: Change, request_id: UUID, *, version: int) -> None:
    take_dice_back(change, *requests.current(change, request_id, version, [Status.HANDED]))


def take_dice_back(change: Change, request: Request, pair: Relationship) -> None:
    requests.move(change, request, Status.WAITING)
    change.tell("dice_taken_back", Topic.RANKS, Audience.PC, pair)


def follow_gift(change: Change, gift: Request, pair: Relationship) -> None:
    """A rank-up asked for behind a gift takes that gift's milestone and its place in the line."""
    if not pair.bond.ready:
        change.tell("not_ready", Topic.RANKS, Audience.PC, pair, short=pair.bond.short)
    elif milestone := _try_behind(change, gift, pair):
        request = requests.take_try(change, pair, RequestKind.RANK_UP, milestone, sequence=gift.sequence)
        requests.tell(change, "request_sent", request, pair, text="")
    else:
        change.tell("no_try_left", Topic.RANKS, Audience.PC, pair)


def _try_behind(change: Change, gift: Request, pair: Relationship) -> int | None:
    same_try = Q(milestone=gift.milestone, waived=False) & ~Q(status=Status.WITHDRAWN)
    taken = Request.objects.filter(
        same_try | Q(status__in=OPEN), pc=pair.pc_id, npc=pair.npc_id, kind=RequestKind.RANK_UP
    )
    statuses = set(taken.values_list("status", flat=True))
    if not statuses:
        return gift.milestone
    # A gift on a carried try was given in the present, so any rank-up that is left can follow it.
    # One that was only answered late must not spend a try that its player has yet to think about.
    found = Tries.of_pair(change.viewer, pair)
    carried = gift.milestone in found.carried.get((pair.pc_id, pair.npc_id, RequestKind.GIFT), ())
    left = found.left(pair.pc_id, pair.npc_id, RequestKind.RANK_UP)
    return left[0] if carried and left and statuses.isdisjoint(OPEN) else None


def _rule(change: Change, request: Request, pair: Relationship, ruling: Ruling) -> None:
    rank_ups.require_ready(pair.bond)
    extra = situational(ruling.modifier, ruling.reason)
    requests.move(change, request, Status.HANDED if ruling.hand_over else Status.WAITING)
    request.modifier, request.reason = ruling.modifier, ruling.reason
    if ruling.hand_over:
        request.note = ruling.reply
        rolls.add_reply(change, change.tell("dice_handed", Topic.RANKS, Audience.PC, pair), ruling.reply)
        return
    script = scripts.next_for(pair)
    steps = script.steps[rank_ups.next_step(pair.bond, script) :]
    if len(ruling.dice) > len(steps):
        raise Refusal(
            f"That is {len(ruling.dice)} dice, with {len(steps)} to roll.", rule="R13", field="dice"
        )
    steps = rank_ups.narrowed(steps, ruling.options)[: len(ruling.dice) or None]
    challenges = rank_ups.best_challenges(pair.bond, pair.pc.sheet, steps, extra)
    dice = [change.d20(face) for face in ruling.dice] or (change.d20() for _ in count())
    _attempt(change, request, pair, script, challenges, dice, ruling.reply)


def _attempt(
    change: Change,
    request: Request,
    pair: Relationship,
    script: Script,
    challenges: Iterable[Challenge],
    dice: Iterable[Die],
    reply: str = "",
) -> None:
    target = pair.bond.target
    attempt = rank_ups.attempt(pair.bond, script, challenges, dice)
    change.edit(pair).become(attempt.bond)
    unfinished = attempt.outcome is Outcome.UNFINISHED
    requests.move(change, request, Status(request.status) if unfinished else Status.ANSWERED)
    request.begun = True
    for step, roll in enumerate(attempt.rolls, attempt.first_step + 1):
        line = rolls.tell_roll(
            change, "step", Topic.RANKS, pair, roll, {}, rank=target, step=step, steps=len(script.steps)
        )
    if attempt.outcome is Outcome.GAINED:
        line = change.tell("rank_gained", Topic.RANKS, Audience.STANDING, pair, rank=target)
        xp.pay(change, pair, [target])
    elif attempt.outcome is Outcome.FAILED:
        line = change.tell(
            "rank_missed",
            Topic.RANKS,
            Audience.PC,
            pair,
            rank=target,
            retry=rank_ups.retry_bonus(attempt.bond),
            resumes_at=attempt.bond.passed + 1,
        )
    rolls.add_reply(change, line, reply)
