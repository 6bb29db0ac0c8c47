"""What happened in one game session or milestone, and where a PC stands, for reading away from Troth."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import Max, Min, Q

from campaign import access
from campaign.access import Viewer
from campaign.models import PC, Contact, Entry, Relationship
from campaign.prepared import Prepared
from campaign.queries import faces, honor, journal, story
from campaign.queries.faces import Face
from campaign.queries.journal import Told
from rules.bonds import Bond, from_progress

MOST_LINES = 600
PARTY = "party"
# Results, without the requests and edits that led to them.
WORTH_TELLING = (
    *("gift", "deed", "rank_gained", "rank_missed", "level_gained", "xp"),
    *("introduced", "fate", "date", "milestone"),
    *("honor", "honor_held", "shame", "spend", "honor_ruling"),
    *("interaction", "contact_gained", "trust_attempt", "task_agreed", "task_refused", "task_reported"),
    *("trouble", "put_right", "contact_lost", "contact_ended", "won_back"),
    *("companion_joined", "companion_left", "companion_back", "companion_expired", "revived", "reincarnated"),
    *("advanced", "learned", "leadership_gained", "followers_joined", "hook_used"),
)
_SPANS = Prepared(Entry.objects.values_list("campaign").annotate(Min("revision"), Max("revision")))
_LABELS = Prepared(Entry.objects.order_by("-revision").values_list("chapter", "position"))
_FACE = tuple(f"npc__{name}" for name in faces.COLUMNS)
_BONDS = Prepared(
    Relationship.objects.filter(Q(rank__gt=0) | Q(progress__gt=0), ~Q(npc__track="none"), npc__archived=False)
    .order_by("-rank", "npc__sort_name")
    .values_list(*_FACE, "rank", "progress", "npc__figures")
)
_CONTACTS = Prepared(
    Contact.objects.filter(state=Contact.State.CURRENT, npc__archived=False, npc__background=False)
    .order_by("-trust", "npc__sort_name")
    .values_list(*_FACE, "trust", "frustration")
)


@dataclass(frozen=True)
class Recap:
    title: str
    days: tuple[int, int] | None
    # Under each PC's name, after what is everyone's.
    sections: list[tuple[str, list[Told]]]
    cut_short: bool


class Ledger(NamedTuple):
    bonds: list[tuple[Face, Bond, list[story.Reward]]]
    # With trust and frustration.
    contacts: list[tuple[Face, int, int]]
    honor: list[honor.Posted]


def latest(viewer: Viewer, clock: str) -> int:
    return viewer.campaign.session.label if clock == "session" else viewer.clock.number


def reading_as(viewer: Viewer, reader: str) -> Viewer:
    """`reader` is "party", a PC's id, or blank for the viewer."""
    if reader == PARTY:
        return access.Everyone(viewer.campaign)
    return access.as_player_of(viewer, UUID(reader)) if reader else viewer


def recap(viewer: Viewer, clock: str, number: int) -> Recap:
    """`clock` is "session" or "milestone"."""
    within, title = {"campaign": viewer.campaign.id, clock: number}, f"Game session {number}"
    if clock == "milestone":
        labels = _LABELS.where(Q(**within), window=slice(1))
        now = number == viewer.clock.number
        chapter, position = (
            (viewer.clock.chapter, viewer.clock.position) if now else next(iter(labels), (0, 0))
        )
        title = f"Chapter {chapter}, milestone {position}" if chapter else "An earlier milestone"
    if not (spans := _SPANS.where(Q(**within))):
        return Recap(title, None, [], cut_short=False)
    _, first, last = spans[0]
    # A milestone begins in the last entry of the one before.
    kinds = [kind for kind in WORTH_TELLING if kind != clock]
    wanted = Q(journal.STANDING, (f"entry__{clock}", number), kind__in=kinds)
    found = journal.read(viewer, wanted, revision__range=(first, last), size=MOST_LINES)
    sections = defaultdict[str, list[Told]](list)
    for entry in reversed(found.entries):
        quoted = set[tuple[str, str | None]]()
        for line in entry.lines:
            # One deed is told once for each NPC whom it touched.
            repeat = (said := (line.pc, line.data.get("text"))) in quoted
            sections[line.pc].append(line._replace(data=line.data | {"text": ""}) if repeat else line)
            quoted.add(said)
    days = (found.entries[-1].day, _day_after(found.entries[0])) if found.entries else None
    return Recap(title, days, sorted(sections.items()), cut_short=bool(found.next))


def _day_after(entry: journal.Telling) -> int:
    return entry.day + sum(int(line.data["days"]) for line in entry.lines if line.kind == "date")


def ledger(viewer: Viewer, pc: PC) -> Ledger:
    campaign, known = viewer.campaign, Q(viewer.knows("npc__"), pc=pc.id)
    bonds, rows = [], _BONDS.where(known) if campaign.uses_bonds else []
    rewards = story.rewards({row[0]: row[-3] for row in rows})
    for *face, rank, progress, own in rows:
        figures = own or campaign.figures
        points = from_progress(rank, progress, figures, reserved=False)
        bonds.append((faces.from_columns(viewer, face), Bond(rank, points, figures), rewards[face[0]]))
    contacts = _CONTACTS.where(known) if campaign.uses_contacts else []
    return Ledger(
        bonds,
        [(faces.from_columns(viewer, row[:-2]), row[-2], row[-1]) for row in contacts],
        list(honor.posts(pc.honor, 1).items) if campaign.uses_honor else [],
    )
