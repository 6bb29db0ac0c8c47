from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign import access
from campaign.access import Viewer
from campaign.actions import contacts
from campaign.models import Part, Topic
from campaign.queries import contact_grid, journal, negotiations, npcs, tasks, troubles
from campaign.queries import contacts as queries
from campaign.web.forms import contacts as forms
from campaign.web.forms.fields import gp
from campaign.web.forms.parsing import act, basis, parse, search
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, page
from campaign.web.templating import url
from rules.contact_tables import TYPES

HISTORY_LINES = 8


@for_gm
@require_safe
def grid(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    wanted = search(request)
    rows = contact_grid.table(viewer, wanted)
    return page(request, viewer, "contacts/grid.html", search=wanted, shown=npcs.SHOWN, rows=rows)


@for_members
@require_safe
def of_pc(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    pc, wanted = access.own_pc(viewer, pc_id), search(request)
    overview = queries.overview(viewer, pc, wanted)
    return page(request, viewer, "contacts/pc.html", pc=pc, search=wanted, overview=overview)


@for_members
@require_safe
def contact(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    tie = access.tie(viewer, pc_id, npc_id)
    return page(
        request,
        viewer,
        "contacts/contact.html",
        pc=tie.pair.pc,
        standing=queries.standing(viewer, tie),
        history=journal.read(viewer, Q(topic=Topic.CONTACTS), pc=pc_id, npc=npc_id, size=HISTORY_LINES),
        earlier=tasks.history(viewer, pc_id, npc_id),
    )


@for_gm
@require_POST
def grant(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    values = parse(request, {"trust": forms.TRUST})
    return done(request, contacts.grant_contact(act(request, viewer), pc_id, npc_id, **values))


@for_gm
@require_POST
def correct(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    values = parse(request, forms.CORRECTION)
    return done(
        request, contacts.correct_contact(act(request, viewer), pc_id, npc_id, basis=basis(request), **values)
    )


@for_gm
def end(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    if request.method == "POST":
        entry = contacts.end_contact(
            act(request, viewer), pc_id, npc_id, seen=basis(request).seen, **parse(request, forms.ENDING)
        )
        return done(request, entry, back=url("contacts", viewer.campaign.id))
    tie = access.tie(viewer, pc_id, npc_id)
    fallout = troubles.fallout_of_ending(viewer, tie.contact)
    return page(request, viewer, "contacts/end.html", tie=tie, fallout=fallout)


@for_gm
def profile(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    access.require_part(viewer, Part.CONTACTS)
    if request.method == "POST":
        entry = contacts.edit_profile(
            act(request, viewer),
            npc_id,
            basis=basis(request),
            forgotten=forms.blanked(request),
            **forms.profile(request),
        )
        return done(request, entry, back=url("npc", viewer.campaign.id, npc_id))
    npc, types = access.npc(viewer, npc_id), negotiations.contact_types(viewer.campaign)
    return page(request, viewer, "contacts/profile.html", npc=npc, types=types)


@for_gm
def types(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_part(viewer, Part.CONTACTS)
    if request.method == "POST":
        values = parse(request, {"first_level_wealth": gp()})
        entry = contacts.set_contact_types(
            act(request, viewer), types=forms.types(request), basis=basis(request), **values
        )
        return done(request, entry, to=request.path)
    return page(request, viewer, "contacts/types.html", printed=TYPES.values())
