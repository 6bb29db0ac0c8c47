from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import xp
from campaign.queries import xp as queries
from campaign.web.forms.fields import Number
from campaign.web.forms.parsing import act, parse, search
from campaign.web.gates import for_members
from campaign.web.responses import done, page


@for_members
def earned(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    if request.method == "POST":
        values = parse(request, {"total": Number(0, limits.XP)})
        return done(request, xp.mark_copied(act(request, viewer), pc_id, **values))
    found = access.own_pc(viewer, pc_id)
    payments = queries.payments(viewer, found, search(request).page)
    return page(
        request,
        viewer,
        "pcs/xp.html",
        pc=found,
        earnings=queries.earnings([found])[pc_id],
        payments=payments,
    )
