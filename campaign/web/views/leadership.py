from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign import access
from campaign.access import Viewer
from campaign.actions import leadership
from campaign.queries import followers
from campaign.queries import leadership as queries
from campaign.web.forms import leadership as forms
from campaign.web.forms.companions import ALIGNMENT, WAIVER
from campaign.web.forms.parsing import act, basis, parse
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, page


@for_members
@require_safe
def of_pc(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    retinue = queries.retinue(viewer, access.master(viewer, pc_id))
    slots = followers.slots_with(viewer, retinue)
    return page(request, viewer, "leadership/pc.html", pc=retinue.pc, retinue=retinue, slots=slots)


@for_gm
@require_POST
def grant(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    values = parse(request, ALIGNMENT | WAIVER)
    return done(request, leadership.grant_leadership(act(request, viewer), pc_id, **values))


@for_gm
@require_POST
def set_modifiers(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    values = forms.modifiers(request)
    return done(
        request, leadership.set_modifiers(act(request, viewer), pc_id, basis=basis(request), **values)
    )


@for_gm
@require_POST
def revoke(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    return done(request, leadership.revoke_leadership(act(request, viewer), pc_id))
