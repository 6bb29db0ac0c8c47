from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import bonds
from campaign.queries import bonds as queries
from campaign.queries import journal, npcs
from campaign.web.forms import play
from campaign.web.forms.fields import Number, Tick, Words, one_of
from campaign.web.forms.parsing import act, basis, parse
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, page
from rules.bonds import TOP_RANK, Affinity

HISTORY_LINES = 15
TERMS = {
    "affinity": one_of(map(int, Affinity), coerce=int),
    "affinity_hidden": Tick(),
    "met": forms.NullBooleanField(),
    "available": forms.NullBooleanField(),
}
CORRECTION = {
    "rank": Number(0, TOP_RANK),
    "points": Number(-limits.POINTS, limits.POINTS, required=False),
    "failures": Number(0, 999, required=False),
    "passed": Number(0, limits.STEPS - 1, required=False),
    "pay_xp": Tick(),
    **play.REASON,
}


@for_members
@require_safe
def bond(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    pair = access.pair(viewer, pc_id, npc_id)
    return page(
        request,
        viewer,
        "bonds/bond.html",
        pc=pair.pc,
        profile=npcs.profile(viewer, pair.npc),
        **queries.in_full(viewer, pair)._asdict(),
        history=journal.read(viewer, pc=pc_id, npc=npc_id, size=HISTORY_LINES),
        pair=pair if viewer.is_gm else None,
    )


@for_gm
@require_POST
def terms(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    values = parse(request, TERMS)
    return done(request, bonds.set_terms(act(request, viewer), pc_id, npc_id, basis=basis(request), **values))


@for_gm
@require_POST
def correct(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    values = parse(request, CORRECTION)
    return done(
        request, bonds.correct_bond(act(request, viewer), pc_id, npc_id, basis=basis(request), **values)
    )


@for_members
@require_POST
def label(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    values = parse(request, {"text": Words(40), "agreed": Tick()})
    return done(request, bonds.set_label(act(request, viewer), pc_id, npc_id, **values))
