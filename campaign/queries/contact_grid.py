"""The GM's PC × contact grid of trust."""

from collections import defaultdict
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef

from campaign import access
from campaign.access import Viewer
from campaign.models import NPC, Contact, Part
from campaign.prepared import Prepared
from campaign.queries import faces, grid, npcs
from campaign.queries.faces import Face
from campaign.queries.paging import Page, window
from campaign.queries.troubles import Troubles

_NPCS = Prepared(
    NPC.objects.alias(known=Exists(Contact.objects.filter(npc=OuterRef("id"))))
    .order_by("fate", "-known", "-met", "sort_name", "id")
    .values_list(*faces.COLUMNS, "contact_type", "met")
)
_CONTACTS = Prepared(Contact.objects.values_list("npc_id", "pc_id", "state", "trust", "interactions"))


class Cell(NamedTuple):
    state: str = Contact.State.ACQUAINTED.value
    trust: int = 1
    interactions: int = 0
    in_trouble: bool = False


class Row(NamedTuple):
    face: Face
    contact_type: str
    met: bool
    cells: list[Cell]


def table(viewer: Viewer, search: npcs.Search) -> Page[Row]:
    """A cell for each of the party. NPCs whom somebody has dealt with come first."""
    access.require_gm(viewer)
    access.require_part(viewer, Part.CONTACTS)
    pcs, size = viewer.party, grid.page_size(len(viewer.party))
    found = _NPCS.where(
        npcs.match(viewer, search, npcs.FOREGROUND & npcs.NO_BEAST), window=window(search.page, size)
    )
    troubled = {(row.npc_id, row.pc_id) for row in Troubles.of([pc.id for pc in pcs]).open}
    stored = defaultdict[UUID, dict[UUID, Cell]](dict)
    for npc_id, pc_id, state, trust, interactions in _CONTACTS.where(npc__in=[row[0] for row in found]):
        stored[npc_id][pc_id] = Cell(state, trust, interactions, (npc_id, pc_id) in troubled)
    rows = [
        Row(Face(*row[:-2]), row[-2], row[-1], [stored[row[0]].get(pc.id, Cell()) for pc in pcs])
        for row in found
    ]
    return Page.of(rows, search.page, size)
