from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import recaps
from campaign.queries import honor_codes, webhooks
from campaign.queries import recaps as queries
from campaign.web.forms.fields import Number, one_of
from campaign.web.forms.parsing import act, parse
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, page

CLOCKS = ("session", "milestone")
WHEN = {"clock": one_of(CLOCKS, required=False), "number": Number(0, limits.REVISIONS, required=False)}
SHARED = {"clock": one_of(CLOCKS), "number": Number(0, limits.REVISIONS)}


@for_members
@require_safe
def recap(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    readers = [queries.PARTY, *(str(pc.id) for pc in viewer.party if viewer.is_gm)]
    values = parse(request, WHEN | {"reader": one_of(readers, required=False)})
    clock, reader = values["clock"] or "session", values["reader"]
    latest = queries.latest(viewer, clock)
    number = latest if values["number"] is None else values["number"]
    found = queries.recap(queries.reading_as(viewer, reader), clock, number)
    return page(
        request,
        viewer,
        "recaps/recap.html",
        recap=found,
        clock=clock,
        number=number,
        latest=latest,
        reader=reader,
        posted=webhooks.posts_recaps(viewer),
    )


@for_members
@require_safe
def sheet(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    """A GM prints it to hand over, so it holds what the player would see."""
    pc = access.own_pc(viewer, pc_id)
    reader = access.as_player_of(viewer, pc_id) if viewer.is_gm and not pc.archived else viewer
    code = honor_codes.Codes.of(viewer).followed_by(pc.honor) if viewer.campaign.uses_honor else None
    return page(request, viewer, "recaps/sheet.html", pc=pc, ledger=queries.ledger(reader, pc), code=code)


@for_gm
@require_POST
def share(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return done(request, recaps.share_recap(act(request, viewer), **parse(request, SHARED)))
