from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access
from campaign.access import Viewer
from campaign.actions import followers
from campaign.queries import followers as queries
from campaign.queries import leadership
from campaign.transfer import followers as pasted
from campaign.web.forms import followers as forms
from campaign.web.forms.fields import Words
from campaign.web.forms.parsing import Invalid, act, parse
from campaign.web.gates import for_members
from campaign.web.responses import done, fragment, page


@for_members
def of_pc(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    pc = access.master(viewer, pc_id)
    if request.method != "POST":
        retinue, search = leadership.retinue(viewer, pc), parse(request, forms.FINDING)
        roll = queries.roll(viewer, retinue, **search)
        return page(request, viewer, "followers/pc.html", pc=pc, retinue=retinue, roll=roll, search=search)
    found = pasted.read(**parse(request, forms.FOLLOWERS), taken=queries.names_taken(viewer, pc))
    if "preview" in request.POST:
        levels = [each.level for each in found.new]
        slots = queries.slots_with(viewer, leadership.retinue(viewer, pc), levels)
        over = [slot for slot in slots if slot.level in levels and slot.used > slot.allowed]
        return fragment(request, viewer, "followers/preview.html", found=found, over=over)
    entry = followers.add_followers(act(request, viewer), pc_id, followers=found.new)
    if entry is None:
        raise Invalid([("text", "There is no new name here.")])
    return done(request, entry)


@for_members
@require_POST
def move(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    values = parse(request, forms.TICKED | {"base": Words()})
    return done(request, followers.move_followers(act(request, viewer), pc_id, **values))
