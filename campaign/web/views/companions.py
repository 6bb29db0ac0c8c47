from operator import itemgetter
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign import access
from campaign.access import Viewer
from campaign.actions import companions, members
from campaign.models import Companion
from campaign.queries import companions as queries
from campaign.queries import followers, journal, plot_hooks, recruiting, rests
from campaign.web.forms import companions as forms
from campaign.web.forms.fields import ids, optional_id
from campaign.web.forms.parsing import act, basis, parse
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, fragment, page
from campaign.web.templating import url

HISTORY_LINES = 8


@for_members
@require_safe
def roster(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    found, forgotten = queries.roster(viewer), plot_hooks.forgotten(viewer) if viewer.is_gm else []
    return page(request, viewer, "companions/roster.html", roster=found, forgotten=forgotten)


@for_members
@require_safe
def companion(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    found = access.companion(viewer, npc_id)
    return page(
        request,
        viewer,
        "companions/companion.html",
        companion=found,
        affairs=queries.affairs(viewer, found),
        players=queries.players(viewer) if viewer.is_gm or found.handler_id else {},
        hooks=plot_hooks.hooks(viewer, npc_id),
        rest=rests.with_master(viewer, found) if viewer.campaign.uses_rests else None,
        history=journal.read(viewer, pc=found.pc_id, npc=npc_id, size=HISTORY_LINES),
    )


@for_gm
def add(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    pc = access.master(viewer, pc_id)
    if request.method != "POST":
        chosen = parse(request, forms.CHOSEN)
        npc = chosen["npc_id"] and access.npc(viewer, chosen["npc_id"])
        role = (npc and queries.role_of(viewer, npc.id)) or Companion()
        known = recruiting.candidates(viewer, chosen["npc_id"])
        own = [(each.id, each.name) for each in followers.serving(viewer, pc) if each.id not in known]
        return page(
            request,
            viewer,
            "companions/add.html",
            pc=pc,
            role=role,
            known=known,
            followers=sorted(own, key=itemgetter(1)),
            **chosen,
        )
    recruit = forms.recruit(request)
    if "preview" in request.POST:
        terms = recruiting.terms(viewer, pc, recruit)
        return fragment(request, viewer, "companions/terms.html", terms=terms, recruit=recruit)
    values = parse(request, forms.PORTRAIT | forms.WAIVER)
    entry = companions.add_companion(act(request, viewer), pc_id, recruit=recruit, **values)
    added = entry and entry.lines.get(kind="companion_joined").npc_id
    return done(request, entry, to=url("companion", viewer.campaign.id, added))


@for_members
def edit(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    found = access.own_companion(viewer, npc_id)
    if request.method != "POST":
        return page(request, viewer, "companions/edit.html", companion=found)
    values = forms.edit(request, found)
    entry = companions.edit_companion(act(request, viewer), npc_id, basis=basis(request), **values)
    return done(request, entry, to=url("companion", viewer.campaign.id, npc_id))


@for_gm
@require_POST
def hand_over(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    members.hand_companion(act(request, viewer), npc_id, **parse(request, {"member_id": optional_id()}))
    return done(request, "The companion has changed hands.")


@for_members
@require_safe
def cards(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    found = queries.for_cards(viewer, **parse(request, {"only": ids()}))
    return page(request, viewer, "companions/cards.html", companions=found)
