from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import Viewer
from campaign.actions import bulk_edits
from campaign.queries import npcs as queries
from campaign.web.forms.fields import Tags, Tick, ids, one_of
from campaign.web.forms.parsing import act, parse, search
from campaign.web.gates import for_gm
from campaign.web.responses import done

BULK = {"npc_ids": ids(), "edit": one_of(bulk_edits.Edit, coerce=bulk_edits.Edit), "tags": Tags()}


@for_gm
@require_POST
def edit_npcs(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    values = parse(request, BULK)
    if parse(request, {"every_page": Tick()})["every_page"]:
        values["npc_ids"] = queries.ids(viewer, search(request))
    return done(request, bulk_edits.edit_npcs(act(request, viewer), **values))
