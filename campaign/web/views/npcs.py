from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST, require_safe

from campaign import access
from campaign.access import Viewer
from campaign.actions import npcs
from campaign.models import NPC
from campaign.queries import companions, faces, npc_ties, scripts
from campaign.queries import npcs as queries
from campaign.transfer import names
from campaign.web.forms import characters
from campaign.web.forms.fields import one_of
from campaign.web.forms.parsing import Invalid, act, basis, parse, search
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, fragment, page
from campaign.web.templating import url

SWITCH = {"set": one_of(("met", "unmet", "available", "unavailable"))}
A_YEAR = 365 * 24 * 60 * 60


@for_members
@require_safe
def listing(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    wanted = search(request)
    if viewer.is_gm:
        found = queries.for_gm(viewer, wanted)
        return page(request, viewer, "npcs/list.html", search=wanted, shown=queries.SHOWN, npcs=found)
    return page(request, viewer, "npcs/known.html", search=wanted, npcs=queries.known(viewer, wanted))


@for_members
@require_safe
def npc(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    found = access.npc(viewer, npc_id)
    pairs = queries.pairs_with(viewer, found)
    shared = {"role": companions.role_of(viewer, npc_id), "ties": npc_ties.visible(viewer, npc_id)}
    if viewer.is_gm:
        written = scripts.all_ten(found)
        return page(request, viewer, "npcs/npc.html", npc=found, pairs=pairs, scripts=written, **shared)
    ranks = [(pair.pc, pair.rank) for pair in pairs]
    return page(
        request, viewer, "npcs/public.html", profile=queries.profile(viewer, found), ranks=ranks, **shared
    )


@for_gm
def add(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method != "POST":
        return page(request, viewer, "npcs/edit.html", npc=NPC(), adding=True)
    entry = npcs.add_npc(act(request, viewer), **characters.npc(request))
    added = entry and entry.lines.get().npc_id
    return done(
        request, entry, to=request.path if "again" in request.POST else url("npc", viewer.campaign.id, added)
    )


@for_gm
def edit(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    if request.method != "POST":
        return page(request, viewer, "npcs/edit.html", npc=access.npc(viewer, npc_id), adding=False)
    values = characters.npc(request) | parse(request, characters.REMOVE_PORTRAIT)
    entry = npcs.edit_npc(act(request, viewer), npc_id, basis=basis(request), **values)
    return done(request, entry, to=url("npc", viewer.campaign.id, npc_id))


@for_gm
@require_POST
def switch(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    wanted = parse(request, SWITCH)["set"]
    values: dict[str, Any] = {wanted.removeprefix("un"): not wanted.startswith("un")}
    return done(request, npcs.edit_npc(act(request, viewer), npc_id, **values))


@for_gm
def paste(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method != "POST":
        return page(request, viewer, "npcs/paste.html")
    values = parse(request, characters.NAMES)
    found = names.read(values.pop("names"), queries.names(viewer, queries.EVERYONE).values())
    if "preview" in request.POST:
        return fragment(request, viewer, "npcs/paste_preview.html", found=found)
    if values["met"] and found.says_who_is_met:
        raise Invalid(
            [("met", "This list has a Met column, which only Import reads. Use that, or untick this.")]
        )
    entry = npcs.add_npcs(act(request, viewer), names=found.new, **values)
    if entry is None:
        raise Invalid([("names", "There is no new name here.")])
    return done(request, entry, to=url("npcs", viewer.campaign.id))


@for_members
@require_safe
def portrait(request: HttpRequest, viewer: Viewer, portrait_id: UUID, size: str) -> HttpResponse:
    if size not in ("small", "large"):
        raise access.NotFound
    response = HttpResponse(faces.portrait(viewer, portrait_id, size), content_type="image/webp")
    patch_cache_control(response, private=True, max_age=A_YEAR, immutable=True)
    return response
