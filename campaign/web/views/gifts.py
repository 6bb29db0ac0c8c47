from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access
from campaign.access import Viewer
from campaign.actions import gifts
from campaign.queries import bonds, odds, pcs
from campaign.queries.tries import Tries
from campaign.web.forms import play
from campaign.web.forms.fields import Tick
from campaign.web.forms.parsing import act, numbers, parse
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, fragment, page
from campaign.web.templating import url
from rules.gifts import check_named


@for_members
def send(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    if request.method == "POST":
        values = play.with_check(parse(request, play.GIFT | play.DIE))
        entry = gifts.send_gift(act(request, viewer), pc_id, npc_id, numbers=numbers(request), **values)
        return done(request, entry, back=url("pc", viewer.campaign.id, pc_id))
    pair = access.pair(viewer, pc_id, npc_id)
    standing = bonds.standing(viewer, pair, Tries.of_pair(viewer, pair))
    return page(
        request, viewer, "gifts/send.html", pc=pair.pc, standing=standing, skills=pcs.skill_choices(pair.pc)
    )


@for_gm
@require_POST
def rate(request: HttpRequest, viewer: Viewer, request_id: UUID) -> HttpResponse:
    values = parse(request, play.VERSION)
    values |= {"rating": play.rating(request), "numbers": numbers(request)}
    return done(request, gifts.rate_gift(act(request, viewer), request_id, **values))


@for_gm
@require_POST
def give(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    values = play.with_check(parse(request, play.CHECK | play.TEXT))
    values |= {"rating": play.rating(request), "numbers": numbers(request)}
    return done(request, gifts.give_gift(act(request, viewer), pc_id, npc_id, **values))


@for_gm
@require_POST
def preview(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    pair = access.pair(viewer, pc_id, npc_id)
    values = play.with_check(parse(request, {**play.CHECK, "by_hand": Tick()}))
    found = odds.of_gift(pair, check_named(values["check"]), play.supposing(request))
    return fragment(request, viewer, "gifts/odds.html", pair=pair, odds=found, by_hand=values["by_hand"])
