from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access
from campaign.access import Viewer
from campaign.actions import honor_events
from campaign.queries import honor_events as queries
from campaign.queries.honor_codes import Codes
from campaign.web.forms import honor_events as forms
from campaign.web.forms import play
from campaign.web.forms.fields import optional_id
from campaign.web.forms.parsing import act, parse
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, fragment, page
from campaign.web.templating import url

CLAIM = {"claim_id": optional_id()}


@for_gm
def record(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method != "POST":
        return _form(request, viewer)
    deed = forms.deed(request)
    if "preview" in request.POST:
        verdicts = queries.judge(viewer, deed) if deed.reasons or deed.points is not None else []
        return fragment(
            request,
            viewer,
            "honor_events/verdicts.html",
            verdicts=verdicts,
            waived=deed.waive,
            news=forms.news(request),
        )
    entry = honor_events.record_honor(
        act(request, viewer), deed=deed, news=forms.news(request), **parse(request, CLAIM)
    )
    return done(request, entry, back=url("honor", viewer.campaign.id))


def _form(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    given = parse(request, {"only": optional_id(), **CLAIM})
    claims = queries.claims(viewer, Q(id=given["claim_id"])) if given["claim_id"] else []
    if given["claim_id"] and not claims:
        raise access.NotFound
    claim = claims[0] if claims else None
    only = claim.pc.id if claim else given["only"]
    return page(
        request,
        viewer,
        "honor_events/record.html",
        catalog=queries.catalog(viewer),
        subjects=queries.subjects(viewer),
        only=only,
        claim=claim,
    )


@for_gm
@require_POST
def make_known(request: HttpRequest, viewer: Viewer, deed: int) -> HttpResponse:
    return done(request, honor_events.make_known(act(request, viewer), deed, news=forms.news(request)))


@for_gm
@require_POST
def forget(request: HttpRequest, viewer: Viewer, deed: int) -> HttpResponse:
    return done(request, honor_events.forget_deed(act(request, viewer), deed))


@for_members
def claim(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    if request.method == "POST":
        entry = honor_events.claim_honor(act(request, viewer), pc_id, **parse(request, forms.CLAIM))
        return done(request, entry, back=url("pc_honor", viewer.campaign.id, pc_id))
    pc = access.honored_pc(viewer, pc_id)
    return page(
        request, viewer, "honor_events/claim.html", pc=pc, events=Codes.of(viewer).event_list(pc.honor)
    )


@for_members
@require_POST
def drop_claim(request: HttpRequest, viewer: Viewer, claim_id: UUID) -> HttpResponse:
    return done(request, honor_events.drop_claim(act(request, viewer), claim_id, **parse(request, play.NOTE)))
