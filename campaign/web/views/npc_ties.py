from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse

from campaign import access
from campaign.access import Viewer
from campaign.actions import npc_ties
from campaign.queries import npcs
from campaign.web.forms.fields import Words
from campaign.web.forms.parsing import act, basis, parse
from campaign.web.gates import for_gm
from campaign.web.responses import done, page
from campaign.web.templating import url

LABELS = {"label": Words(), "secret_label": Words()}
OTHER = {"other_id": forms.UUIDField(error_messages={"required": "Choose who the tie is with."})}


@for_gm
def add(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    if request.method == "POST":
        entry = npc_ties.add_tie(act(request, viewer), npc_id, **parse(request, OTHER | LABELS))
        return done(request, entry, back=url("npc", viewer.campaign.id, npc_id))
    return page(
        request,
        viewer,
        "npc_ties/edit.html",
        npc=access.npc(viewer, npc_id),
        tie=None,
        others=npcs.names(viewer),
    )


@for_gm
def edit(request: HttpRequest, viewer: Viewer, tie_id: UUID) -> HttpResponse:
    if request.method == "POST":
        labels = dict.fromkeys(LABELS, "") if "remove" in request.POST else parse(request, LABELS)
        entry = npc_ties.edit_tie(act(request, viewer), tie_id, basis=basis(request), **labels)
        return done(request, entry, back=url("graph_list", viewer.campaign.id))
    tie = access.npc_tie(viewer, tie_id)
    return page(request, viewer, "npc_ties/edit.html", npc=tie.npc, tie=tie)
