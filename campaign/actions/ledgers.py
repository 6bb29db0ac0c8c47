"""The steps that post to an honor ledger. Every change of a score goes through `land`."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from campaign.journal import Change
from campaign.models import NPC, PC, Audience, HonorLedger, HonorPost, Topic
from rules import honor
from rules.refusals import Refusal

Kind = HonorPost.Kind


class Reading(StrEnum):
    """Why a number on a sheet changed."""

    PLAY = "play"
    MISTAKE = "mistake"


def draft(
    change: Change, ledger: HonorLedger, kind: Kind, asked: int, label: str, **details: Any
) -> HonorPost:
    today = change.campaign.days.elapsed
    row = HonorPost(ledger=ledger, kind=kind.value, asked=asked, label=label, deed=change.revision, day=today)
    for name, value in details.items():
        setattr(row, name, value)
    return change.add(row)


def land(change: Change, ledger: HonorLedger, row: HonorPost) -> None:
    change.edit(ledger)
    change.edit(row)
    was_shamed = ledger.shamed
    row.applied = honor.applied(ledger.score, row.asked)
    ledger.score, ledger.length = ledger.score + row.applied, ledger.length + 1
    row.state, row.lands_on = HonorPost.State.LANDED.value, change.campaign.days.elapsed
    row.number, row.score = ledger.length, ledger.score
    shown = {name: getattr(row, name) for name in ("label", "text", "asked", "applied", "score")}
    tell(change, "honor", ledger, **shown)
    if ledger.pc_id and ledger.shamed != was_shamed:
        ledger.notice = HonorLedger.Notice.SHAMED.value if ledger.shamed and ledger.institution else ""
        tell(change, "shame", ledger, shamed=ledger.shamed)


def post(change: Change, ledger: HonorLedger, kind: Kind, asked: int, label: str, text: str = "") -> None:
    land(change, ledger, draft(change, ledger, kind, asked, label, text=text))


def set_score(change: Change, ledger: HonorLedger, score: int, label: str, text: str = "") -> None:
    post(change, ledger, Kind.SET, score - ledger.score, label, text)


def start(change: Change, ledger: HonorLedger, pc: PC) -> None:
    label = f"Charisma {pc.charisma} and level {pc.level}"
    post(change, ledger, Kind.START, honor.pc_base(pc.charisma, pc.level), label)


def follow_sheet(change: Change, pc: PC, *, level: int, charisma: int, reading: Reading | None) -> None:
    """Move honor with a level and Charisma that have just changed from these (H2)."""
    changes = {Kind.CHARISMA: (charisma, pc.charisma), Kind.LEVEL: (level, pc.level)}
    shifts = {kind: new - old for kind, (old, new) in changes.items() if new != old}
    if not shifts:
        return
    if (ledger := pc.honor).renounced:
        # Otherwise undoing the renunciation would bring back a score that lacks this change.
        change.rely_on(ledger)
        return
    labels = {kind: "{} {} → {}".format(kind.label, *changes[kind]) for kind in shifts}
    if reading is not Reading.PLAY:
        posts = _landed(ledger)
        as_played = honor.replayed(honor.Move(amount) for amount in (ledger.score, *shifts.values()))
        as_fixed = _rescored(posts, shifts)
        if reading is None and as_played != as_fixed and change.campaign.uses_honor:
            raise Refusal(
                f"Say why it changed. Honor becomes {as_fixed} if this fixes a mistake, "
                f"and {as_played} if it happened in play.",
                rule="H2",
                field="reading",
            )
        if reading is Reading.MISTAKE or as_played != as_fixed:
            _amend(change, ledger, posts, shifts, ", ".join(labels.values()))
            return
    for kind, shift in shifts.items():
        post(change, ledger, kind, shift, labels[kind])


def follow_cr(change: Change, ledger: HonorLedger, npc: NPC) -> None:
    """An NPC's first CR starts their ledger, and a later one amends that start (H3)."""
    base, posts = honor.npc_base(npc.cr), _landed(ledger)
    if not posts:
        post(change, ledger, Kind.START, base, f"CR {npc.cr}")
    elif posts[0].kind == Kind.START:
        _amend(change, ledger, posts, {Kind.START: base - posts[0].move.amount}, f"CR {npc.cr}")


def tell(change: Change, kind: str, ledger: HonorLedger, *, to_gm: bool = False, **data: Any) -> None:
    line = change.tell(kind, Topic.HONOR, Audience.GM if to_gm or ledger.npc_id else Audience.PC, **data)
    line.pc_id, line.npc_id = ledger.pc_id, ledger.npc_id


def _landed(ledger: HonorLedger) -> list[HonorPost]:
    return list(HonorPost.objects.filter(ledger=ledger.id, number__isnull=False).order_by("number"))


def _source(posts: list[HonorPost], kind: Kind) -> HonorPost:
    """The post that last brought this number into the ledger."""
    return next(row for row in reversed(posts) if row.kind in (kind, Kind.START))


def _rescored(posts: list[HonorPost], shifts: Mapping[Kind, int]) -> int:
    """What the score would be if the numbers had been right all along."""
    moves = {row: row.move for row in posts}
    for kind, shift in shifts.items():
        move = moves[source := _source(posts, kind)]
        moves[source] = move._replace(amount=move.amount + shift)
    return honor.replayed(moves.values())


def _amend(
    change: Change, ledger: HonorLedger, posts: list[HonorPost], shifts: Mapping[Kind, int], label: str
) -> None:
    score = _rescored(posts, shifts)
    for kind, shift in shifts.items():
        change.edit(_source(posts, kind)).amended += shift
    post(change, ledger, Kind.FIX, score - ledger.score, f"Corrected: {label}")
