"""Deeds that win or cost honor, from a player's proposal to the day that word gets out (H4–H6)."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from campaign import access
from campaign.actions import ledgers
from campaign.journal import Change, action, gm_action
from campaign.models import PC, HonorClaim, HonorPost, Part
from campaign.queries import honor_events as queries
from campaign.queries.honor_codes import Codes
from campaign.queries.honor_events import Deed
from rules.honor_codes import DELAY_DIE
from rules.refusals import Refusal

State = HonorPost.State


@dataclass(frozen=True)
class News:
    """How word gets out. If it travels and no days are given, they are rolled."""

    state: State = State.LANDED
    days: int | None = None


AT_ONCE = News()


@gm_action("an honor event")
def record_honor(change: Change, *, deed: Deed, news: News = AT_ONCE, claim_id: UUID | None = None) -> None:
    if not deed.pc_ids:
        raise Refusal("Choose who did it.", field="pc_ids")
    if not deed.reasons and deed.points is None:
        raise Refusal("Tick an event, or give points of your own.", field="points")
    if deed.points is not None and not deed.text:
        raise Refusal("Say what the points are for.", field="text")
    verdicts = queries.judge(change.viewer, deed)
    if not any(verdict.counted for verdict in verdicts):
        raise Refusal(" ".join(verdict.why_nothing for verdict in verdicts), rule="H4")
    if claim_id:
        _close_claim(change, claim_id, "accepted", "")
    posts: list[tuple[PC, HonorPost]] = []
    for verdict in verdicts:
        ledger = verdict.pc.honor
        for event, points, subject, *_ in verdict.counted:
            row = ledgers.draft(change, ledger, HonorPost.Kind.EVENT, points, event.label, text=deed.text)
            row.event, row.family, row.subject, row.order = event.id, event.counts_as, subject, len(posts)
            if event.secret and news.state is State.UNWITNESSED:
                ledgers.land(change, ledger, row)
            else:
                posts.append((verdict.pc, row))
    _spread(change, posts, news)
    for verdict in verdicts:
        if why := verdict.why_nothing:
            ledgers.tell(change, "honor_skipped", verdict.pc.honor, to_gm=True, why=why)


@gm_action("making a deed known")
def make_known(change: Change, deed: int, *, news: News = AT_ONCE) -> None:
    _spread(change, _pending(change, deed), news)


@gm_action("forgetting a deed")
def forget_deed(change: Change, deed: int) -> None:
    for pc, row in _pending(change, deed):
        change.remove(row)
        ledgers.tell(change, "honor_forgotten", pc.honor, to_gm=True, label=row.label)


@action("proposing an honor event", player_may_undo=True)
def claim_honor(change: Change, pc_id: UUID, *, text: str, event: str = "") -> None:
    pc = access.honored_pc(change.viewer, pc_id)
    if pc.honor.renounced:
        raise Refusal("With no code there is no honor to gain.", rule="H10")
    events = Codes.of(change.viewer).events_for(pc.honor)
    if event and event not in events:
        raise Refusal(f"That is not in {pc.name}’s code.", rule="H4", field="event")
    change.add(HonorClaim(pc=pc, event=event, text=text, sequence=change.revision))
    ledgers.tell(change, "honor_claimed", pc.honor, text=text, label=events[event].label if event else "")


@action("dropping a proposal")
def drop_claim(change: Change, claim_id: UUID, *, note: str = "") -> None:
    gm = change.viewer.is_gm
    _close_claim(change, claim_id, "declined" if gm else "withdrawn", note if gm else "")


def arrive(change: Change, pc: PC, row: HonorPost) -> None:
    """News of a PC who has renounced their code since changes nothing (H10)."""
    if pc.honor.renounced:
        change.remove(row)
        ledgers.tell(change, "honor_forgotten", pc.honor, to_gm=True, label=row.label)
    else:
        ledgers.land(change, pc.honor, row)


def _spread(change: Change, posts: list[tuple[PC, HonorPost]], news: News) -> None:
    days = (news.days or change.roll(DELAY_DIE)) if posts and news.state is State.TRAVELING else None
    for pc, row in posts:
        if news.state is State.LANDED:
            arrive(change, pc, row)
            continue
        change.edit(row)
        row.state, row.lands_on = news.state.value, days and change.campaign.days.elapsed + days
        details = {"label": row.label, "asked": row.asked, "text": row.text, "days": days}
        ledgers.tell(change, "honor_held", pc.honor, to_gm=True, rolled=not news.days, **details)


def _pending(change: Change, deed: int) -> list[tuple[PC, HonorPost]]:
    access.require_part(change.viewer, Part.HONOR)
    if deed > change.revision or not (posts := queries.pending(change.viewer, Q(deed=deed))):
        raise Refusal("That deed is known already, or forgotten.")
    return posts


def _close_claim(change: Change, claim_id: UUID, outcome: str, note: str) -> None:
    if not (found := queries.claims(change.viewer, Q(id=claim_id))):
        raise access.NotFound
    row, pc, _ = found[0]
    change.remove(row)
    ledgers.tell(change, "honor_claim_closed", pc.honor, outcome=outcome, text=note)
