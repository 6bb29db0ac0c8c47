"""What a PC has learned and won. A rank that it has neither reached nor been told of stays out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.models import PC, BondNote, Part, RankScript, Relationship, Share
from campaign.prepared import Prepared
from campaign.queries import faces, npcs
from campaign.queries.faces import Face
from campaign.queries.paging import Page, window
from rules.bonds import RANKS
from rules.rank_ups import REWARD_KINDS

PER_PAGE = 12
_SHARES = Prepared(Share.objects.values_list("npc_id", "rank", "teller_id"))
_WRITTEN = Prepared(RankScript.objects.values_list("npc_id", "rank", "reveal", "reward_name", "reward"))
_REWARDS = Prepared(
    RankScript.objects.exclude(reward_name="", reward="")
    .order_by("rank")
    .values_list("npc_id", "rank", "reward_name", "reward")
)
_NOTES = Prepared(BondNote.objects.values_list("text", flat=True))


@dataclass(frozen=True)
class Passage:
    rank: int
    text: str
    # Empty for a passage that the PC earned.
    teller: str


@dataclass(frozen=True)
class Reward:
    rank: int
    kind: str
    name: str
    text: str


@dataclass(frozen=True)
class Story:
    face: Face
    rank: int
    passages: list[Passage]
    rewards: list[Reward]


def of_pc(viewer: Viewer, pc: PC, search: npcs.Search) -> Page[Story]:
    access.require_part(viewer, Part.BONDS)
    heard_of = Share.objects.filter(pc=pc.id).values("npc")
    listed = npcs.met_by(viewer, pc, search).filter(Q(pair__rank__gt=0) | Q(id__in=heard_of))
    listed = listed.defer("notes", "description").order_by("sort_name", "id")[window(search.page, PER_PAGE)]
    pairs = access.relationships(viewer, ((pc, npc) for npc in listed))
    return Page.of(of_pairs(viewer, pc, pairs), search.page, PER_PAGE)


def of_pairs(viewer: Viewer, pc: PC, pairs: Sequence[Relationship]) -> list[Story]:
    npc_ids = [pair.npc_id for pair in pairs]
    tellers = defaultdict[UUID, dict[int, str]](dict)
    for npc_id, rank, teller_id in _SHARES.where(pc=pc.id, npc__in=npc_ids):
        tellers[npc_id][rank] = teller.name if (teller := viewer.pcs.get(teller_id)) else "a former companion"
    written = {row[:2]: row[2:] for row in _WRITTEN.where(npc__in=npc_ids)}
    stories = []
    for pair in pairs:
        story = Story(faces.of(viewer, pair.npc), pair.rank, [], [])
        for rank in reversed(RANKS):
            reveal, name, reward = written.get((pair.npc_id, rank), ("", "", ""))
            earned = rank <= pair.rank
            if reveal and (earned or rank in tellers[pair.npc_id]):
                story.passages.append(Passage(rank, reveal, "" if earned else tellers[pair.npc_id][rank]))
            if earned and (name or reward or rank in REWARD_KINDS):
                story.rewards.append(Reward(rank, REWARD_KINDS.get(rank, "Reward"), name, reward))
        stories.append(story)
    return stories


def rewards(ranks: Mapping[UUID, int]) -> defaultdict[UUID, list[Reward]]:
    """Those that are written, up to the rank held with each NPC."""
    found = defaultdict[UUID, list[Reward]](list)
    for npc_id, rank, name, text in _REWARDS.where(npc__in=list(ranks)):
        if rank <= ranks[npc_id]:
            found[npc_id].append(Reward(rank, REWARD_KINDS.get(rank, "Reward"), name, text))
    return found


def note(pair: Relationship) -> str:
    return next(iter(_NOTES.where(pc=pair.pc_id, npc=pair.npc_id)), "")
