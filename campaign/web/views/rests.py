from collections.abc import Callable
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import rests
from campaign.actions.rests import Condition
from campaign.models import Entry, Topic
from campaign.queries import journal
from campaign.queries import rests as queries
from campaign.web.forms.fields import Measure, Number, Prose, Several, ids, one_of, revision
from campaign.web.forms.parsing import act, numbers, parse
from campaign.web.forms.play import REASON
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, fragment, page, then_open
from campaign.web.templating import url
from rules.rest import CASTING_ABILITIES, SPELL_LEVELS


def _hit_points(*, required: bool) -> dict[str, Number]:
    return {
        "max_hp": Number(1, limits.HIT_POINTS, required=required),
        "current_hp": Number(-99, limits.HIT_POINTS, required=required),
        "bab": Measure(0, 99, r"( ?/ ?\+?[0-9]+)+", required=required),
    }


WHO = {"pc_ids": ids(), "npc_ids": ids()}
SPELLS = {"casts_with": Several(one_of(CASTING_ABILITIES)), "slots": Several(Number(0, 99, blank=0))}
FINISH = {**_hit_points(required=True), **SPELLS, "prepared": Prose()}
SO_FAR = {**_hit_points(required=False), **SPELLS}


@for_gm
def party(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        return done(request, rests.call_rest(act(request, viewer), **parse(request, WHO)))
    return page(request, viewer, "rests/party.html", party=queries.of_party(viewer))


@for_members
def of_pc(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    today = queries.of_pc(viewer, access.own_pc(viewer, pc_id))
    if request.method == "POST":
        return _finish(request, viewer, today, rests.finish_rest, pc_id)
    latest = journal.read(viewer, pc=pc_id, topic=Topic.RESTS, size=4)
    return page(
        request, viewer, "rests/pc.html", pc=today.pc, today=today, due=_at_first(today), latest=latest
    )


@for_members
def of_companion(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    today = queries.of_companion(viewer, access.companion(viewer, npc_id))
    if request.method == "POST":
        return _finish(request, viewer, today, rests.finish_companions_rest, npc_id)
    return page(request, viewer, "rests/companion.html", today=today, due=_at_first(today))


@for_members
@require_POST
def join(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    entry = rests.join_rest(act(request, viewer), npc_id)
    return then_open(done(request, entry), url("companion_rest", viewer.campaign.id, npc_id))


def _at_first(today: queries.Today) -> queries.Forecast:
    return queries.forecast(today.who, {}, today.who.casts_with, {})


def _finish(
    request: HttpRequest,
    viewer: Viewer,
    today: queries.Today,
    finish: Callable[..., Entry | None],
    whose: UUID,
) -> HttpResponse:
    values = parse(request, SO_FAR if "preview" in request.POST else FINISH)
    values["slots"] = dict(zip(SPELL_LEVELS, values["slots"], strict=False))
    if "preview" in request.POST:
        due = queries.forecast(today.who, numbers(request), **values)
        return fragment(request, viewer, "rests/due.html", due=due)
    entry = finish(act(request, viewer), whose, condition=Condition(**values), numbers=numbers(request))
    return done(request, entry)


@for_members
@require_POST
def ask(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    return done(request, rests.ask_for_rest(act(request, viewer), pc_id))


@for_members
@require_POST
def drop(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    return done(request, rests.drop_rest(act(request, viewer), pc_id))


@for_gm
@require_POST
def interrupt(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return done(request, rests.interrupt_rest(act(request, viewer), **parse(request, {"call": revision()})))


@for_gm
@require_POST
def long_rest(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return done(request, rests.take_long_rest(act(request, viewer)))


@for_gm
@require_POST
def allow(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    return done(request, rests.allow_rest(act(request, viewer), pc_id, **parse(request, REASON)))
