from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign import access
from campaign.access import Viewer
from campaign.actions import honor
from campaign.models import NPC
from campaign.queries import honor as queries
from campaign.queries import honor_events, honor_spending
from campaign.queries.honor_codes import Codes
from campaign.web.forms import honor as forms
from campaign.web.forms.fields import Prose, ids
from campaign.web.forms.parsing import act, basis, parse, search
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, page
from campaign.web.templating import url


@for_gm
@require_safe
def overview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    wanted = search(request)
    return page(
        request,
        viewer,
        "honor/overview.html",
        codes=Codes.of(viewer),
        purses=honor_spending.purses(viewer, viewer.party),
        rumors=honor_events.rumors(viewer),
        search=wanted,
        npcs=queries.of_npcs(viewer, wanted, scored_only=True),
    )


@for_members
@require_safe
def of_pc(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    pc, codes = access.honored_pc(viewer, pc_id), Codes.of(viewer)
    return page(
        request,
        viewer,
        "honor/pc.html",
        pc=pc,
        code=codes.followed_by(pc.honor),
        events=codes.event_list(pc.honor),
        purse=honor_spending.purse(viewer, pc),
        claims=honor_events.claims(viewer, Q(pc=pc_id), codes),
        posts=queries.posts(pc.honor, search(request).page),
        course=queries.course(pc.honor),
        results=queries.latest_answer(viewer, pc),
        codes=codes if viewer.is_gm else None,
        rumors=honor_events.rumors(viewer, Q(ledger=pc.honor.id)) if viewer.is_gm else [],
    )


@for_gm
@require_safe
def of_npc(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    npc, ledger = access.ledger(viewer, npc_id)
    if not isinstance(npc, NPC):
        raise access.NotFound
    return page(
        request,
        viewer,
        "honor/npc.html",
        npc=npc,
        ledger=ledger,
        score=queries.npc_score(npc.cr, ledger.score, ledger.length),
        codes=Codes.of(viewer),
        posts=queries.posts(ledger, search(request).page),
        course=queries.course(ledger),
    )


@for_gm
@require_POST
def adjust(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    return done(
        request, honor.adjust_honor(act(request, viewer), character_id, **parse(request, forms.ADJUSTMENT))
    )


@for_gm
@require_POST
def terms(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    values = parse(request, forms.TERMS)
    return done(
        request, honor.set_honor_terms(act(request, viewer), character_id, basis=basis(request), **values)
    )


@for_members
def renounce(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    if request.method == "POST":
        entry = honor.renounce_code(act(request, viewer), pc_id)
        return done(request, entry, back=url("pc_honor", viewer.campaign.id, pc_id))
    pc = access.honored_pc(viewer, pc_id)
    return page(request, viewer, "honor/renounce.html", pc=pc, code=Codes.of(viewer).followed_by(pc.honor))


@for_gm
def settle(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    if request.method == "POST":
        values = parse(request, {"text": Prose(), "avoiding": ids()})
        entry = honor.settle_notice(act(request, viewer), pc_id, **values)
        return done(request, entry, back=url("table", viewer.campaign.id))
    pc = access.honored_pc(viewer, pc_id)
    affected = queries.affected(viewer, pc) if pc.honor.renounced else []
    return page(request, viewer, "honor/settle.html", pc=pc, affected=affected)
