from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access
from campaign.access import Viewer
from campaign.actions import rank_ups
from campaign.queries import odds, scripts
from campaign.web.forms import play
from campaign.web.forms.parsing import act, numbers, parse
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, fragment


@for_members
@require_POST
def ask(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    return done(
        request, rank_ups.ask_rank_up(act(request, viewer), pc_id, npc_id, **parse(request, play.TEXT))
    )


@for_gm
@require_POST
def answer(request: HttpRequest, viewer: Viewer, request_id: UUID) -> HttpResponse:
    values = parse(request, play.VERSION)
    values |= {"ruling": play.ruling(request), "numbers": numbers(request)}
    return done(request, rank_ups.answer_rank_up(act(request, viewer), request_id, **values))


@for_gm
@require_POST
def start(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    ruling, typed = play.ruling(request), numbers(request)
    return done(
        request, rank_ups.start_rank_up(act(request, viewer), pc_id, npc_id, ruling=ruling, numbers=typed)
    )


@for_members
@require_POST
def roll_step(request: HttpRequest, viewer: Viewer, request_id: UUID) -> HttpResponse:
    values = parse(request, play.STEP)
    return done(
        request, rank_ups.roll_step(act(request, viewer), request_id, numbers=numbers(request), **values)
    )


@for_gm
@require_POST
def take_back(request: HttpRequest, viewer: Viewer, request_id: UUID) -> HttpResponse:
    return done(request, rank_ups.take_back(act(request, viewer), request_id, **parse(request, play.VERSION)))


@for_gm
@require_POST
def preview(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    pair = access.pair(viewer, pc_id, npc_id)
    found = odds.of_rank_up(pair, scripts.next_for(pair), play.supposing(request))
    return fragment(request, viewer, "rank_ups/odds.html", pair=pair, odds=found)
