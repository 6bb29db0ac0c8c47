"""The game's rows, each fetched only for a viewer who may have it."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign.access.viewer import NotFound, Viewer, one, require_gm, require_part
from campaign.models import (
    NPC,
    PC,
    Companion,
    Contact,
    HonorLedger,
    Interaction,
    NPCTie,
    PairRow,
    Part,
    PlotHook,
    Relationship,
    Request,
    Spend,
    Task,
    Trouble,
)
from campaign.prepared import Prepared

_NPCS = Prepared(NPC.objects.order_by("sort_name"))
_PAIRS = Prepared(Relationship.objects.all())
_CONTACTS = Prepared(Contact.objects.all())
_PAIR_ROWS: dict[type[PairRow], Prepared[Any]] = {
    model: Prepared(model._default_manager.all()) for model in (Interaction, Task, Trouble)
}
_SPENDS = Prepared(Spend.objects.all())
_REQUESTS = Prepared(Request.objects.all())
_COMPANIONS = Prepared(Companion.objects.select_related("npc").order_by("npc__sort_name", "npc_id"))


def pc(viewer: Viewer, pc_id: UUID) -> PC:
    if pc_id not in viewer.pcs:
        raise NotFound
    return viewer.pcs[pc_id]


def own_pc(viewer: Viewer, pc_id: UUID) -> PC:
    """A PC that the viewer may read all of and act for."""
    found = pc(viewer, pc_id)
    if not viewer.controls(found):
        raise NotFound
    return found


def known_npcs(viewer: Viewer) -> Q:
    return Q(viewer.knows(), campaign_id=viewer.campaign.id)


def npcs(viewer: Viewer) -> QuerySet[NPC]:
    return NPC.objects.filter(known_npcs(viewer))


def npc(viewer: Viewer, npc_id: UUID) -> NPC:
    return one(_NPCS.where(known_npcs(viewer), id=npc_id))


def these_npcs(viewer: Viewer, npc_ids: Collection[UUID]) -> list[NPC]:
    found = _NPCS.where(known_npcs(viewer), id__in=npc_ids)
    if len(found) != len(set(npc_ids)):
        raise NotFound
    return found


def npc_tie(viewer: Viewer, tie_id: UUID) -> NPCTie:
    require_gm(viewer)
    return one(NPCTie.objects.filter(id=tie_id, campaign=viewer.campaign.id).select_related("npc", "other"))


def character(viewer: Viewer, character_id: UUID) -> PC | NPC:
    return viewer.pcs.get(character_id) or npc(viewer, character_id)


def relationships(viewer: Viewer, wanted: Iterable[tuple[PC, NPC]]) -> list[Relationship]:
    """The rows of pairs that are already authorised, with unsaved ones for those that have none."""
    wanted = list(wanted)
    rows = _PAIRS.where(pc__in={pc.id for pc, _ in wanted}, npc__in={npc.id for _, npc in wanted})
    stored = {(row.pc_id, row.npc_id): row for row in rows}
    found = []
    for pc, npc in wanted:
        row = stored[pc.id, npc.id] = stored.get((pc.id, npc.id)) or Relationship()
        row.campaign, row.pc, row.npc = viewer.campaign, pc, npc
        found.append(row)
    return found


def pairs(
    viewer: Viewer, pc_id: UUID, npc_ids: Collection[UUID], part: Part = Part.BONDS
) -> list[Relationship]:
    require_part(viewer, part)
    own = own_pc(viewer, pc_id)
    found = relationships(viewer, ((own, each) for each in these_npcs(viewer, npc_ids)))
    if not viewer.is_gm and not all(each.has_met for each in found):
        raise NotFound
    return found


def pair(viewer: Viewer, pc_id: UUID, npc_id: UUID) -> Relationship:
    return pairs(viewer, pc_id, [npc_id])[0]


def request(viewer: Viewer, request_id: UUID) -> tuple[Request, Relationship]:
    found = one(_REQUESTS.where(id=request_id, campaign_id=viewer.campaign.id))
    return found, pair(viewer, found.pc_id, found.npc_id)


class Tie(NamedTuple):
    """A contact, with the pair's row that says whether they have met and can reach each other."""

    pair: Relationship
    contact: Contact


def contacts_of(found: Collection[Relationship]) -> list[Contact]:
    """For pairs that are already authorised, with unsaved rows for those that have none."""
    rows = _CONTACTS.where(pc__in={each.pc_id for each in found}, npc__in={each.npc_id for each in found})
    stored = {(row.pc_id, row.npc_id): row for row in rows}
    return [stored.get((p.pc_id, p.npc_id)) or Contact(pc_id=p.pc_id, npc_id=p.npc_id) for p in found]


def ties(viewer: Viewer, wanted: Iterable[tuple[PC, NPC]]) -> list[Tie]:
    found = relationships(viewer, wanted)
    return list(map(Tie, found, contacts_of(found), strict=True))


def tie(viewer: Viewer, pc_id: UUID, npc_id: UUID) -> Tie:
    found = pairs(viewer, pc_id, [npc_id], Part.CONTACTS)
    return Tie(found[0], contacts_of(found)[0])


def about_contact[P: PairRow](viewer: Viewer, model: type[P], row_id: UUID) -> tuple[P, Tie]:
    row = one(_PAIR_ROWS[model].where(id=row_id, campaign_id=viewer.campaign.id))
    return row, tie(viewer, row.pc_id, row.npc_id)


def require_contacts(viewer: Viewer, contact_ids: Collection[UUID]) -> None:
    require_gm(viewer)
    if len(_CONTACTS.where(id__in=contact_ids, campaign_id=viewer.campaign.id)) != len(set(contact_ids)):
        raise NotFound


def task_of(found: Tie, task_id: UUID) -> Task:
    return one(Task.objects.filter(id=task_id, pc=found.pair.pc_id, npc=found.pair.npc_id))


def kept_by(viewer: Viewer) -> Q:
    """The companions of the viewer's PCs, and those handed to the viewer."""
    theirs = (
        Q() if viewer.is_gm else Q(pc__in=viewer.own_pcs) | Q(handler=viewer.member.id, pc__archived=False)
    )
    return Q(theirs, viewer.knows("npc__"), campaign=viewer.campaign.id)


def companions(viewer: Viewer, *conditions: Q, **lookups: Any) -> list[Companion]:
    found = _COMPANIONS.where(kept_by(viewer), *conditions, **lookups)
    for each in found:
        each.campaign, each.pc = viewer.campaign, viewer.pcs[each.pc_id]
    return found


def companion(viewer: Viewer, npc_id: UUID) -> Companion:
    require_part(viewer, Part.COMPANIONS)
    return one(companions(viewer, npc=npc_id))


def own_companions(viewer: Viewer, npc_ids: Collection[UUID]) -> list[Companion]:
    """To decide for. One who has only been handed a companion plays it, and may not."""
    require_part(viewer, Part.COMPANIONS)
    found = [each for each in companions(viewer, npc__in=npc_ids) if viewer.controls(each.pc)]
    if len(found) != len(set(npc_ids)):
        raise NotFound
    return found


def own_companion(viewer: Viewer, npc_id: UUID) -> Companion:
    return own_companions(viewer, [npc_id])[0]


def plot_hook(viewer: Viewer, hook_id: UUID) -> tuple[PlotHook, Companion]:
    require_gm(viewer)
    found = one(PlotHook.objects.filter(id=hook_id, campaign_id=viewer.campaign.id))
    return found, companion(viewer, found.npc_id)


def master(viewer: Viewer, pc_id: UUID) -> PC:
    require_part(viewer, Part.COMPANIONS)
    return own_pc(viewer, pc_id)


def honored_pc(viewer: Viewer, pc_id: UUID) -> PC:
    require_part(viewer, Part.HONOR)
    return own_pc(viewer, pc_id)


def ledgers(viewer: Viewer, character_ids: Collection[UUID]) -> list[tuple[PC | NPC, HonorLedger]]:
    """For a GM. An NPC's ledger is made at its first write; until then an unsaved one stands in."""
    require_gm(viewer)
    require_part(viewer, Part.HONOR)
    found: list[tuple[PC | NPC, HonorLedger]] = [
        (pc, pc.honor) for pc in viewer.pcs.values() if pc.id in character_ids
    ]
    if npc_ids := set(character_ids) - viewer.pcs.keys():
        stored = {row.npc_id: row for row in HonorLedger.objects.filter(npc__in=npc_ids)}
        found += [
            (npc, stored.get(npc.id) or HonorLedger(npc_id=npc.id)) for npc in these_npcs(viewer, npc_ids)
        ]
    return found


def ledger(viewer: Viewer, character_id: UUID) -> tuple[PC | NPC, HonorLedger]:
    return ledgers(viewer, [character_id])[0]


def spend(viewer: Viewer, spend_id: UUID) -> tuple[Spend, PC]:
    found = one(_SPENDS.where(id=spend_id, campaign_id=viewer.campaign.id))
    return found, honored_pc(viewer, found.pc_id)
