from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.models import (
    NPC,
    OPEN,
    OPEN_TASKS,
    PC,
    Companion,
    Interaction,
    Pick,
    RankScript,
    Relationship,
    Request,
    Spend,
    Task,
    Trouble,
)
from campaign.prepared import Prepared
from campaign.queries import leadership, xp

_BONDS = Prepared(
    Relationship.objects.filter(Q(rank__gt=0) | ~Q(label=""))
    .select_related("pc", "npc")
    .order_by("-rank", "npc__sort_name")
)
_REQUESTS = Prepared(Request.objects.filter(status__in=OPEN).select_related("pc", "npc").order_by("sequence"))
_TASKS = Prepared(Task.objects.filter(state__in=OPEN_TASKS).values_list("id"))
_TROUBLES = Prepared(Trouble.objects.filter(state=Trouble.State.OPEN).values_list("id"))
_LOANS = Prepared(Spend.objects.filter(state=Spend.State.ON_LOAN).values_list("id"))


@dataclass(frozen=True)
class LooseEnds:
    """What a character's fate leaves hanging."""

    requests: list[Request]
    bonds: list[Relationship]
    untold_ranks: list[int]
    picks_in_vain: int
    unspent_picks: int
    uncopied_xp: int
    tasks: int
    troubles: int
    loans: int
    companions: list[Companion]


def involving(character: PC | NPC) -> Q:
    return Q(pc=character.id) if isinstance(character, PC) else Q(npc=character.id)


def with_business(characters: Sequence[PC | NPC]) -> set[UUID]:
    """Who may have something open. Of hundreds of NPCs archived at once, few do."""
    npc_ids = [each.id for each in characters if isinstance(each, NPC)]
    opened = (
        Request.objects.filter(status__in=OPEN),
        Task.objects.filter(state__in=OPEN_TASKS),
        Interaction.objects.all(),
        Pick.objects.filter(in_vain=True),
        Companion.objects.all(),
    )
    found = {
        npc_id for rows in opened for npc_id in rows.filter(npc__in=npc_ids).values_list("npc", flat=True)
    }
    return {each.id for each in characters if isinstance(each, PC) or each.id in found}


def loose_ends(viewer: Viewer, character: PC | NPC) -> LooseEnds:
    access.require_gm(viewer)
    theirs = involving(character)
    bonds = _BONDS.where(theirs)
    highest = max((pair.rank for pair in bonds), default=0)
    untold = RankScript.objects.filter(npc=character.id, rank__gt=highest).exclude(reveal="").order_by("rank")
    picks = list(Pick.objects.filter(theirs, Q(npc=None) | Q(in_vain=True)).values_list("in_vain", flat=True))
    masters = [character] if viewer.campaign.uses_companions and isinstance(character, PC) else []
    return LooseEnds(
        _REQUESTS.where(theirs),
        bonds,
        list(untold.values_list("rank", flat=True)),
        picks.count(True),
        picks.count(False),
        xp.earnings([character])[character.id].uncopied if isinstance(character, PC) else 0,
        len(_TASKS.where(theirs)),
        len(_TROUBLES.where(theirs)),
        len(_LOANS.where(pc=character.id)),
        [each for retinue in leadership.retinues(viewer, masters) for each in retinue.present],
    )
