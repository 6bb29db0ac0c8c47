"""The grids, ledgers and journal as rows of cells, holding only what the viewer may see."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from typing import Any

from campaign import access, wording
from campaign.access import Viewer
from campaign.models import Contact, HonorPost, Part, Relationship
from campaign.queries import npcs
from campaign.queries.journal import whole
from rules.bonds import from_progress

LINES_AT_A_TIME = 2_000
Rows = Iterator[Sequence[Any]]
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")


def encoded(rows: Iterable[Sequence[Any]]) -> bytes:
    """With the mark that makes Excel read UTF-8. An apostrophe keeps text from being run as a formula."""
    writer = csv.writer(text := StringIO())
    for row in rows:
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row
        )
    return text.getvalue().encode("utf-8-sig")


def bonds(viewer: Viewer) -> Rows:
    access.require_part(viewer, Part.BONDS)
    pcs = [pc for pc in viewer.party if viewer.sees_ranks_of(pc)]
    own = [pc for pc in pcs if viewer.controls(pc)]
    rows = Relationship.objects.filter(pc__in=pcs).values_list("pc_id", "npc_id", "rank", "progress")
    stored = {(pc_id, npc_id): standing for pc_id, npc_id, *standing in rows}
    played = {npc_id for (_, npc_id), (rank, _) in stored.items() if rank}
    yield ["NPC", *(f"{pc.name} rank" for pc in pcs), *(f"{pc.name} points" for pc in own)]
    listed = npcs.matching(viewer, npcs.Search()).filter(npcs.HAS_TRACK).order_by("sort_name", "id")
    for npc_id, name, figures, track, background in listed.values_list(
        "id", "name", "figures", "track", "background"
    ):
        if npc_id in played or not background:
            pairs = {pc: stored.get((pc.id, npc_id), [0, None]) for pc in pcs}
            figures, reserved = figures or viewer.campaign.figures, track == "reserved"
            points = (
                from_progress(pairs[pc][0] or 0, pairs[pc][1], figures, reserved=reserved) for pc in own
            )
            yield [name, *(pairs[pc][0] for pc in pcs), *points]


def contacts(viewer: Viewer) -> Rows:
    access.require_part(viewer, Part.CONTACTS)
    pcs = [pc for pc in viewer.party if viewer.sees_ranks_of(pc)]
    rows = Contact.objects.filter(pc__in=pcs, state=Contact.State.CURRENT).values_list(
        "pc_id", "npc_id", "trust"
    )
    trusts = {(pc_id, npc_id): trust for pc_id, npc_id, trust in rows}
    yield ["NPC", *(f"{pc.name} trust" for pc in pcs)]
    for npc_id, name in npcs.names(viewer, npcs.EVERYONE).items():
        if any(cells := [trusts.get((pc.id, npc_id)) for pc in pcs]):
            yield [name, *cells]


def honor(viewer: Viewer) -> Rows:
    access.require_part(viewer, Part.HONOR)
    rows = HonorPost.objects.filter(campaign=viewer.campaign.id, number__isnull=False)
    rows = rows if viewer.is_gm else rows.filter(ledger__pc__in=viewer.own_pcs)
    found = rows.values_list(
        "ledger__pc__name",
        "ledger__npc__name",
        "number",
        "lands_on",
        "label",
        "text",
        "asked",
        "applied",
        "score",
    )
    calendar = viewer.campaign.calendar
    yield ["Character", "Date", "Reason", "Note", "Asked", "Applied", "Score"]
    for pc, npc, _, day, *rest in sorted(found, key=lambda row: (not row[0], row[0] or row[1], row[2])):
        yield [pc or npc, calendar.name(day or 0), *rest]


def journal(viewer: Viewer) -> Rows:
    calendar = viewer.campaign.calendar
    stamp = ["When (UTC)", "Chapter", "Milestone", "Date", "By"]
    yield [*stamp, "Kind", "PC", "NPC", "What happened", "Roll", "Reply", "Undone"]
    for entry in whole(viewer, LINES_AT_A_TIME):
        when = [f"{entry.at:%Y-%m-%d %H:%M}", entry.chapter, entry.position, calendar.name(entry.day)]
        for told in entry.lines:
            words = [wording.sentence(told), wording.arithmetic(told), told.reply]
            yield [*when, entry.author, told.topic, told.pc, told.npc, *words, "yes" * entry.undone]
