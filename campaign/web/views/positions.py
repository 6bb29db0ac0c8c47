from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaign import access
from campaign.access import Viewer
from campaign.actions import contacts, honor, positions
from campaign.models import Part
from campaign.queries import contact_grid, grid, npcs
from campaign.queries.honor import of_npcs
from campaign.transfer import positions as pasted
from campaign.web.forms import positions as forms
from campaign.web.forms.fields import Pasted
from campaign.web.forms.parsing import act, basis, parse, search
from campaign.web.gates import for_gm
from campaign.web.responses import done, fragment, page
from campaign.web.templating import url

PASTE = {"text": Pasted(asking="Paste some rows first.")}
PREVIEWED = 200


@for_gm
def paste(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_part(viewer, Part.BONDS)
    if request.method != "POST":
        return page(request, viewer, "positions/paste.html")
    pcs = {pc.id: pc.name for pc in viewer.party}
    found = pasted.read(parse(request, PASTE)["text"], pcs, npcs.names(viewer, npcs.EVERYONE))
    if "preview" in request.POST:
        shown = found[:PREVIEWED]
        moves = [
            (pair, p.applied_to(pair.bond))
            for pair, p in zip(positions.pairs_of(viewer, shown), shown, strict=True)
        ]
        return fragment(request, viewer, "positions/preview.html", moves=moves, count=len(found))
    entry = positions.set_positions(act(request, viewer), positions=found)
    return done(request, entry, to=url("table", viewer.campaign.id))


@for_gm
def of_pc(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    if request.method == "POST":
        typed = forms.typed_grid(request, pc_id)
        return done(
            request, positions.set_positions(act(request, viewer), positions=typed, basis=basis(request))
        )
    pc, wanted = access.pc(viewer, pc_id), search(request)
    return page(
        request, viewer, "positions/grid.html", pc=pc, search=wanted, rows=grid.column(viewer, pc, wanted)
    )


@for_gm
def of_contacts(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        entry = contacts.set_trusts(act(request, viewer), trusts=forms.trusts(request), basis=basis(request))
        return done(request, entry)
    wanted = search(request)
    return page(
        request, viewer, "positions/trust.html", search=wanted, rows=contact_grid.table(viewer, wanted)
    )


@for_gm
def of_honor(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        typed = forms.scores(request)
        return done(
            request, honor.set_honor_positions(act(request, viewer), positions=typed, basis=basis(request))
        )
    wanted = search(request)
    rows = of_npcs(viewer, wanted, scored_only=False)
    return page(request, viewer, "positions/honor.html", search=wanted, npcs=rows)
