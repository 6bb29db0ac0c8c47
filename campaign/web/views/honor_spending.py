from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access
from campaign.access import Viewer
from campaign.actions import honor_spending
from campaign.actions.honor_spending import Pricing
from campaign.queries import honor_spending as queries
from campaign.web.forms import honor_spending as forms
from campaign.web.forms import play
from campaign.web.forms.parsing import act, parse
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, fragment, page
from campaign.web.templating import url
from rules.honor_spending import Purchase


@for_members
def ask(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    pc = access.honored_pc(viewer, pc_id)
    if request.method != "POST":
        quotes = queries.quotes(pc, Purchase.SKILL, None)
        return page(
            request, viewer, "honor_spending/ask.html", pc=pc, purse=queries.purse(viewer, pc), quotes=quotes
        )
    if "preview" in request.POST:
        quotes = queries.quotes(pc, **parse(request, forms.PURCHASE))
        return fragment(request, viewer, "honor_spending/quotes.html", pc=pc, quotes=quotes)
    entry = honor_spending.ask_to_spend(act(request, viewer), pc_id, **parse(request, forms.ASKING))
    return done(request, entry, back=url("pc_honor", viewer.campaign.id, pc_id))


@for_gm
@require_POST
def grant(request: HttpRequest, viewer: Viewer, spend_id: UUID) -> HttpResponse:
    pricing = Pricing(**parse(request, forms.PRICING))
    return done(request, honor_spending.grant_purchase(act(request, viewer), spend_id, pricing=pricing))


@for_members
@require_POST
def drop(request: HttpRequest, viewer: Viewer, spend_id: UUID) -> HttpResponse:
    return done(
        request, honor_spending.drop_spend(act(request, viewer), spend_id, **parse(request, play.NOTE))
    )


@for_gm
@require_POST
def return_loan(request: HttpRequest, viewer: Viewer, spend_id: UUID) -> HttpResponse:
    return done(request, honor_spending.return_loan(act(request, viewer), spend_id))


@for_gm
@require_POST
def allow(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    return done(
        request, honor_spending.allow_spend(act(request, viewer), pc_id, **parse(request, play.REASON))
    )
