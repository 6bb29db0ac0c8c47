from django.http import HttpRequest, HttpResponse

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import absences
from campaign.models import Part
from campaign.queries import absences as queries
from campaign.web.forms.fields import Number, Tick, die, ids
from campaign.web.forms.parsing import act, by_id, parse, search
from campaign.web.gates import for_gm
from campaign.web.responses import done, page
from rules.sheets import TOTALS

SETTLING = {"day": Number(0, limits.DAYS), "roll": Tick(), "chosen": Tick(), "only": ids()}
DIPLOMACY = Number(*TOTALS, required=False)


@for_gm
def settle(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_part(viewer, Part.CONTACTS)
    if request.method != "POST":
        return page(request, viewer, "absences/list.html", owed=queries.listed(viewer, search(request).page))
    values = parse(request, SETTLING)
    if not values.pop("chosen"):
        values["only"] = None
    values |= {"dice": by_id(request, "die:", die()), "diplomacy": by_id(request, "diplomacy:", DIPLOMACY)}
    return done(request, absences.settle_absences(act(request, viewer), **values))
