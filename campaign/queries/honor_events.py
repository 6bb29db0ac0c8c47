"""What a deed would come to for each PC, and the deeds that word of has not yet got out."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from campaign import access
from campaign.access import Viewer
from campaign.models import PC, HonorClaim, HonorPost, Part
from campaign.models.searching import folded
from campaign.prepared import Prepared
from campaign.queries import npcs
from campaign.queries.honor_codes import Codes
from rules import honor
from rules.honor_codes import Award, Code, Earlier, Event, OncePer, Reason, awards, with_namesakes
from rules.refusals import Refusal

PENDING = (HonorPost.State.UNWITNESSED, HonorPost.State.TRAVELING)
_PENDING = Prepared(HonorPost.objects.filter(state__in=PENDING).order_by("deed", "order"))
_SUBJECTS = Prepared(HonorPost.objects.exclude(subject="").values_list("subject", flat=True).distinct())
_CLAIMS = Prepared(HonorClaim.objects.order_by("sequence"))


@dataclass(frozen=True)
class Deed:
    """`points` is for an event of the GM's own, which `text` describes and every code counts."""

    pc_ids: Collection[UUID]
    reasons: Sequence[Reason] = ()
    points: int | None = None
    text: str = ""
    waive: bool = False


class Verdict(NamedTuple):
    pc: PC
    awards: list[Award]

    @property
    def counted(self) -> list[Award]:
        return [award for award in self.awards if not award.why_not]

    @property
    def score(self) -> int:
        """Once all of it has landed."""
        return honor.replayed(honor.Move(n) for n in (self.pc.honor.score, *(a.points for a in self.counted)))

    @property
    def why_nothing(self) -> str:
        if self.pc.honor.renounced:
            return f"{self.pc.name} has renounced their code."
        if not self.awards:
            return f"That is not in {self.pc.name}’s code."
        return " ".join(
            f"For {self.pc.name}, “{a.event.label}” {a.why_not}." for a in self.awards if a.why_not
        )


class Rumor(NamedTuple):
    """One recorded deed's posts that have not landed."""

    deed: int
    text: str
    day: int
    lands_on: int | None
    posts: list[tuple[PC, HonorPost]]


class Claim(NamedTuple):
    row: HonorClaim
    pc: PC
    event: Event | None


def judge(viewer: Viewer, deed: Deed) -> list[Verdict]:
    access.require_gm(viewer)
    codes, pcs = Codes.of(viewer), [access.pc(viewer, pc_id) for pc_id in dict.fromkeys(deed.pc_ids)]
    known = {event.id: event for code in codes.by_key.values() for event in code.events}
    chosen = [known[reason.event] for reason in deed.reasons if reason.event in known]
    if len(chosen) < len(deed.reasons):
        raise Refusal("One of those events has been removed from its code. Have another look.")
    reasons = [replace(reason, subject=folded(reason.subject)) for reason in deed.reasons]
    events = {pc: with_namesakes(codes.events_for(pc.honor), chosen) for pc in pcs if not pc.honor.renounced}
    limited = (own[r.event] for own in events.values() for r in reasons if r.event in own)
    earlier = _earlier(pcs, {event.counts_as for event in limited if event.once_per and not deed.waive})
    written = (
        [] if deed.points is None else [Award(Event("", "By the GM’s ruling", deed.points), deed.points)]
    )
    today = viewer.campaign.days.elapsed
    return [
        Verdict(
            pc, awards(events[pc], reasons, earlier[pc.honor.id], today) + written if pc in events else []
        )
        for pc in pcs
    ]


def catalog(viewer: Viewer) -> list[tuple[Code, list[PC]]]:
    """Every code with the PCs whom it binds. Those that bind nobody come last."""
    access.require_gm(viewer)
    codes = Codes.of(viewer)
    bound = [
        (code, [pc for pc in viewer.party if code in (codes.general, codes.followed_by(pc.honor))])
        for code in codes.by_key.values()
    ]
    return sorted(bound, key=lambda each: not each[1])


def subjects(viewer: Viewer) -> dict[str, list[str]]:
    """The cities and NPCs to offer for a once-per event, so that each is always spelled alike."""
    access.require_gm(viewer)
    used = [
        name.title()
        for name in _SUBJECTS.where(campaign=viewer.campaign.id, state__in=HonorPost.State.values)
    ]
    return {
        OncePer.CITY: used,
        OncePer.NPC: [*used, *npcs.names(viewer, Q(npcs.FOREGROUND, met=True)).values()],
    }


def pending(viewer: Viewer, wanted: Q | None = None) -> list[tuple[PC, HonorPost]]:
    access.require_gm(viewer)
    owners = {pc.honor.id: pc for pc in viewer.pcs.values()}
    rows = _PENDING.where(wanted or Q(), campaign=viewer.campaign.id)
    return [(owners[row.ledger_id], row) for row in rows]


def rumors(viewer: Viewer, wanted: Q | None = None) -> list[Rumor]:
    found = []
    for deed, group in groupby(
        (each for each in pending(viewer, wanted) if not each[0].archived), key=lambda each: each[1].deed
    ):
        posts = list(group)
        first = posts[0][1]
        found.append(Rumor(deed, first.text, first.day, first.lands_on, posts))
    return found


def claims(viewer: Viewer, wanted: Q | None = None, codes: Codes | None = None) -> list[Claim]:
    access.require_part(viewer, Part.HONOR)
    own = [pc.id for pc in viewer.party if viewer.controls(pc)]
    rows = _CLAIMS.where(wanted or Q(), pc__in=own)
    found = []
    for row in rows:
        pc = viewer.pcs[row.pc_id]
        codes = codes or Codes.of(viewer)
        found.append(Claim(row, pc, codes.events_for(pc.honor).get(row.event)))
    return found


def _earlier(pcs: list[PC], families: set[str]) -> dict[UUID, list[Earlier]]:
    rows = HonorPost.objects.filter(ledger__in=[pc.honor.id for pc in pcs], family__in=families)
    earlier = defaultdict(list)
    for row in rows.values_list("ledger_id", "event", "family", "subject", "day", "asked"):
        earlier[row[0]].append(Earlier(*row[1:]))
    return earlier
