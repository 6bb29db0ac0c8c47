"""Fetch and authorise: the one place that knows who may see and do what.

What a viewer may not see raises NotFound, exactly as an id that does not exist.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.db.models import F, Model, Q, QuerySet

from campaign.models import (
    GM_ROLES,
    NPC,
    PC,
    Audience,
    Campaign,
    Character,
    Companion,
    Contact,
    Entry,
    HonorLedger,
    Interaction,
    Line,
    Member,
    MilestoneClock,
    NPCTie,
    PairRow,
    Part,
    PlotHook,
    Relationship,
    Request,
    Role,
    Spend,
    Task,
    Topic,
    Trouble,
)
from campaign.models.searching import folded
from campaign.prepared import Prepared

M = TypeVar("M", bound=Model)
P = TypeVar("P", bound=PairRow)

_MEMBERS = Prepared(Member.objects.select_related("campaign__clock", "campaign__session", "campaign__days"))
_PCS = Prepared(PC.objects.all())
_NPCS = Prepared(NPC.objects.order_by("sort_name"))
_PAIRS = Prepared(Relationship.objects.all())
_CONTACTS = Prepared(Contact.objects.all())
_PAIR_ROWS: dict[type[PairRow], Prepared[Any]] = {
    model: Prepared(model._default_manager.all()) for model in (Interaction, Task, Trouble)
}
_REQUESTS = Prepared(Request.objects.all())
_COMPANIONS = Prepared(Companion.objects.select_related("npc").order_by("npc__sort_name", "npc_id"))
# A leader knows their followers by their role, which spares every query a list of them all.
_OWN_FOLLOWER = Q(npc__background=True, npc__role__pc=F("pc"))
_EXCEPTIONS = Prepared(
    Relationship.objects.filter(Q(~_OWN_FOLLOWER, met__isnull=False) | Q(affinity_hidden=True)).values_list(
        "pc_id", "npc_id", "met", "affinity_hidden"
    )
)
TOPICS_OF = {
    Part.BONDS: (Topic.GIFTS, Topic.RANKS, Topic.DEEDS),
    Part.CONTACTS: (Topic.CONTACTS,),
    Part.COMPANIONS: (Topic.COMPANIONS,),
    Part.HONOR: (Topic.HONOR,),
    Part.RESTS: (Topic.RESTS,),
}


class NotFound(Exception):
    pass


def one(rows: Iterable[M]) -> M:
    for row in rows:
        return row
    raise NotFound


@dataclass
class Viewer:
    """A member looking at their campaign, for the length of one request or action."""

    member: Member
    # The PC whose player a GM is looking as.
    stands_in_for: UUID | None = None

    @classmethod
    def of(cls, user_id: int, campaign_id: UUID) -> "Viewer":
        return cls(one(_MEMBERS.where(user_id=user_id, campaign_id=campaign_id)))

    @cached_property
    def campaign(self) -> Campaign:
        return self.member.campaign

    @cached_property
    def clock(self) -> MilestoneClock:
        return self.campaign.clock

    @cached_property
    def is_gm(self) -> bool:
        return self.member.role in GM_ROLES

    @property
    def is_owner(self) -> bool:
        return self.member.role == Role.OWNER

    @property
    def sees_dcs(self) -> bool:
        return self.is_gm or self.campaign.players_see_dcs

    @property
    def may_type_dice(self) -> bool:
        return self.is_gm or self.campaign.players_type_dice

    @cached_property
    def pcs(self) -> dict[UUID, PC]:
        """Every PC that the viewer knows of, by name. Only a GM knows of archived ones."""
        rows = sorted(_PCS.where(campaign_id=self.campaign.id), key=lambda pc: folded(pc.name))
        for pc in rows:
            pc.campaign = self.campaign
            if pc.id == self.stands_in_for:
                pc.player_id = self.member.id
        return {pc.id: pc for pc in rows if self.is_gm or not pc.archived}

    @cached_property
    def party(self) -> list[PC]:
        return [pc for pc in self.pcs.values() if not pc.archived]

    @cached_property
    def own_pcs(self) -> list[PC]:
        return [pc for pc in self.party if pc.player_id == self.member.id]

    @cached_property
    def unused_topics(self) -> list[Topic]:
        return [topic for part, own in TOPICS_OF.items() if not getattr(self.campaign, part) for topic in own]

    def controls(self, pc: PC) -> bool:
        return self.is_gm or pc.player_id == self.member.id

    def sees_ranks_of(self, pc: PC) -> bool:
        return self.controls(pc) or self.campaign.party_sees_ranks

    def sees_affinity(self, pair: Relationship) -> bool:
        return self.is_gm or not pair.affinity_hidden

    def fate_of(self, character: Character) -> str:
        return character.known_fate(to_gm=self.is_gm)

    @cached_property
    def _exceptions(self) -> list[tuple[UUID, UUID, bool | None, bool]]:
        """The viewer's own pairs that the GM has set apart from the party."""
        return _EXCEPTIONS.where(pc__in=self.own_pcs)

    @cached_property
    def hidden_affinities(self) -> set[tuple[UUID, UUID]]:
        return set() if self.is_gm else {(pc, npc) for pc, npc, _, hidden in self._exceptions if hidden}

    def knows(self, prefix: str = "") -> Q:
        """The NPCs that one of the viewer's PCs has met, or that the party has if the viewer has no PC."""
        if self.is_gm:
            return Q()
        met = {npc for _, npc, has_met, _ in self._exceptions if has_met}
        unmet = [
            {npc for pc, npc, has_met, _ in self._exceptions if pc == own.id and has_met is False}
            for own in self.own_pcs
        ]
        known = Q((f"{prefix}met", True))
        if missed_by_all := unmet and set.intersection(*unmet):
            known &= ~Q((f"{prefix}id__in", missed_by_all))
        if met:
            known |= Q((f"{prefix}id__in", met))
        known |= Q((f"{prefix}background", True), (f"{prefix}role__pc__in", self.own_pcs))
        if self.campaign.uses_companions:
            known |= Q((f"{prefix}role__handler", self.member.id))
        return known & Q((f"{prefix}archived", False))


def require_gm(viewer: Viewer) -> None:
    if not viewer.is_gm:
        raise NotFound


def require_owner(viewer: Viewer) -> None:
    if not viewer.is_owner:
        raise NotFound


def require_part(viewer: Viewer, part: Part) -> None:
    if not getattr(viewer.campaign, part):
        raise NotFound


def pc(viewer: Viewer, pc_id: UUID) -> PC:
    if pc_id not in viewer.pcs:
        raise NotFound
    return viewer.pcs[pc_id]


def own_pc(viewer: Viewer, pc_id: UUID) -> PC:
    """A PC that the viewer may read all of and act for."""
    found = pc(viewer, pc_id)
    if not viewer.controls(found):
        raise NotFound
    return found


def as_player_of(viewer: Viewer, pc_id: UUID) -> Viewer:
    """For reading only. A PC with no player yet is given one who has nothing else."""
    require_gm(viewer)
    found = one(each for each in viewer.party if each.id == pc_id)
    member = found.player or Member(id=found.id)
    member.campaign, member.role = viewer.campaign, Role.PLAYER.value
    return Viewer(member, stands_in_for=pc_id)


class Everyone(Viewer):
    """What every member may read: less than a spectator, where one PC has missed an NPC."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(Member(campaign=campaign, role=Role.SPECTATOR.value))

    def knows(self, prefix: str = "") -> Q:
        return super().knows(prefix) & ~Q((f"{prefix}id__in", self._missed))

    @cached_property
    def _missed(self) -> set[UUID]:
        return {npc for _, npc, met, _ in _EXCEPTIONS.where(pc__in=self.party) if met is False}


def known_npcs(viewer: Viewer) -> Q:
    return Q(viewer.knows(), campaign_id=viewer.campaign.id)


def npcs(viewer: Viewer) -> QuerySet[NPC]:
    return NPC.objects.filter(known_npcs(viewer))


def npc(viewer: Viewer, npc_id: UUID) -> NPC:
    return one(_NPCS.where(known_npcs(viewer), id=npc_id))


def these_npcs(viewer: Viewer, npc_ids: Collection[UUID]) -> list[NPC]:
    found = _NPCS.where(known_npcs(viewer), id__in=npc_ids)
    if len(found) != len(set(npc_ids)):
        raise NotFound
    return found


def npc_tie(viewer: Viewer, tie_id: UUID) -> NPCTie:
    require_gm(viewer)
    return one(NPCTie.objects.filter(id=tie_id, campaign=viewer.campaign.id).select_related("npc", "other"))


def character(viewer: Viewer, character_id: UUID) -> PC | NPC:
    return viewer.pcs.get(character_id) or npc(viewer, character_id)


def relationships(viewer: Viewer, wanted: Iterable[tuple[PC, NPC]]) -> list[Relationship]:
    """The rows of pairs that are already authorised, with unsaved ones for those that have none."""
    wanted = list(wanted)
    rows = _PAIRS.where(pc__in={pc.id for pc, _ in wanted}, npc__in={npc.id for _, npc in wanted})
    stored = {(row.pc_id, row.npc_id): row for row in rows}
    found = []
    for pc, npc in wanted:
        row = stored[pc.id, npc.id] = stored.get((pc.id, npc.id)) or Relationship()
        row.campaign, row.pc, row.npc = viewer.campaign, pc, npc
        found.append(row)
    return found


def pairs(
    viewer: Viewer, pc_id: UUID, npc_ids: Collection[UUID], part: Part = Part.BONDS
) -> list[Relationship]:
    require_part(viewer, part)
    own = own_pc(viewer, pc_id)
    found = relationships(viewer, ((own, each) for each in these_npcs(viewer, npc_ids)))
    if not viewer.is_gm and not all(each.has_met for each in found):
        raise NotFound
    return found


def pair(viewer: Viewer, pc_id: UUID, npc_id: UUID) -> Relationship:
    return pairs(viewer, pc_id, [npc_id])[0]


def request(viewer: Viewer, request_id: UUID) -> tuple[Request, Relationship]:
    found = one(_REQUESTS.where(id=request_id, campaign_id=viewer.campaign.id))
    return found, pair(viewer, found.pc_id, found.npc_id)


class Tie(NamedTuple):
    """A contact, with the pair's row that says whether they have met and can reach each other."""

    pair: Relationship
    contact: Contact


def contacts_of(found: Collection[Relationship]) -> list[Contact]:
    """For pairs that are already authorised, with unsaved rows for those that have none."""
    rows = _CONTACTS.where(pc__in={each.pc_id for each in found}, npc__in={each.npc_id for each in found})
    stored = {(row.pc_id, row.npc_id): row for row in rows}
    return [stored.get((p.pc_id, p.npc_id)) or Contact(pc_id=p.pc_id, npc_id=p.npc_id) for p in found]


def ties(viewer: Viewer, wanted: Iterable[tuple[PC, NPC]]) -> list[Tie]:
    found = relationships(viewer, wanted)
    return list(map(Tie, found, contacts_of(found)))


def tie(viewer: Viewer, pc_id: UUID, npc_id: UUID) -> Tie:
    found = pairs(viewer, pc_id, [npc_id], Part.CONTACTS)
    return Tie(found[0], contacts_of(found)[0])


def about_contact(viewer: Viewer, model: type[P], row_id: UUID) -> tuple[P, Tie]:
    row = one(_PAIR_ROWS[model].where(id=row_id, campaign_id=viewer.campaign.id))
    return row, tie(viewer, row.pc_id, row.npc_id)


def require_contacts(viewer: Viewer, contact_ids: Collection[UUID]) -> None:
    require_gm(viewer)
    if len(_CONTACTS.where(id__in=contact_ids, campaign_id=viewer.campaign.id)) != len(set(contact_ids)):
        raise NotFound


def task_of(found: Tie, task_id: UUID) -> Task:
    return one(Task.objects.filter(id=task_id, pc=found.pair.pc_id, npc=found.pair.npc_id))


def kept_by(viewer: Viewer) -> Q:
    """The companions of the viewer's PCs, and those handed to the viewer."""
    theirs = (
        Q() if viewer.is_gm else Q(pc__in=viewer.own_pcs) | Q(handler=viewer.member.id, pc__archived=False)
    )
    return Q(theirs, viewer.knows("npc__"), campaign=viewer.campaign.id)


def companions(viewer: Viewer, *conditions: Q, **lookups: Any) -> list[Companion]:
    found = _COMPANIONS.where(kept_by(viewer), *conditions, **lookups)
    for each in found:
        each.campaign, each.pc = viewer.campaign, viewer.pcs[each.pc_id]
    return found


def companion(viewer: Viewer, npc_id: UUID) -> Companion:
    require_part(viewer, Part.COMPANIONS)
    return one(companions(viewer, npc=npc_id))


def own_companions(viewer: Viewer, npc_ids: Collection[UUID]) -> list[Companion]:
    """To decide for. One who has only been handed a companion plays it, and may not."""
    require_part(viewer, Part.COMPANIONS)
    found = [each for each in companions(viewer, npc__in=npc_ids) if viewer.controls(each.pc)]
    if len(found) != len(set(npc_ids)):
        raise NotFound
    return found


def own_companion(viewer: Viewer, npc_id: UUID) -> Companion:
    return own_companions(viewer, [npc_id])[0]


def plot_hook(viewer: Viewer, hook_id: UUID) -> tuple[PlotHook, Companion]:
    require_gm(viewer)
    found = one(PlotHook.objects.filter(id=hook_id, campaign_id=viewer.campaign.id))
    return found, companion(viewer, found.npc_id)


def master(viewer: Viewer, pc_id: UUID) -> PC:
    require_part(viewer, Part.COMPANIONS)
    return own_pc(viewer, pc_id)


def honored_pc(viewer: Viewer, pc_id: UUID) -> PC:
    require_part(viewer, Part.HONOR)
    return own_pc(viewer, pc_id)


def ledgers(viewer: Viewer, character_ids: Collection[UUID]) -> list[tuple[PC | NPC, HonorLedger]]:
    """For a GM. An NPC's ledger is made at its first write; until then an unsaved one stands in."""
    require_gm(viewer)
    require_part(viewer, Part.HONOR)
    found: list[tuple[PC | NPC, HonorLedger]] = [
        (pc, pc.honor) for pc in viewer.pcs.values() if pc.id in character_ids
    ]
    if npc_ids := set(character_ids) - viewer.pcs.keys():
        stored = {row.npc_id: row for row in HonorLedger.objects.filter(npc__in=npc_ids)}
        found += [
            (npc, stored.get(npc.id) or HonorLedger(npc_id=npc.id)) for npc in these_npcs(viewer, npc_ids)
        ]
    return found


def ledger(viewer: Viewer, character_id: UUID) -> tuple[PC | NPC, HonorLedger]:
    return ledgers(viewer, [character_id])[0]


def spend(viewer: Viewer, spend_id: UUID) -> tuple[Spend, PC]:
    found = one(Spend.objects.filter(id=spend_id, campaign_id=viewer.campaign.id))
    return found, honored_pc(viewer, found.pc_id)


def lines(viewer: Viewer) -> QuerySet[Line]:
    return Line.objects.filter(readable_lines(viewer))


def readable_lines(viewer: Viewer) -> Q:
    here = Q(campaign_id=viewer.campaign.id)
    if viewer.unused_topics:
        here &= ~Q(topic__in=viewer.unused_topics)
    if viewer.is_gm:
        return here
    shared = [Audience.PARTY, Audience.STANDING] if viewer.campaign.party_sees_ranks else [Audience.PARTY]
    private = [Audience.PC, Audience.COMPANION, Audience.STANDING, Audience.AFFINITY]
    own = Q(pc__in=viewer.own_pcs, audience__in=private)
    for pc_id, npc_id in viewer.hidden_affinities:
        own &= ~Q(pc=pc_id, npc=npc_id, audience=Audience.AFFINITY)
    if viewer.campaign.uses_companions:
        handed = Q(npc__role__handler=viewer.member.id, pc=F("npc__role__pc"), pc__in=viewer.party)
        own |= Q(handed, audience=Audience.COMPANION)
    # An announcement that the GM took back is a secret again. A player's own past stays, struck through.
    public = Q(Q(pc=None) | Q(pc__in=viewer.party), audience__in=shared, entry__undone_by=None)
    return Q(here, own | public, Q(npc=None) | viewer.knows("npc__"))


def entry(viewer: Viewer, entry_id: UUID) -> Entry:
    rows = Entry.objects.filter(id=entry_id, campaign_id=viewer.campaign.id)
    return one(rows if viewer.is_gm else rows.filter(user_id=viewer.member.user_id))
