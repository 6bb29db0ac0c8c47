from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import Viewer
from campaign.actions import honor_codes
from campaign.queries.honor_codes import Codes
from campaign.web.forms import honor_codes as forms
from campaign.web.forms.fields import Words
from campaign.web.forms.parsing import act, basis, parse
from campaign.web.gates import for_gm
from campaign.web.responses import done, page
from campaign.web.templating import url

NEW = {"name": Words(asking="Give the code a name."), "copy_of": Words()}


@for_gm
@require_POST
def start(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    entry = honor_codes.start_code(act(request, viewer), **parse(request, NEW))
    key = entry and entry.lines.get().data["key"]
    return done(request, entry, to=url("code", viewer.campaign.id, key))


@for_gm
def write(request: HttpRequest, viewer: Viewer, code_key: str) -> HttpResponse:
    if request.method == "POST":
        entry = honor_codes.write_code(
            act(request, viewer), code_key, basis=basis(request), **forms.code(request)
        )
        return done(request, entry, to=request.path)
    return page(request, viewer, "honor_codes/edit.html", code=Codes.of(viewer).get(code_key))
