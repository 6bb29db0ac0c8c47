from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import tasks
from campaign.actions.honor_spending import Pricing
from campaign.actions.tasks import Offer
from campaign.models import Task
from campaign.queries import contacts, honor_spending, negotiations
from campaign.queries import tasks as queries
from campaign.queries.negotiations import Assessment, Terms
from campaign.queries.troubles import Troubles
from campaign.web.forms import play
from campaign.web.forms import tasks as forms
from campaign.web.forms.fields import Words, optional_id
from campaign.web.forms.parsing import act, numbers, parse, search
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, fragment, page, then_open
from campaign.web.templating import url
from rules.honor_spending import Purchase


@for_gm
@require_safe
def board(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "tasks/board.html", board=queries.board(viewer, search(request).page))


@for_members
def ask(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    if request.method != "POST":
        tie = access.tie(viewer, pc_id, npc_id)
        again = parse(request, {"again": optional_id()})["again"]
        earlier = queries.errand(viewer, access.task_of(tie, again)) if again else None
        standing, pc = contacts.standing(viewer, tie), tie.pair.pc
        quotes = honor_spending.quotes(pc, Purchase.FAVOR, None) if viewer.campaign.uses_honor else []
        return page(
            request, viewer, "tasks/ask.html", pc=pc, standing=standing, quotes=quotes, earlier=earlier
        )
    values = parse(request, forms.ASKING)
    values |= {"offer": Offer(**parse(request, forms.OFFER)), "numbers": numbers(request)}
    entry = tasks.ask_task(act(request, viewer), pc_id, npc_id, **values)
    response = done(request, entry, back=url("pc_contacts", viewer.campaign.id, pc_id))
    if viewer.is_gm and entry:
        for asked in queries.postings(viewer, Q(sequence=entry.revision)):
            then_open(response, url("task", viewer.campaign.id, asked.task.id))
    return response


@for_gm
@require_safe
def task(request: HttpRequest, viewer: Viewer, task_id: UUID) -> HttpResponse:
    found, tie = access.about_contact(viewer, Task, task_id)
    asked = found.state == Task.State.ASKED
    return page(
        request,
        viewer,
        "tasks/terms.html" if asked else "tasks/task.html",
        task=found,
        pair=tie.pair,
        found=Assessment(viewer, tie, Terms.of(found)),
        why_not=contacts.why_no_task(viewer, tie, Troubles.of([found.pc_id])) if asked else "",
        types=negotiations.contact_types(viewer.campaign),
        favor=Pricing() if found.offers_honor else None,
        failed=queries.failures(viewer, tie) if asked and not found.retry else [],
    )


@for_gm
@require_POST
def negotiate(request: HttpRequest, viewer: Viewer, task_id: UUID) -> HttpResponse:
    terms, parley = forms.terms(request), forms.parley(request)
    if "preview" in request.POST:
        found, tie = access.about_contact(viewer, Task, task_id)
        assessment = negotiations.supposing(viewer, tie, terms, parley.profile, parley.numbers)
        return fragment(
            request, viewer, "tasks/odds.html", task=found, found=assessment, favor=forms.favor(request)
        )
    values = parse(request, {"price": Words(limits.LINE)})
    entry = tasks.negotiate(
        act(request, viewer), task_id, terms=terms, parley=parley, favor=forms.favor(request), **values
    )
    return done(request, entry, back=url("tasks", viewer.campaign.id))


@for_gm
@require_POST
def raise_risk(request: HttpRequest, viewer: Viewer, task_id: UUID) -> HttpResponse:
    risk = parse(request, forms.RISK)["risk"]
    parley, extra = forms.parley(request), play.situation(request)
    if "preview" in request.POST:
        found, tie = access.about_contact(viewer, Task, task_id)
        terms = Terms.of(found).riskier(risk, extra)
        assessment = negotiations.supposing(viewer, tie, terms, parley.profile, parley.numbers)
        return fragment(request, viewer, "tasks/riskier.html", found=assessment)
    return done(
        request, tasks.raise_risk(act(request, viewer), task_id, risk=risk, parley=parley, situational=extra)
    )


@for_gm
@require_POST
def correct(request: HttpRequest, viewer: Viewer, task_id: UUID) -> HttpResponse:
    return done(
        request, tasks.correct_task(act(request, viewer), task_id, **parse(request, forms.TASK_CORRECTION))
    )


@for_gm
@require_POST
def roll(request: HttpRequest, viewer: Viewer, task_id: UUID) -> HttpResponse:
    return done(request, tasks.roll_task(act(request, viewer), task_id, **parse(request, play.DIE)))


@for_gm
@require_POST
def report(request: HttpRequest, viewer: Viewer, task_id: UUID) -> HttpResponse:
    return done(request, tasks.report_task(act(request, viewer), task_id, **parse(request, play.TEXT)))


@for_members
@require_POST
def call_off(request: HttpRequest, viewer: Viewer, task_id: UUID) -> HttpResponse:
    return done(request, tasks.call_off_task(act(request, viewer), task_id, **parse(request, play.NOTE)))
