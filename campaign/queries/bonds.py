"""Bonds as their PC's player sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce

from campaign import access
from campaign.access import Viewer
from campaign.models import NPC, PC, Part, Relationship, Request, RequestKind, Status
from campaign.prepared import Prepared
from campaign.queries import faces, journal, npcs, odds, scripts, story, tries
from campaign.queries.faces import Face
from campaign.queries.journal import Telling
from campaign.queries.levels import Picks
from campaign.queries.paging import Page, window
from campaign.queries.tries import Tries
from rules import rank_ups
from rules.bonds import Affinity, Bond
from rules.checks import Modifier
from rules.skills import Check

PER_PAGE = 12
RESULTS = ("gift", "step", "rank_gained", "rank_missed", "not_ready", "no_try_left", "deed")


@dataclass(frozen=True)
class Standing:
    face: Face
    bond: Bond
    affinity: Affinity | None
    bonuses: tuple[Modifier, ...]
    label: str
    label_agreed: bool
    frozen: str
    why_no_gift: str
    why_no_rank_up: str
    gifts_left: int
    requests: list[Request]


@dataclass(frozen=True)
class Choice:
    check: Check
    lacking: list[Check]
    rolled: str
    bonus: int | None
    dc: int | None
    chance: float | None


@dataclass(frozen=True)
class Turn:
    """The step that a player has been handed the dice for."""

    request: Request
    face: Face
    rank: int
    step: int
    steps: int
    line: str
    choices: list[Choice]


@dataclass(frozen=True)
class Overview:
    standings: Page[Standing]
    turns: list[Turn]
    sent_back: list[tuple[Request, Face]]
    latest: dict[UUID | None, Telling]


class Whole(NamedTuple):
    standing: Standing
    turns: list[Turn]
    story: story.Story
    note: str


def in_full(viewer: Viewer, pair: Relationship) -> Whole:
    found = standing(viewer, pair, Tries.of_pair(viewer, pair))
    handed = [asked for asked in found.requests if asked.status == Status.HANDED]
    told = story.of_pairs(viewer, pair.pc, [pair])[0]
    return Whole(found, turns(viewer, handed, [pair] * len(handed)), told, story.note(pair))


def overview(viewer: Viewer, pc: PC, search: npcs.Search) -> Overview:
    found = Tries.of(viewer, [pc.id])
    page = _pairs(viewer, pc, search)
    theirs = [
        r for rs in found.requests.values() for r in rs if r.status in (Status.HANDED, Status.SENT_BACK)
    ]
    asked_of = npcs.match(viewer, npcs.Search(), npcs.EVERYONE) & Q(id__in={r.npc_id for r in theirs})
    known = {npc.id: npc for npc in _closest_first.where(asked_of, about=pc.id)}
    theirs = sorted((r for r in theirs if r.npc_id in known), key=lambda request: request.sequence)
    handed = [request for request in theirs if request.status == Status.HANDED]
    pairs = access.relationships(viewer, ((pc, known[r.npc_id]) for r in handed))
    return Overview(
        Page([standing(viewer, pair, found) for pair in page.items], page.number, page.more),
        turns(viewer, handed, pairs),
        [(r, faces.of(viewer, known[r.npc_id])) for r in theirs if r.status == Status.SENT_BACK],
        journal.latest(viewer, pc, RESULTS),
    )


def standing(viewer: Viewer, pair: Relationship, found: Tries) -> Standing:
    shown = viewer.sees_affinity(pair)
    bond = pair.bond if shown else replace(pair.bond, affinity=Affinity.AVERAGE)
    return Standing(
        faces.of(viewer, pair.npc),
        bond,
        bond.affinity if shown else None,
        rank_ups.bonuses(bond),
        pair.label,
        pair.label_agreed,
        tries.why_frozen(viewer, pair),
        tries.why_no_try(viewer, pair, RequestKind.GIFT, found),
        tries.why_no_try(viewer, pair, RequestKind.RANK_UP, found),
        len(found.left(pair.pc_id, pair.npc_id, RequestKind.GIFT)),
        found.open_requests(pair.pc_id, pair.npc_id),
    )


def turns(viewer: Viewer, handed: Sequence[Request], pairs: Sequence[Relationship]) -> list[Turn]:
    written = scripts.written((pair.npc_id, pair.bond.target) for pair in pairs)
    found = []
    for request, pair in zip(handed, pairs, strict=True):
        script = scripts.playable(viewer.campaign, written[pair.npc_id, pair.bond.target])
        steps = odds.of_rank_up(pair, script, odds.Supposing(modifier=request.modifier)).steps
        step = next(each for each in steps if not each.passed)
        sums = viewer.sees_affinity(pair)
        choices = [
            Choice(
                option.check,
                pair.pc.sheet.lacking([option.check]),
                rolled=challenge.check.name if challenge else option.check.name,
                bonus=challenge.bonus if challenge and sums else None,
                dc=(challenge or option).dc if viewer.sees_dcs else None,
                chance=challenge.chance if challenge and sums and viewer.sees_dcs else None,
            )
            for option, challenge in step.options
        ]
        face = faces.of(viewer, pair.npc)
        found.append(Turn(request, face, pair.bond.target, step.number, len(steps), step.line, choices))
    return found


def pick_choices(viewer: Viewer, pc: PC, picks: Picks, search: npcs.Search) -> Page[tuple[Face, Bond, str]]:
    """Whom a pick could go to, each with the reason if it cannot."""
    access.require_part(viewer, Part.BONDS)
    page = _pairs(viewer, pc, search, size=npcs.PER_PAGE)
    choices = [
        (
            faces.of(viewer, pair.npc),
            replace(pair.bond, affinity=Affinity.AVERAGE),
            tries.why_out_of_reach(viewer, pair)
            or ("" if picks.to_spend_on(pair.npc_id) else "Picked at this level."),
        )
        for pair in page.items
    ]
    return Page(choices, page.number, page.more)


def public_ranks(viewer: Viewer, pc: PC, search: npcs.Search) -> Page[tuple[Face, int]] | None:
    """What the rest of the party sees of a PC's bonds, where the campaign lets them."""
    if not (viewer.campaign.uses_bonds and viewer.sees_ranks_of(pc)):
        return None
    rows = npcs.matching(viewer, search).filter(relationships__pc=pc.id, relationships__rank__gt=0)
    rows = rows.annotate(rank=F("relationships__rank")).order_by("-rank", "sort_name", "id")
    found = [(faces.of(viewer, npc), npc.rank) for npc in rows[window(search.page, npcs.PER_PAGE)]]
    return Page.of(found, search.page, npcs.PER_PAGE)


def _pairs(viewer: Viewer, pc: PC, search: npcs.Search, size: int = PER_PAGE) -> Page[Relationship]:
    wanted = npcs.match(viewer, npcs.Search(q=search.q), npcs.FOREGROUND | Q(progress__isnull=False))
    listed = _closest_first.where(wanted, npcs.HAS_TRACK, about=pc.id, window=window(search.page, size))
    return Page.of(access.relationships(viewer, ((pc, npc) for npc in listed)), search.page, size)


@Prepared
def _closest_first(pc_id: UUID) -> QuerySet[NPC]:
    # A later filter on `pair` itself would join it a second time.
    rows = npcs.acquaintances(pc_id).alias(progress=F("pair__progress")).defer("notes", "description")
    # An absent row and one at rank 0 must sort alike, or the order would show whom the GM has set terms for.
    return rows.order_by("fate_announced", Coalesce("pair__rank", 0).desc(), "sort_name", "id")
