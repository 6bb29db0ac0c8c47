from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign import access
from campaign.access import Viewer
from campaign.queries import companions, grid, inbox, journal, npcs, pcs
from campaign.web.forms.fields import Number
from campaign.web.forms.parsing import parse, search
from campaign.web.frame import Frame
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import go, page

CARDS_AT_THE_TABLE = 3
CARDS_PER_STEP = 10
RECENT_LINES = 4


@for_members
@require_safe
def table(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not viewer.is_gm:
        ui = Frame(request, viewer)
        if ui.home_pc:
            return go(request, ui.url("pc", ui.home_pc.id))
        return go(request, ui.url("companions" if companions.handed(viewer) else "party"))
    wanted = search(request)
    return page(
        request,
        viewer,
        "table/table.html",
        search=wanted,
        shown=npcs.SHOWN,
        grid=grid.table(viewer, wanted) if viewer.campaign.uses_bonds else None,
        inbox=_inbox(request, viewer, CARDS_AT_THE_TABLE),
        recent=journal.read(viewer, size=RECENT_LINES),
    )


@for_gm
@require_safe
def whole_inbox(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    size = parse(request, {"size": Number(1, 9_999, blank=CARDS_PER_STEP)})["size"]
    return page(
        request,
        viewer,
        "table/inbox.html",
        inbox=_inbox(request, viewer, size),
        next_size=size + CARDS_PER_STEP,
    )


def _inbox(request: HttpRequest, viewer: Viewer, size: int) -> inbox.Inbox:
    return inbox.inbox(viewer, size, on_screen=set(request.headers.get("Troth-Shown", "").split()))


@for_gm
@require_safe
def cell(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    pair = access.pair(viewer, pc_id, npc_id)
    return page(
        request,
        viewer,
        "table/cell.html",
        cell=inbox.for_cell(viewer, pair),
        skills=pcs.skill_choices(pair.pc),
    )
