from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign import access
from campaign.access import Viewer
from campaign.actions import pcs
from campaign.models import PC
from campaign.queries import bonds, companions, contacts, faces, rests, xp
from campaign.queries import pcs as queries
from campaign.queries.levels import Picks
from campaign.web.forms import characters
from campaign.web.forms.parsing import act, basis, parse, search
from campaign.web.frame import Frame
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, go, page
from campaign.web.templating import url


@for_members
@require_safe
def party(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "pcs/party.html", party=queries.party(viewer))


@for_gm
def add(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        entry = pcs.add_pc(act(request, viewer), **characters.pc(request))
        return done(
            request, entry, to=request.path if "again" in request.POST else url("party", viewer.campaign.id)
        )
    return page(request, viewer, "pcs/add.html", pc=PC(level=1))


@for_members
@require_safe
def pc(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    found, wanted = access.pc(viewer, pc_id), search(request)
    if not viewer.controls(found):
        ranks = bonds.public_ranks(viewer, found, wanted)
        return page(
            request,
            viewer,
            "pcs/public.html",
            face=faces.of(viewer, found),
            ranks=ranks,
            trusts=contacts.public_trust(viewer, found),
            honor=queries.public_honor(viewer, found),
        )
    if not viewer.campaign.uses_bonds:
        ui = Frame(request, viewer)
        return go(
            request, ui.url(next(filter(ui.offers, ("pc_contacts", "pc_honor", "pc_rest", "sheet"))), pc_id)
        )
    return page(
        request,
        viewer,
        "bonds/bonds.html",
        rest=rests.of_pc(viewer, found) if viewer.campaign.uses_rests else None,
        pc=found,
        search=wanted,
        news=queries.news(viewer, found),
        chores=companions.chores(viewer, [found]),
        plights=queries.plights(viewer, found),
        overview=bonds.overview(viewer, found, wanted),
        picks=len(Picks.of(viewer, found).unspent),
        earnings=xp.earnings([found])[pc_id],
    )


@for_members
def sheet(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    if request.method == "POST":
        values = characters.pc(request) | parse(request, characters.REMOVE_PORTRAIT | characters.READING)
        return done(request, pcs.edit_sheet(act(request, viewer), pc_id, basis=basis(request), **values))
    found = access.own_pc(viewer, pc_id)
    asked = None if viewer.is_gm else queries.waiting_change(found)
    return page(
        request, viewer, "pcs/sheet.html", pc=found, asked=asked, entered=queries.entered_checks(found)
    )
