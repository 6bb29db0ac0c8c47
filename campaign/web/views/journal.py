from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import journal
from campaign.models import Topic
from campaign.queries import journal as queries
from campaign.queries import journal_search, npcs
from campaign.web.forms.fields import Number, Tick, Words, one_of, optional_id
from campaign.web.forms.parsing import act, basis, parse
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, go, page
from campaign.web.templating import url

FILTERS = {
    "pc": optional_id(),
    "npc": optional_id(),
    "topic": one_of(Topic.values, required=False),
    "q": Words(),
    "since": Number(0, limits.REVISIONS, blank=0),
}
START = {
    "revision": Number(0, limits.REVISIONS, required=False),
    "position": Number(0, limits.REVISIONS, blank=0),
}


@for_members
@require_safe
def read(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    filters, start = parse(request, FILTERS), parse(request, START)
    found = journal_search.find(viewer, **filters, start=tuple(start.values()) if start["revision"] else None)
    return page(
        request,
        viewer,
        "journal/journal.html",
        chronicle=found,
        filters=filters,
        npcs=npcs.names(viewer, npcs.FOREGROUND | Q(id=filters["npc"])),
        redoable=queries.redoable(viewer),
    )


@for_members
def undo(request: HttpRequest, viewer: Viewer, entry_id: UUID) -> HttpResponse:
    if request.method != "POST":
        return _cascade(request, viewer, entry_id)
    seen = basis(request).seen if parse(request, {"all": Tick()})["all"] else 0
    try:
        entry = journal.undo(act(request, viewer), entry_id, seen=seen)
    except journal.HasDependents:
        return go(request, request.path)
    return done(request, entry, back=url("journal", viewer.campaign.id))


def _cascade(request: HttpRequest, viewer: Viewer, entry_id: UUID) -> HttpResponse:
    entry = access.entry(viewer, entry_id)
    count, resting = queries.resting_on(viewer, entry)
    return page(
        request,
        viewer,
        "journal/undo.html",
        target=queries.of_revisions(viewer, [entry.revision], size=queries.LISTED_DEPENDENTS),
        count=count,
        resting=resting,
    )


@for_gm
@require_POST
def redo(request: HttpRequest, viewer: Viewer, entry_id: UUID) -> HttpResponse:
    return done(request, journal.redo(act(request, viewer), entry_id))
