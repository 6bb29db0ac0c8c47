from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from campaign import limits
from campaign.access import Viewer
from campaign.queries import graph as queries
from campaign.queries.faces import Face
from campaign.queries.graph import Filter, Strand
from campaign.web.forms.fields import Number, Words, one_of, optional_id
from campaign.web.forms.parsing import parse, search
from campaign.web.frame import Frame
from campaign.web.gates import for_members
from campaign.web.responses import page
from campaign.web.templating import counted, hue
from rules.bonds import TOP_RANK

FILTER = {
    "q": Words(limits.LINE),
    "tag": Words(2_000),
    "pc": optional_id(),
    "only": one_of(Strand, required=False),
    "least_rank": Number(1, TOP_RANK, blank=1),
}


@for_members
@require_safe
def drawing(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "graph/drawing.html", wanted=Filter(**parse(request, FILTER)))


@for_members
@require_safe
def listing(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    wanted = Filter(**parse(request, FILTER))
    found = queries.graph(viewer, wanted)
    names = {face.id: face.name for face in (*found.pcs, *found.npcs)}
    rows = queries.listed(found, search(request).page)
    return page(
        request, viewer, "graph/list.html", wanted=wanted, rows=rows, names=names, crowds=found.crowds
    )


@for_members
@require_safe
def data(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    found, ui = queries.graph(viewer, Filter(**parse(request, FILTER))), Frame(request, viewer)
    nodes = [
        _node(ui, face, kind) for kind, some in (("pc", found.pcs), ("npc", found.npcs)) for face in some
    ]
    for crowd_id, (pc_id, count) in found.crowds.items():
        own = ui.offers("companions") and viewer.controls(viewer.pcs[pc_id])
        address = ui.url("followers" if own else "pc", pc_id)
        nodes.append(
            {"id": str(crowd_id), "kind": "crowd", "name": counted(count, "follower"), "address": address}
        )
    # Thousands of edges name their ends by place, and not by a long id.
    place = {
        node_id: index
        for index, node_id in enumerate((*(f.id for f in (*found.pcs, *found.npcs)), *found.crowds))
    }
    edges = [(place[edge.source], place[edge.target], *edge[2:]) for edge in found.edges]
    return JsonResponse({"nodes": nodes, "edges": edges})


def _node(ui: Frame, face: Face, kind: str) -> dict[str, Any]:
    return {
        "id": str(face.id),
        "kind": kind,
        "name": face.name,
        "title": face.title,
        "fate": face.fate,
        "hue": hue(face.name),
        "address": ui.url(kind, face.id),
        "portrait": face.portrait_id and ui.url("portrait", face.portrait_id, "small"),
    }
