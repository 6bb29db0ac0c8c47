from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access
from campaign.access import Viewer
from campaign.actions import levels
from campaign.queries import bonds, sheet_changes
from campaign.queries.levels import Picks
from campaign.web.forms import characters, play
from campaign.web.forms.fields import Number, Prose, Tick, ids, optional_id
from campaign.web.forms.parsing import act, parse, search
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, page
from campaign.web.templating import url

CORRECTION = {"unspent": Number(0, 99), **play.REASON}


@for_gm
def level_up(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method != "POST":
        only = parse(request, {"only": optional_id()})["only"]
        asked = sheet_changes.waiting(viewer)
        return page(request, viewer, "levels/level_up.html", only=only, asked=asked)
    chosen = parse(request, {"pc_ids": ids()})["pc_ids"]
    from_levels = parse(request, {f"level:{pc_id}": characters.LEVEL for pc_id in chosen})
    charisma = parse(request, {f"charisma:{pc_id}": characters.CHARISMA for pc_id in chosen})
    entry = levels.level_up(
        act(request, viewer),
        from_levels={pc_id: from_levels[f"level:{pc_id}"] for pc_id in chosen},
        charisma={pc_id: charisma[f"charisma:{pc_id}"] for pc_id in chosen},
    )
    return done(request, entry, back=url("party", viewer.campaign.id))


@for_gm
@require_POST
def answer_sheet_change(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    values = parse(request, {"approve": Tick(), "note": Prose(), **characters.READING, **play.VERSION})
    return done(request, levels.answer_sheet_change(act(request, viewer), pc_id, **values))


@for_members
def picks(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    if request.method == "POST":
        entry = levels.spend_picks(act(request, viewer), pc_id, **parse(request, {"npc_ids": ids()}))
        return done(request, entry, back=url("pc", viewer.campaign.id, pc_id))
    pc, wanted = access.own_pc(viewer, pc_id), search(request)
    held = Picks.of(viewer, pc)
    choices = bonds.pick_choices(viewer, pc, held, wanted)
    return page(
        request, viewer, "levels/picks.html", pc=pc, search=wanted, unspent=len(held.unspent), choices=choices
    )


@for_gm
@require_POST
def correct_picks(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    return done(request, levels.correct_picks(act(request, viewer), pc_id, **parse(request, CORRECTION)))
