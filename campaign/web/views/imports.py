from hashlib import sha256
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access, limits
from campaign.access import Viewer
from campaign.actions import imports
from campaign.models import Entry
from campaign.queries import imports as queries
from campaign.queries.imports import Becomes, Choices
from campaign.transfer import campaign_file, columns, files
from campaign.web.forms.fields import Number, Pasted, Several, Tick, Upload, Words, one_of, optional_id
from campaign.web.forms.parsing import Invalid, act, key, parse, user_of
from campaign.web.gates import for_accounts, for_gm, for_members
from campaign.web.responses import done, fragment, page
from campaign.web.templating import url
from rules.refusals import Refusal

GIVEN = {"file": Upload(), "text": Pasted(), "digest": Words()}
CHOSEN = {
    "column": Several(one_of(columns.KEYS, required=False)),
    "place": Several(Number(0, limits.NPCS)),
    "becomes": Several(one_of(Becomes, required=False)),
    "mine": Number(0, 9_999, required=False),
    "leader_id": optional_id(),
    "public": Tick(),
}
UNCHOSEN: dict[str, Any] = {
    "column": [],
    "place": [],
    "becomes": [],
    "mine": None,
    "leader_id": None,
    "public": False,
}


@for_gm
def characters(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method != "POST":
        return page(request, viewer, "imports/import.html", pc=None)
    return _import(request, viewer, None)


@for_members
def own_pc(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    pc = access.own_pc(viewer, pc_id)
    if request.method != "POST":
        return page(request, viewer, "imports/import.html", pc=pc)
    return _import(request, viewer, pc_id)


@for_accounts
@require_POST
def whole(request: HttpRequest) -> HttpResponse:
    if not (data := parse(request, {"file": Upload()})["file"]):
        raise Invalid([("file", "Choose a file that Troth exported.")])
    campaign = campaign_file.read(user_of(request), data, key(request))
    return done(
        request, "The campaign is here. Invite its players under Members.", to=url("table", campaign.id)
    )


def _import(request: HttpRequest, viewer: Viewer, pc_id: UUID | None) -> HttpResponse:
    """Nothing is kept between the preview and the import: the browser sends the file each time."""
    given, previewing = parse(request, GIVEN), "preview" in request.POST
    if not (given["file"] or given["text"].strip()):
        raise Invalid([("file", "Choose a file, or paste some text.")])
    source = files.opened(given["file"]) if given["file"] else files.pasted(given["text"])
    digest = sha256(given["file"] or given["text"].encode()).hexdigest()[:16]
    if given["digest"] not in ("", digest) and not previewing:
        raise Refusal("This has changed since its preview. Have another look.")
    # What was chosen for another file says nothing of this one.
    chosen = parse(request, CHOSEN) if given["digest"] in ("", digest) else UNCHOSEN
    headings = source.sheet.headings if source.sheet else []
    targets = chosen["column"] if len(chosen["column"]) == len(headings) else columns.guess(headings)
    becomes = {
        place: Becomes(each) for place, each in zip(chosen["place"], chosen["becomes"], strict=False) if each
    }
    choices = Choices(
        {chosen["mine"]: Becomes.PC} if chosen["mine"] is not None else becomes, chosen["leader_id"], pc_id
    )
    if not previewing:
        entry = imports.import_characters(
            act(request, viewer), characters=source.read(targets, public=chosen["public"]), choices=choices
        )
        return done(
            request,
            entry,
            to=url("sheet", viewer.campaign.id, pc_id) if pc_id else _showing(viewer, entry, choices),
        )
    try:
        landings, problem = queries.plan(viewer, source.read(targets, public=chosen["public"]), choices), ""
    except Refusal as refusal:
        # The columns are still shown, since correcting one may be the cure.
        landings, problem = [], refusal.message
    context = {"source": source, "digest": digest, "targets": targets, "chosen": chosen}
    return fragment(
        request, viewer, "imports/preview.html", landings=landings, problem=problem, pc_id=pc_id, **context
    )


def _showing(viewer: Viewer, entry: Entry | None, choices: Choices) -> str:
    if choices.leader_id:
        return url("followers", viewer.campaign.id, choices.leader_id)
    return url(
        "party" if entry and entry.lines.filter(pc__isnull=False).exists() else "npcs", viewer.campaign.id
    )
