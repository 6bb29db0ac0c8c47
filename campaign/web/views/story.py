from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign import access
from campaign.access import Viewer
from campaign.actions import story
from campaign.models import Part, Topic
from campaign.queries import journal, scripts
from campaign.queries import story as queries
from campaign.web.forms import play
from campaign.web.forms import story as forms
from campaign.web.forms.fields import Number, ids
from campaign.web.forms.parsing import act, basis, parse, search
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, page
from campaign.web.templating import url
from rules import rank_ups
from rules.bonds import RANKS, TOP_RANK


@for_gm
def write_rank(request: HttpRequest, viewer: Viewer, npc_id: UUID, rank: int) -> HttpResponse:
    access.require_part(viewer, Part.BONDS)
    if rank not in RANKS:
        raise access.NotFound
    if request.method == "POST":
        then = parse(request, {"then": Number(1, TOP_RANK, required=False)})["then"]
        entry = story.write_rank(
            act(request, viewer), npc_id, rank, basis=basis(request), **forms.rank(request)
        )
        if not then:
            return done(request, entry)
        return done(request, entry or "", to=url("rank", viewer.campaign.id, npc_id, then))
    npc, house = access.npc(viewer, npc_id), viewer.campaign.house
    return page(
        request,
        viewer,
        "story/rank.html",
        npc=npc,
        rank=rank,
        scripts=scripts.all_ten(npc),
        unwritten=rank_ups.script_for(rank, house, (), starts_over=False).steps,
        xp=rank_ups.xp_each(rank, house),
    )


@for_members
@require_safe
def of_pc(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    pc, wanted = access.own_pc(viewer, pc_id), search(request)
    return page(
        request, viewer, "story/story.html", pc=pc, search=wanted, stories=queries.of_pc(viewer, pc, wanted)
    )


@for_members
@require_POST
def write_note(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    values = parse(request, play.TEXT)
    return done(
        request, story.write_note(act(request, viewer), pc_id, npc_id, basis=basis(request), **values)
    )


@for_members
@require_POST
def share(request: HttpRequest, viewer: Viewer, pc_id: UUID, npc_id: UUID) -> HttpResponse:
    values = parse(request, {"rank": Number(1, TOP_RANK), "with_ids": ids()})
    return done(request, story.share_passage(act(request, viewer), pc_id, npc_id, **values))


@for_gm
def reply(request: HttpRequest, viewer: Viewer, line_id: UUID) -> HttpResponse:
    if request.method == "POST":
        entry = story.reply(act(request, viewer), line_id, basis=basis(request), **parse(request, play.TEXT))
        return done(request, entry, back=url("journal", viewer.campaign.id))
    if not (found := journal.read(viewer, id=line_id).entries):
        raise access.NotFound
    line = found[0].lines[0]
    access.require_part(viewer, Part.CONTACTS if line.topic == Topic.CONTACTS else Part.BONDS)
    return page(request, viewer, "journal/reply.html", line=line)
