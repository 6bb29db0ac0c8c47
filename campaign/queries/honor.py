"""A character's ledger, and what honor leaves for the GM to rule on."""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import FilteredRelation, Q

from campaign import access
from campaign.access import Viewer
from campaign.models import NPC, PC, HonorLedger, HonorPost, Part, Topic
from campaign.models.searching import folded
from campaign.prepared import Prepared
from campaign.queries import honor_events, honor_spending, journal, npcs
from campaign.queries.honor_events import Claim
from campaign.queries.honor_spending import Purse
from campaign.queries.journal import Told
from campaign.queries.paging import Page, window
from rules import honor

PER_PAGE = 15
CHARTED = 150
ANSWERS = ("spend", "spend_dropped", "honor_claim_closed", "honor_ruling")


class Posted(NamedTuple):
    label: str
    text: str
    asked: int
    applied: int
    score: int
    lands_on: int


_LANDED = HonorPost.objects.filter(number__isnull=False).order_by("-number")
_POSTS = Prepared(_LANDED.values_list(*Posted._fields))
_COURSE = Prepared(_LANDED.values_list("lands_on", "score"))


class Affected(NamedTuple):
    """An NPC whom a renunciation touches (H10)."""

    id: UUID
    name: str
    believer: bool
    ally: bool
    member: bool


@dataclass(frozen=True)
class Waiting:
    claims: list[Claim]
    purses: list[Purse]
    notices: list[PC]

    @property
    def count(self) -> int:
        return len(self.claims) + sum(bool(purse.waiting) for purse in self.purses) + len(self.notices)


def posts(ledger: HonorLedger, page: int) -> Page[Posted]:
    found = [Posted(*row) for row in _POSTS.where(ledger=ledger.id, window=window(page, PER_PAGE))]
    return Page.of(found, page, PER_PAGE)


def course(ledger: HonorLedger) -> list[tuple[int | None, int]]:
    """The day and the score after each of the latest posts, oldest first."""
    return _COURSE.where(ledger=ledger.id, window=slice(CHARTED))[::-1]


def latest_answer(viewer: Viewer, pc: PC) -> list[Told]:
    """The GM's answer to a request, for as long as it is the newest thing in this PC's honor."""
    recent = journal.read(viewer, journal.STANDING, pc=pc.id, topic=Topic.HONOR, size=8).entries
    return recent[0].lines if recent and any(line.kind in ANSWERS for line in recent[0].lines) else []


def npc_score(cr: str, score: int | None, posts: int | None) -> int | None:
    """An imported NPC has a CR, but no ledger until their score first moves (H3)."""
    return score if posts else honor.clamped(honor.npc_base(cr)) if cr else None


def of_npcs(
    viewer: Viewer, search: npcs.Search, *, scored_only: bool
) -> Page[tuple[UUID, str, str, int | None]]:
    """The id, name, CR and score of each."""
    access.require_gm(viewer)
    access.require_part(viewer, Part.HONOR)
    scored = Q(honor__length__gt=0)
    rows = NPC.objects.filter(
        npcs.match(viewer, search, npcs.FOREGROUND | scored), scored | ~Q(cr="") if scored_only else Q()
    )
    columns = rows.order_by("sort_name", "id").values_list(
        "id", "name", "cr", "honor__score", "honor__length"
    )
    found = [
        (npc_id, name, cr, npc_score(cr, score, length))
        for npc_id, name, cr, score, length in columns[window(search.page, npcs.PER_PAGE)]
    ]
    return Page.of(found, search.page, npcs.PER_PAGE)


def affected(viewer: Viewer, pc: PC) -> list[Affected]:
    access.require_gm(viewer)
    ledger = pc.honor
    rows = NPC.objects.filter(campaign=viewer.campaign.id, archived=False, fate="").order_by("sort_name")
    rows = rows.alias(pair=FilteredRelation("relationships", condition=Q(relationships__pc=pc.id)))
    candidates = rows.filter(Q(pair__rank__gt=0) | Q(honor__isnull=False))
    found = (
        Affected(
            npc_id,
            name,
            believer=ledger.code_id is not None and code_id == ledger.code_id,
            ally=bool(rank) and viewer.campaign.uses_bonds,
            member=bool(institution) and folded(institution) == folded(ledger.institution),
        )
        for npc_id, name, rank, code_id, institution in candidates.values_list(
            "id", "name", "pair__rank", "honor__code", "honor__institution"
        )
    )
    return [each for each in found if each.believer or each.ally or each.member]


def waiting(viewer: Viewer) -> Waiting:
    access.require_gm(viewer)
    if not viewer.campaign.uses_honor:
        return Waiting([], [], [])
    purses = [each for each in honor_spending.purses(viewer, viewer.party) if each.waiting or each.loans]
    return Waiting(honor_events.claims(viewer), purses, [pc for pc in viewer.party if pc.honor.notice])
