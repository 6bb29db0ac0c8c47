from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign import access
from campaign.access import Viewer
from campaign.actions import webhooks
from campaign.queries import journal
from campaign.queries import webhooks as queries
from campaign.web.forms.fields import Tick, Words
from campaign.web.forms.parsing import act, parse
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, page
from campaign.web.templating import absolute, url

POSTED = {"milestones": Tick(), "recaps": Tick(), "rank_ups": Tick()}


@for_members
@require_safe
def overview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    found = queries.shown(viewer)
    return page(request, viewer, "webhooks/discord.html", webhooks=found, sending=settings.POSTS_TO_DISCORD)


@for_members
@require_POST
def own(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _manage(request, viewer, party=False)


@for_gm
@require_POST
def party(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _manage(request, viewer, party=True)


def _manage(request: HttpRequest, viewer: Viewer, *, party: bool) -> HttpResponse:
    if "remove" in request.POST:
        webhooks.remove_webhook(act(request, viewer), party=party)
        return done(request, "Troth has forgotten that address.")
    values = parse(request, {"address": Words(1_000), **(POSTED if party else {})})
    link = absolute(request, url("table", viewer.campaign.id))
    webhooks.save_webhook(act(request, viewer), party=party, link=link, **values)
    if "test" in request.POST:
        webhooks.ask_for_test(act(request, viewer), party=party)
    return done(request, "" if "test" in request.POST else "Saved.")


@for_members
@require_safe
def as_text(request: HttpRequest, viewer: Viewer, line_id: UUID) -> HttpResponse:
    lines, secret = journal.to_pass_on(viewer, line_id)
    if not lines:
        raise access.NotFound
    return page(request, viewer, "webhooks/text.html", lines=lines, secret=secret)
