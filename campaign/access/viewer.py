"""Who is looking, and whom they know."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import F, Model, Q

from campaign.models import (
    GM_ROLES,
    PC,
    Campaign,
    Character,
    Member,
    MilestoneClock,
    Part,
    Relationship,
    Role,
    Topic,
)
from campaign.models.searching import folded
from campaign.prepared import Prepared

_MEMBERS = Prepared(Member.objects.select_related("campaign__clock", "campaign__session", "campaign__days"))
_PCS = Prepared(PC.objects.all())
# A leader knows their followers by their role, which spares every query a list of them all.
_OWN_FOLLOWER = Q(npc__background=True, npc__role__pc=F("pc"))
_EXCEPTIONS = Prepared(
    Relationship.objects.filter(Q(~_OWN_FOLLOWER, met__isnull=False) | Q(affinity_hidden=True)).values_list(
        "pc_id", "npc_id", "met", "affinity_hidden"
    )
)
_HIDDEN = Prepared(Relationship.objects.filter(affinity_hidden=True).values_list("pc_id", "npc_id"))
TOPICS_OF = {
    Part.BONDS: (Topic.GIFTS, Topic.RANKS, Topic.DEEDS),
    Part.CONTACTS: (Topic.CONTACTS,),
    Part.COMPANIONS: (Topic.COMPANIONS,),
    Part.HONOR: (Topic.HONOR,),
    Part.RESTS: (Topic.RESTS,),
}


class NotFound(Exception):
    pass


def one[M: Model](rows: Iterable[M]) -> M:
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
    def of(cls, user_id: int, campaign_id: UUID) -> Viewer:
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

    @cached_property
    def affinities_kept_back(self) -> set[tuple[UUID, UUID]]:
        """For a GM, the pairs whose player is not shown their affinity."""
        return set(_HIDDEN.where(campaign=self.campaign.id)) if self.is_gm else set()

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
