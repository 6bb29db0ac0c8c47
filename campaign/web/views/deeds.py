from collections import Counter
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import deeds
from campaign.models import Part
from campaign.queries import faces, npcs
from campaign.web.forms import play
from campaign.web.forms.fields import Number, Prose, Several, Tick, ids, optional_id
from campaign.web.forms.parsing import Invalid, act, parse
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, page
from campaign.web.templating import url

RECORD = {
    "pc_ids": ids(),
    "npc_ids": Several(optional_id()),
    "points": Several(Number(-limits.POINTS, limits.POINTS, required=False)),
    "interaction": Tick(),
    **play.TEXT,
}


@for_members
def claim(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    if request.method == "POST":
        entry = deeds.claim_deed(act(request, viewer), pc_id, npc_id, **parse(request, play.DEED))
        return done(request, entry, back=url("bond", viewer.campaign.id, pc_id, npc_id))
    pair = access.pair(viewer, pc_id, npc_id)
    return page(request, viewer, "deeds/claim.html", pc=pair.pc, face=faces.of(viewer, pair.npc))


@for_gm
@require_POST
def answer(request: HttpRequest, viewer: Viewer, request_id: UUID) -> HttpResponse:
    amount = "quick" if "quick" in request.POST else "points"
    values = parse(request, {amount: play.POINTS, "reply": Prose(), "interaction": Tick(), **play.VERSION})
    values["points"] = values.pop(amount)
    return done(request, deeds.answer_deed(act(request, viewer), request_id, **values))


@for_gm
def record(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_part(viewer, Part.BONDS)
    if request.method != "POST":
        return page(request, viewer, "deeds/record.html", npcs=npcs.with_open_bonds(viewer))
    values, points = parse(request, RECORD), Counter[UUID]()
    for index, (npc_id, amount) in enumerate(zip(values.pop("npc_ids"), values.pop("points"), strict=False)):
        if npc_id and not amount:
            raise Invalid([(f"points#{index}", "Give the points that this wins or loses.")])
        if npc_id:
            points[npc_id] += amount
    entry = deeds.record_deed(act(request, viewer), points=points, **values)
    return done(request, entry, back=url("table", viewer.campaign.id))
