"""A bond's prospects, for the GM."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from campaign import access
from campaign.access import Viewer
from campaign.models import Relationship, Request
from campaign.queries import scripts
from rules import forecast
from rules.bonds import BREAKTHROUGHS
from rules.clock import Milestone
from rules.forecast import Assumptions, Courtship
from rules.gifts import Quality, check_named
from rules.sheets import Sheet
from rules.skills import DIPLOMACY, Check

GIFTS_WEIGHED = 10


class Prospect(NamedTuple):
    """The chance of having reached one rank, at each coming milestone."""

    rank: int
    chances: list[float]

    def first_at(self, chance: float) -> int | None:
        return next((place for place, each in enumerate(self.chances) if each >= chance), None)


@dataclass(frozen=True)
class Outlook:
    milestones: list[Milestone]
    prospects: list[Prospect]
    likeliest_rank: int
    # Numbers that it cannot do without, and those that only narrow a step's choice.
    lacking: list[Check]
    left_out: list[Check]


def assuming(pair: Relationship, quality: int | None, check: str, **pace: Any) -> Assumptions:
    """What is not given follows the pair's habits."""
    usual_quality, usual_check = _habits(pair)
    return Assumptions(Quality(quality or usual_quality), check_named(check or usual_check), **pace)


def _habits(pair: Relationship) -> tuple[Quality, str]:
    """The rating and the skill that this pair's latest gifts have most often had."""
    rows = Request.objects.filter(pc=pair.pc_id, npc=pair.npc_id, quality__isnull=False).order_by("-sequence")
    latest = list(rows.values_list("quality", "check_name")[:GIFTS_WEIGHED]) or [
        (Quality.GOOD, DIPLOMACY.name)
    ]
    quality, check = (Counter(column).most_common(1)[0][0] for column in zip(*latest, strict=True))
    return Quality(quality), check


def outlook(
    viewer: Viewer, pair: Relationship, assumed: Assumptions, length: int, supposed: Mapping[str, int | None]
) -> Outlook:
    """Shame and a bought bonus pass, so they are left out."""
    access.require_gm(viewer)
    campaign, sheet = viewer.campaign, Sheet({**supposed, **pair.pc.sheet.numbers})
    written = [scripts.playable(campaign, row) for row in scripts.all_ten(pair.npc)]
    usable = [forecast.rollable(script, sheet) for script in written]
    offered, needed = (
        [option.check for script in some[pair.rank :] for step in script.steps for option in step.options]
        for some in (written, usable)
    )
    if lacking := sheet.lacking([assumed.check, *needed]):
        return Outlook([], [], pair.rank, lacking, [])
    courtship = Courtship(
        pair.bond, sheet, pair.pc.level, usable, campaign.house, campaign.milestones_per_chapter
    )
    ranks, milestones = forecast.forecast(courtship, assumed, length), [viewer.clock.milestone]
    for _ in ranks:
        milestones.append(milestones[-1].following(campaign.milestones_per_chapter))
    prospects = [
        Prospect(rank, [_short_of_certain(sum(each[rank:])) for each in ranks]) for rank in BREAKTHROUGHS
    ]
    return Outlook(milestones[1:], prospects, ranks[-1].index(max(ranks[-1])), [], sheet.lacking(offered))


def _short_of_certain(chance: float) -> float:
    """The least likely outcomes were dropped, so the forecast cannot vouch for a 0 or a 1."""
    return min(max(chance, forecast.NEGLIGIBLE), 1 - forecast.NEGLIGIBLE)
