from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access
from campaign.access import Viewer
from campaign.actions import training
from campaign.queries import training as queries
from campaign.web.forms import play
from campaign.web.forms import training as forms
from campaign.web.forms.companions import DAYS
from campaign.web.forms.fields import Number
from campaign.web.forms.parsing import act, numbers, parse
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, page
from campaign.web.templating import url

TERMS = {**DAYS, "dc": Number(1, 99, required=False)}


@for_members
def handle(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    if request.method != "POST":
        return page(request, viewer, "training/handle.html", companion=access.own_companion(viewer, npc_id))
    values, extras = forms.handling(request), play.situation(request)
    entry = training.handle_animal(
        act(request, viewer), npc_id, extras=extras, numbers=numbers(request), **values
    )
    return done(request, entry, back=url("companion", viewer.campaign.id, npc_id))


@for_members
def teach(request: HttpRequest, viewer: Viewer, npc_id: UUID) -> HttpResponse:
    if request.method == "POST":
        entry = training.teach(
            act(request, viewer), npc_id, numbers=numbers(request), **forms.lesson(request)
        )
        return done(request, entry, back=url("companion", viewer.campaign.id, npc_id))
    found = access.own_companion(viewer, npc_id)
    return page(request, viewer, "training/teach.html", companion=found, subjects=queries.can_learn(found))


@for_gm
@require_POST
def allow(request: HttpRequest, viewer: Viewer, lesson_id: UUID) -> HttpResponse:
    return done(request, training.allow_lesson(act(request, viewer), lesson_id, **parse(request, TERMS)))


@for_members
@require_POST
def roll(request: HttpRequest, viewer: Viewer, lesson_id: UUID) -> HttpResponse:
    values = parse(request, play.DIE)
    return done(
        request, training.roll_lesson(act(request, viewer), lesson_id, numbers=numbers(request), **values)
    )


@for_members
@require_POST
def drop(request: HttpRequest, viewer: Viewer, lesson_id: UUID) -> HttpResponse:
    return done(request, training.drop_lesson(act(request, viewer), lesson_id, **parse(request, play.NOTE)))
