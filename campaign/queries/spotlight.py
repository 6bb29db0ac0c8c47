"""Who and what needs the GM's attention before it is asked for."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Max, Q

from campaign import access
from campaign.access import Viewer
from campaign.models import NPC, PC, Line, Relationship
from campaign.prepared import Prepared
from campaign.queries import faces, journal, npcs, scripts
from campaign.queries.faces import Face
from rules import levels
from rules.bonds import Bond, from_progress

MILESTONES = 6
EACH = 8
SOON_POINTS = 2
STALLED_FAILURES, STALLED_GIFTS = 2, 4
# The lines that mean that someone had a scene of their own.
SCENES = (
    "gift",
    "deed",
    "rank_gained",
    "rank_missed",
    "interaction",
    "negotiation",
    "spend",
    "handled",
    "hook_used",
)

_SCENES = Prepared(
    Line.objects.filter(kind__in=SCENES, entry__undone_by=None)
    .values_list("pc_id", "npc_id", "kind")
    .annotate(Count("id"))
)
_IN_PLAY = Q(npcs.HAS_TRACK, archived=False, fate="")
_NPCS = Prepared(NPC.objects.filter(_IN_PLAY).values_list(*faces.COLUMNS, "figures"))
_PAIRS = Prepared(Relationship.objects.values_list("pc_id", "npc_id", "rank", "progress", "failures"))
_CLOSEST = Prepared(
    NPC.objects.filter(npcs.FOREGROUND, archived=False, fate="", met=True, available=True, role=None)
    .values_list(*faces.COLUMNS)
    .annotate(closest=Max("relationships__rank", default=0))
    .order_by("-closest", "sort_name")
)


class Standing(NamedTuple):
    pc: PC
    face: Face
    bond: Bond
    gifts: int


class Unwritten(NamedTuple):
    face: Face
    rank: int
    nearing: list[Standing]


@dataclass(frozen=True)
class Spotlight:
    scenes: list[tuple[PC, int]]
    # With their scenes, and the highest rank that anyone has with them.
    idle: list[tuple[Face, int, int]]
    unwritten: list[Unwritten]
    stalled: list[Standing]
    without_picks: list[PC]


def spotlight(viewer: Viewer) -> Spotlight:
    """Only the last few milestones are read, so a long history does not slow it."""
    access.require_gm(viewer)
    campaign, party = viewer.campaign, [pc for pc in viewer.party if not pc.fate]
    # With only its first end, PostgreSQL would expect a third of the history.
    lately = journal.began(viewer, MILESTONES), campaign.revision
    told = _SCENES.where(access.readable_lines(viewer), revision__range=lately)
    by_pc, by_pair = (
        Counter[UUID | None](),
        defaultdict[tuple[UUID | None, UUID | None], Counter[str]](Counter),
    )
    by_npc = Counter[UUID | None]()
    for pc_id, npc_id, kind, count in told:
        by_pc[pc_id] += count
        by_npc[npc_id] += count
        by_pair[pc_id, npc_id][kind] = count
    playable = npcs.HAS_TRACK if campaign.uses_bonds else Q()
    idle = sorted(_CLOSEST.where(playable, campaign=campaign.id), key=lambda row: by_npc[row[0]])[:EACH]
    pairs = _standings(viewer, party, by_pair) if campaign.uses_bonds else []
    stalled = (
        each
        for each in pairs
        if each.bond.failures >= STALLED_FAILURES
        or (each.gifts >= STALLED_GIFTS and not by_pair[each.pc.id, each.face.id]["rank_gained"])
    )
    return Spotlight(
        sorted(((pc, by_pc[pc.id]) for pc in party), key=lambda each: each[1]),
        [(Face(*row[:-1]), by_npc[row[0]], row[-1]) for row in idle],
        _unwritten(pairs),
        sorted(stalled, key=lambda each: (-each.bond.failures, -each.gifts))[:EACH],
        [pc for pc in party if campaign.uses_bonds and not levels.picks(pc.charisma, campaign.house)],
    )


def _standings(
    viewer: Viewer, party: list[PC], lately: dict[tuple[UUID | None, UUID | None], Counter[str]]
) -> list[Standing]:
    """Of the bonds that are being played."""
    npc_ids = {npc_id for _, npc_id in lately if npc_id}
    in_play = {row[0]: row for row in _NPCS.where(id__in=npc_ids)}
    found = []
    for pc_id, npc_id, rank, progress, failures in _PAIRS.where(pc__in=party, npc__in=npc_ids):
        if (pc_id, npc_id) in lately and npc_id in in_play and progress is not None:
            *face, own = in_play[npc_id]
            figures = own or viewer.campaign.figures
            bond = Bond(
                rank, from_progress(rank, progress, figures, reserved=False), figures, failures=failures
            )
            found.append(Standing(viewer.pcs[pc_id], Face(*face), bond, lately[pc_id, npc_id]["gift"]))
    return sorted(
        (each for each in found if not each.bond.complete), key=lambda each: (each.face.name, each.pc.name)
    )


def _unwritten(pairs: list[Standing]) -> list[Unwritten]:
    """The nearest first, and of those the highest ranks."""
    nearing = defaultdict[tuple[UUID, int], list[Standing]](list)
    for each in sorted(pairs, key=lambda each: (each.bond.short, -each.bond.target)):
        if each.bond.short <= SOON_POINTS:
            nearing[each.face.id, each.bond.target].append(each)
    written = scripts.with_text({npc_id for npc_id, _ in nearing})
    return [Unwritten(some[0].face, key[1], some) for key, some in nearing.items() if key not in written][
        :EACH
    ]
