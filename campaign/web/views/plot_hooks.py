from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access
from campaign.access import Viewer
from campaign.actions import plot_hooks
from campaign.web.forms import play
from campaign.web.forms.fields import Prose, Tick
from campaign.web.forms.parsing import act, basis, parse
from campaign.web.gates import for_gm
from campaign.web.responses import done, page
from campaign.web.templating import url


@for_gm
@require_POST
def add(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    values = parse(request, {"text": Prose(asking="Write the hook.")})
    return done(request, plot_hooks.add_hook(act(request, viewer), npc_id, **values))


@for_gm
def edit(request: HttpRequest, viewer: Viewer, hook_id: UUID) -> HttpResponse:
    if request.method == "POST":
        entry = plot_hooks.edit_hook(
            act(request, viewer), hook_id, basis=basis(request), **parse(request, play.TEXT)
        )
        return done(request, entry, back=url("companions", viewer.campaign.id))
    hook, companion = access.plot_hook(viewer, hook_id)
    return page(request, viewer, "plot_hooks/edit.html", hook=hook, companion=companion)


@for_gm
@require_POST
def use(request: HttpRequest, viewer: Viewer, hook_id: UUID) -> HttpResponse:
    return done(
        request, plot_hooks.use_hook(act(request, viewer), hook_id, **parse(request, {"used": Tick()}))
    )


@for_gm
@require_POST
def appeared(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    return done(request, plot_hooks.note_appearance(act(request, viewer), npc_id))
