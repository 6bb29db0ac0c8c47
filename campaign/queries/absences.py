"""The checks that time apart calls for (C11)."""

from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q

from campaign import access
from campaign.access import Viewer
from campaign.models import NPC, OPEN_TASKS, PC, Contact, Task, Trouble
from campaign.prepared import Prepared, Sieve
from campaign.queries.paging import Page, window
from rules import contacts
from rules.contacts import PERIODS, Cadence

PER_PAGE = 30
_SAME_PAIR = Q(pc=OuterRef("pc"), npc=OuterRef("npc"))
# At the least trust there is nothing to lose, and a pair with business open is not apart.
_AT_RISK = Contact.objects.filter(
    Sieve(
        Q(Exists(NPC.objects.filter(id=OuterRef("npc"), fate="", archived=False)))
        & ~Exists(Task.objects.filter(_SAME_PAIR, state__in=OPEN_TASKS))
        & ~Exists(Trouble.objects.filter(_SAME_PAIR, state=Trouble.State.OPEN))
    ),
    state=Contact.State.CURRENT,
    trust__gt=contacts.LEAST_TRUST,
)
_CONTACTS = Prepared(
    _AT_RISK.select_related("npc").defer("npc__notes", "npc__description").order_by("npc__sort_name")
)
_COUNTS = Prepared(_AT_RISK.values_list("pc_id").annotate(Count("id")))


class Absence(NamedTuple):
    contact: Contact
    pc: PC
    checks: int

    @property
    def chance(self) -> float:
        return contacts.absence_challenge(self.pc.sheet, self.contact.trust, self.contact.frustration).chance


def owed(viewer: Viewer) -> list[Absence]:
    today = viewer.campaign.days.elapsed
    found = (
        Absence(
            row,
            viewer.pcs[row.pc_id],
            contacts.absence_checks_owed(today - row.quiet_since, Cadence(row.cadence)),
        )
        for row in _CONTACTS.where(_apart(viewer, today))
    )
    return sorted(found, key=lambda each: viewer.party.index(each.pc))


def listed(viewer: Viewer, page: int) -> Page[Absence]:
    return Page.of(owed(viewer)[window(page, PER_PAGE)], page, PER_PAGE)


def whose(viewer: Viewer, day: int) -> dict[PC, int]:
    """How many of each PC's contacts are owed a check by that day."""
    if not viewer.campaign.uses_contacts:
        return {}
    counts = dict(_COUNTS.where(_apart(viewer, day)))
    return {pc: counts[pc.id] for pc in viewer.party if pc.id in counts}


def _apart(viewer: Viewer, day: int) -> Q:
    access.require_gm(viewer)
    long_enough = (
        Q(cadence=cadence.value, quiet_since__lt=max(day - days + 1, 0)) for cadence, days in PERIODS.items()
    )
    in_play = [pc for pc in viewer.party if not pc.fate]
    return Q(Q(*long_enough, _connector=Q.OR), campaign=viewer.campaign.id, pc__in=in_play)
