from datetime import timedelta
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_safe

from campaign import access
from campaign.access import Viewer
from campaign.queries import forecast as queries
from campaign.queries import pcs
from campaign.web.forms.fields import Number, Words
from campaign.web.forms.parsing import numbers, parse
from campaign.web.gates import for_gm
from campaign.web.responses import page
from campaign.web.templating import url
from rules.forecast import Assumptions
from rules.gifts import Quality
from rules.sheets import checked_number

REMEMBERED = "troth_pace"
USUAL = Assumptions()
PACE = {
    "skill_per_level": Number(0, 5, blank=USUAL.skill_per_level),
    "levels_per_chapter": Number(0, 10, blank=USUAL.levels_per_chapter),
    "deed_points_per_chapter": Number(0, 50, blank=USUAL.deed_points_per_chapter),
}
REST = {
    "quality": Number(min(Quality), max(Quality), required=False),
    "check": Words(),
    "picks": Number(0, 1, blank=1),
    "length": Number(1, 100, blank=30),
}


@for_gm
@require_safe
def forecast(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    request.GET = request.GET or QueryDict(request.COOKIES.get(REMEMBERED))
    pair, values = access.pair(viewer, pc_id, npc_id), parse(request, REST)
    pace = parse(request, PACE) | {"spends_a_pick": bool(values["picks"])}
    assumed = queries.assuming(pair, values["quality"], values["check"], **pace)
    supposed = dict(checked_number(*each) for each in numbers(request).items())
    response = page(
        request,
        viewer,
        "forecast/forecast.html",
        pair=pair,
        assumed=assumed,
        length=values["length"],
        supposed=supposed,
        skills=sorted({*pcs.skill_choices(pair.pc)["trained"], assumed.check.name}),
        outlook=queries.outlook(viewer, pair, assumed, values["length"], supposed),
    )
    # The campaign's length and pace are the same for every bond.
    kept = {"length": values["length"], **{name: getattr(assumed, name) for name in PACE}}
    path = url("table", viewer.campaign.id)
    response.set_cookie(
        REMEMBERED, urlencode(kept), timedelta(days=365), path=path, httponly=True, samesite="Lax"
    )
    return response
