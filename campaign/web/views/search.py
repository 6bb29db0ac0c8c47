from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign import limits
from campaign.access import Viewer
from campaign.queries import search as queries
from campaign.web import commands
from campaign.web.forms.fields import Words
from campaign.web.forms.parsing import parse
from campaign.web.frame import Frame
from campaign.web.gates import for_members
from campaign.web.responses import fragment, htmx, page


@for_members
@require_safe
def search(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    q, ui = parse(request, {"q": Words(limits.NAME)})["q"], Frame(request, viewer)
    found = queries.find(viewer, q)
    context = {
        "q": q,
        "found": found,
        "commands": commands.offered(ui, q),
        "paired": commands.about_a_pair(ui, q, found),
    }
    if htmx(request).target == "found":
        return fragment(request, viewer, "search/found.html", **context)
    return page(request, viewer, "search/search.html", **context)


@for_members
@require_safe
def shortcuts(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "search/shortcuts.html")
