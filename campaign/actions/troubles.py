"""The aftermath of a critical failure (C10)."""

from collections import Counter
from collections.abc import Mapping
from uuid import UUID

from campaign import access
from campaign.access import Tie
from campaign.actions import interactions
from campaign.journal import Change, gm_action
from campaign.journal.merge import touched_since
from campaign.models import OPEN_TASKS, Audience, Contact, Task, Topic, Trouble, TrustLoss
from campaign.queries import troubles as queries
from rules import contacts
from rules.refusals import Refusal

State = Trouble.State


@gm_action("putting trouble right")
def put_right(change: Change, trouble_id: UUID, *, text: str = "") -> None:
    trouble, tie = _at(change, trouble_id, State.OPEN)
    trouble.state = State.PUT_RIGHT.value
    conclude(change, tie)
    interactions.tell(change, "put_right", tie, text=text)


@gm_action("closing trouble as not put right")
def let_fall(change: Change, trouble_id: UUID, *, text: str = "", seen: int | None = None) -> None:
    """`seen` is the revision at which the GM read who would lose what."""
    trouble, tie = _at(change, trouble_id, State.OPEN)
    interactions.tell(change, "not_put_right", tie, text=text)
    part_with(change, tie, [trouble], seen=seen)


@gm_action("winning a contact back")
def win_back(change: Change, trouble_id: UUID, *, known: bool) -> None:
    """Extraordinary measures, after the greatest risk. They can become known later."""
    trouble, tie = _at(change, trouble_id, State.FALLEN, State.WON_BACK)
    if not trouble.consequence.deadline_days:
        raise Refusal("Only a contact lost to a great risk can be won back.", rule="C10")
    if trouble.state == State.WON_BACK and not known:
        raise Refusal("They have been won back already.")
    if trouble.state == State.FALLEN:
        interactions.keep_warm(change, tie.contact)
        tie.contact.state = Contact.State.CURRENT.value
    trouble.state = (State.KNOWN if known else State.WON_BACK).value
    interactions.tell(change, "won_back", tie, known=known)
    losses = TrustLoss.objects.filter(trouble=trouble).select_related("contact__npc") if known else ()
    _shift(change, {loss.contact: loss.amount for loss in losses if loss.contact.is_current})


@gm_action("lifting a penalty")
def lift_penalty(change: Change, trouble_id: UUID, *, future: bool, dc: bool) -> None:
    trouble, tie = access.about_contact(change.viewer, Trouble, trouble_id)
    lifted = {"future": trouble.future_penalty if future else 0, "dc": trouble.dc_increase if dc else 0}
    if not any(lifted.values()):
        raise Refusal("That penalty has been lifted already.")
    change.edit(trouble)
    trouble.future_penalty -= lifted["future"]
    trouble.dc_increase -= lifted["dc"]
    interactions.tell(change, "penalty_lifted", tie, **lifted)


def begin(change: Change, tie: Tie, task: Task) -> None:
    """A deadline runs from the day that the player hears of it, so a jump of the date cannot use it up."""
    if consequence := contacts.CONSEQUENCES.get(task.effective_risk):
        today, days = change.campaign.days.elapsed, consequence.deadline_days
        trouble = Trouble(pc=tie.pair.pc, npc=tie.pair.npc, task=task, risk=task.effective_risk, day=today)
        change.add(trouble).deadline = today + days if days else None
        interactions.tell(
            change, "trouble", tie, risk=trouble.risk, price=consequence.price(tie.pair.npc.gear), days=days
        )


def part_with(
    change: Change, tie: Tie, fallen: list[Trouble], others_lose: int = 0, *, seen: int | None
) -> None:
    """The contact goes, with their open tasks. They are lost if any trouble falls, and else only ended."""
    contact = change.edit(tie.contact)
    others = queries.others(change.viewer, contact) if fallen or others_lose else []
    if fallen and seen is not None and touched_since(others, seen):
        raise Refusal("Their other contacts have changed since you saw this list. Close it and look again.")
    contact.state = (Contact.State.LOST if fallen else Contact.State.ENDED).value
    contact.earned = ""
    contact.faded = 0
    for task in Task.objects.filter(pc=contact.pc_id, npc=contact.npc_id, state__in=OPEN_TASKS):
        call_off(change, tie, task)
    for trouble in fallen:
        consequence = change.edit(trouble).consequence
        trouble.state = State.FALLEN.value
        trouble.future_penalty, trouble.dc_increase = consequence.future_penalty, consequence.dc_increase
        interactions.tell(change, "contact_lost", tie, future=trouble.future_penalty, dc=trouble.dc_increase)
        for other, moved in _shift(change, dict.fromkeys(others, -consequence.loss)).items():
            change.add(TrustLoss(trouble=trouble, contact=other, amount=-moved))
    if others_lose:
        _shift(change, dict.fromkeys(others, -others_lose))


def call_off(change: Change, tie: Tie, task: Task, note: str = "") -> None:
    """Nobody is to blame, so it adds no frustration."""
    conclude(change, tie, dealt=task.state != Task.State.ASKED)
    change.edit(task)
    task.state, task.outcome, task.report = Task.State.CALLED_OFF.value, "", note
    interactions.tell(change, "task_called_off", tie, text=note)


def conclude(change: Change, tie: Tie, *, dealt: bool = True) -> None:
    """Business is over. Undoing that must take back a later parting, which would have closed it otherwise."""
    change.rely_on(tie.contact)
    if dealt:
        interactions.keep_warm(change, tie.contact)


def _shift(change: Change, shifts: Mapping[Contact, int]) -> dict[Contact, int]:
    """How far each really moved. Those in the background share their lines."""
    moved, crowds = {}, Counter[tuple[UUID, int, int]]()
    for contact, by in shifts.items():
        before = contact.trust
        change.edit(contact).trust = contacts.shifted(before, by)
        contact.faded = min(contact.faded, contacts.MOST_TRUST - contact.trust)
        if contact.trust == before:
            continue
        moved[contact] = contact.trust - before
        if contact.npc.background:
            crowds[contact.pc_id, before, contact.trust] += 1
        else:
            change.tell(
                "trust_moved", Topic.CONTACTS, Audience.PC, contact, before=before, trust=contact.trust
            )
    for (pc_id, before, trust), count in crowds.items():
        pc = change.viewer.pcs[pc_id]
        change.tell("trusts_moved", Topic.CONTACTS, Audience.PC, pc, count=count, before=before, trust=trust)
    return moved


def _at(change: Change, trouble_id: UUID, *states: State) -> tuple[Trouble, Tie]:
    trouble, tie = access.about_contact(change.viewer, Trouble, trouble_id)
    if trouble.state not in states:
        raise Refusal(
            "This trouble is still open." if trouble.state == State.OPEN else "This trouble has been settled."
        )
    return change.edit(trouble), tie
