from collections import Counter
from dataclasses import dataclass

from django.db.models import Q

from campaign.access import Viewer
from campaign.models import PC, Pick, SheetChange
from campaign.queries import faces, journal, members, troubles, xp
from campaign.queries.faces import Face
from campaign.queries.journal import Told
from campaign.queries.troubles import Plight, Troubles
from rules.skills import SKILLS, Check, CheckKind

NEWS = (
    "task_reported",
    "task_refused",
    "contact_gained",
    "contact_lost",
    "spend",
    "spend_dropped",
    "honor_ruling",
    "xp_taken_back",
    "advanced",
    "advancement_dropped",
    "learned",
    "companion_left",
    "revived",
    "companion_expired",
    "wait_over",
)
NEWS_WITHIN = 200


@dataclass(frozen=True)
class PartyMember:
    face: Face
    player: str
    archived: bool
    # None for a PC that the viewer does not control.
    earnings: xp.Earnings | None
    picks: int | None
    honor: int | None


def party(viewer: Viewer) -> list[PartyMember]:
    players = {member.id: member.user.username for member in members.roster(viewer)}
    own = [pc for pc in viewer.pcs.values() if viewer.controls(pc) and viewer.campaign.uses_bonds]
    earnings = xp.earnings(own)
    picks = Counter(Pick.objects.filter(pc__in=own, npc=None).values_list("pc_id", flat=True))
    return [
        PartyMember(
            faces.of(viewer, pc),
            players.get(pc.player_id, "") if pc.player_id else "",
            pc.archived,
            earnings.get(pc.id),
            picks[pc.id] if pc in own else None,
            public_honor(viewer, pc),
        )
        for pc in viewer.pcs.values()
    ]


def public_honor(viewer: Viewer, pc: PC) -> int | None:
    return pc.honor.score if viewer.campaign.uses_honor and viewer.sees_ranks_of(pc) else None


def news(viewer: Viewer, pc: PC) -> list[Told]:
    """This game session's answers that are shown on other pages, and would otherwise be missed."""
    wanted = Q(journal.STANDING, kind__in=NEWS, entry__session=viewer.campaign.session.label)
    since = max(viewer.campaign.revision - NEWS_WITHIN, 0)
    found = journal.read(viewer, wanted, pc=pc.id, revision__gt=since, size=2)
    return [line for entry in found.entries for line in entry.lines]


def plights(viewer: Viewer, pc: PC) -> list[Plight]:
    return (
        troubles.plights(viewer, Troubles.of([pc.id]).open, known=()) if viewer.campaign.uses_contacts else []
    )


def waiting_change(pc: PC) -> SheetChange | None:
    return next(iter(SheetChange.objects.filter(pc=pc.id)), None)


def entered_checks(pc: PC) -> list[Check]:
    return sorted((Check.custom(name, CheckKind.OTHER) for name in pc.numbers), key=lambda check: check.name)


def skill_choices(pc: PC) -> dict[str, list[str]]:
    """The skills to offer for a gift, with the PC's trained ones first."""
    entered = [check.name for check in entered_checks(pc) if check.skill]
    trained = [name for name in entered if pc.numbers[name] is not None]
    return {"trained": trained, "other": sorted({*SKILLS, *entered} - {*trained})}
