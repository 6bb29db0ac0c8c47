from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

from django.db.models import Sum

from campaign import access
from campaign.access import Viewer
from campaign.models import PC, Award, CopiedXP, Part
from campaign.prepared import Prepared
from campaign.queries.paging import Page, window

PER_PAGE = 50
_EARNED = Prepared(Award.objects.values_list("pc_id").annotate(Sum("xp")))
_COPIED = Prepared(CopiedXP.objects.values_list("pc_id").annotate(Sum("xp")))


class Earnings(NamedTuple):
    total: int = 0
    # Below 0 when the character sheet holds XP that has since been undone or taken back.
    uncopied: int = 0


class Payment(NamedTuple):
    xp: int
    # Both are blank for a share of someone else's bond, which is theirs to tell of.
    npc: str
    rank: int | None


def earnings(pcs: Collection[PC]) -> dict[UUID, Earnings]:
    earned, copied = dict(_EARNED.where(pc__in=pcs)), dict(_COPIED.where(pc__in=pcs))
    return {pc.id: Earnings(total := earned.get(pc.id, 0), total - copied.get(pc.id, 0)) for pc in pcs}


def payments(viewer: Viewer, pc: PC, page: int) -> Page[Payment]:
    access.require_part(viewer, Part.BONDS)
    awards = list(Award.objects.filter(pc=pc.id).order_by("-revision", "-rank")[window(page, PER_PAGE)])
    names = dict(access.npcs(viewer).filter(id__in={a.npc_id for a in awards}).values_list("id", "name"))
    found = [
        Payment(award.xp, names.get(award.npc_id, ""), award.rank)
        if award.earner_id == pc.id or viewer.is_gm
        else Payment(award.xp, "", None)
        for award in awards
    ]
    return Page.of(found, page, PER_PAGE)
