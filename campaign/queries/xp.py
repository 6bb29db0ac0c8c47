from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

from django.db.models import Sum

from campaign import access
from campaign.access import Viewer
from campaign.models import PC, Award, Part
from campaign.prepared import Prepared
from campaign.queries.paging import Page, window

PER_PAGE = 50
_SUMS = Prepared(Award.objects.values_list("pc_id", "copied").annotate(Sum("xp")))


class Earnings(NamedTuple):
    total: int = 0
    uncopied: int = 0


class Payment(NamedTuple):
    xp: int
    copied: bool
    # Both are blank for a share of someone else's bond, which is theirs to tell of.
    npc: str
    rank: int | None


def earnings(pcs: Collection[PC]) -> dict[UUID, Earnings]:
    sums = {(pc_id, copied): xp for pc_id, copied, xp in _SUMS.where(pc__in=pcs)}
    uncopied = {pc.id: sums.get((pc.id, False), 0) for pc in pcs}
    return {pc_id: Earnings(xp + sums.get((pc_id, True), 0), xp) for pc_id, xp in uncopied.items()}


def payments(viewer: Viewer, pc: PC, page: int) -> Page[Payment]:
    access.require_part(viewer, Part.BONDS)
    awards = list(Award.objects.filter(pc=pc.id).order_by("-revision", "-rank")[window(page, PER_PAGE)])
    names = dict(access.npcs(viewer).filter(id__in={a.npc_id for a in awards}).values_list("id", "name"))
    found = [
        Payment(award.xp, award.copied, names[award.npc_id], award.rank)
        if award.npc_id in names and (award.earner_id == pc.id or viewer.is_gm)
        else Payment(award.xp, award.copied, "", None)
        for award in awards
    ]
    return Page.of(found, page, PER_PAGE)
