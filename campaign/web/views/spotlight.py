from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.access import Viewer
from campaign.queries import plot_hooks
from campaign.queries import spotlight as queries
from campaign.web.gates import for_gm
from campaign.web.responses import page


@for_gm
@require_safe
def spotlight(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    found, forgotten = queries.spotlight(viewer), plot_hooks.forgotten(viewer)
    return page(
        request, viewer, "spotlight/spotlight.html", found=found, forgotten=forgotten, span=queries.MILESTONES
    )
