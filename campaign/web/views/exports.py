from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from campaign import access
from campaign.access import Viewer
from campaign.queries import npcs
from campaign.transfer import campaign_file, csv_exports, packs
from campaign.web.forms.fields import Tick, ids
from campaign.web.forms.parsing import Invalid, parse
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import page


@for_members
@require_safe
def choose(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "exports/choose.html", npcs=npcs.tagged(viewer) if viewer.is_gm else [])


@for_gm
@require_safe
def whole(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _download(viewer, campaign_file.write(viewer), ".troth", "application/zip")


@for_gm
@require_POST
def pack(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    values = parse(request, {"npc_ids": ids(), "with_notes": Tick()})
    if not values["npc_ids"]:
        raise Invalid([("", "Tick at least one NPC.")])
    return _download(viewer, packs.write(viewer, **values), "-npcs.json", "application/json")


@for_members
@require_safe
def table(request: HttpRequest, viewer: Viewer, subject: str) -> HttpResponse:
    tables = {
        "bonds": csv_exports.bonds,
        "contacts": csv_exports.contacts,
        "honor": csv_exports.honor,
        "journal": csv_exports.journal,
    }
    if subject not in tables:
        raise access.NotFound
    return _download(
        viewer, csv_exports.encoded(tables[subject](viewer)), f"-{subject}.csv", "text/csv; charset=utf-8"
    )


def _download(viewer: Viewer, content: bytes, ending: str, content_type: str) -> HttpResponse:
    name = (slugify(viewer.campaign.name, allow_unicode=True) or "campaign") + ending
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name) or ""}
    return HttpResponse(content, content_type=content_type, headers=headers)
