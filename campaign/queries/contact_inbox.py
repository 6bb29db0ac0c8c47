"""What contacts leave for the GM to decide."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.models import PC, Contact, Interaction, Task
from campaign.prepared import Prepared
from campaign.queries import absences, contacts, tasks, troubles
from campaign.queries.tasks import Posting
from campaign.queries.troubles import Plight, Troubles
from rules.skills import DIPLOMACY

_INTERACTIONS = Prepared(Interaction.objects.select_related("npc").order_by("sequence"))


class Logged(NamedTuple):
    row: Interaction
    pc: PC
    contact: Contact
    why_not: str
    # Of raising trust if it is counted as positive, and as profound. Empty if it brings no roll.
    chances: list[float]


@dataclass(frozen=True)
class Waiting:
    interactions: list[Logged] = field(default_factory=list)
    tasks: list[Posting] = field(default_factory=list)
    plights: list[Plight] = field(default_factory=list)
    absent: dict[PC, int] = field(default_factory=dict)
    count: int = 0
    unshown: int = 0


def waiting(viewer: Viewer, size: int) -> Waiting:
    """At most `size` cards of each kind."""
    access.require_gm(viewer)
    if not viewer.campaign.uses_contacts:
        return Waiting()
    today, found = viewer.campaign.days.elapsed, Troubles.of(list(viewer.pcs))
    rows = _INTERACTIONS.where(campaign=viewer.campaign.id)
    ready = Q(state__in=(Task.State.ASKED, Task.State.DECIDED)) | Q(
        state=Task.State.RUNNING, due_on__lte=today
    )
    postings, absent = tasks.postings(viewer, ready)[::-1], absences.whose(viewer, today)
    plights = sorted(troubles.plights(viewer, found.open), key=lambda plight: not plight.missed)
    return Waiting(
        logged(viewer, rows[:size], found),
        postings[:size],
        plights[:size],
        absent,
        count=len(rows) + len(postings) + len(plights) + bool(absent),
        unshown=sum(len(each[size:]) for each in (rows, postings, plights)),
    )


def logged(viewer: Viewer, rows: list[Interaction], found: Troubles) -> list[Logged]:
    cards = []
    for row, tie in zip(rows, access.ties(viewer, [(viewer.pcs[r.pc_id], r.npc) for r in rows]), strict=True):
        pc, contact = tie.pair.pc, tie.contact
        rolls = (
            row.then_raise and not contacts.why_no_attempt(contact, pc) and not pc.sheet.lacking([DIPLOMACY])
        )
        chances = [
            contacts.challenge(contact, pc, found, profound=each).chance
            for each in (contacts.holds_profound(contact, pc), True)
            if rolls
        ]
        cards.append(Logged(row, pc, contact, contacts.why_closed(viewer, tie), chances))
    return cards
