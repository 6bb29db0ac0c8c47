from django.db import models

from campaign import limits
from campaign.models.base import Journaled, between
from rules.bonds import PRINTED_FIGURES
from rules.house import HouseRules, XPMode

DEFAULTS = HouseRules()


def printed_figures() -> list[int]:
    return list(PRINTED_FIGURES)


class Campaign(Journaled):
    UNJOURNALED = frozenset({"revision"})
    XP_MODES = {
        XPMode.TO_PC.value: "Goes to the PC who gained the rank",
        XPMode.SPLIT.value: "Is split among the party",
        XPMode.UNUSED.value: "Is not used",
    }

    name = models.CharField(max_length=limits.NAME)
    revision = models.PositiveIntegerField(default=0)

    real_dice = models.BooleanField(default=False)
    players_type_dice = models.BooleanField(default=True)
    players_see_dcs = models.BooleanField(default=False)
    party_sees_ranks = models.BooleanField(default=False)

    milestones_per_chapter = models.SmallIntegerField(default=5, validators=between(1, 99))
    figures = models.JSONField(default=printed_figures)
    picks_stack = models.BooleanField(default=DEFAULTS.picks_stack)
    least_picks = models.SmallIntegerField(default=DEFAULTS.least_picks, validators=between(0, 1))
    affinity_on_gifts = models.BooleanField(default=DEFAULTS.affinity_on_gifts)
    default_dc_base = models.SmallIntegerField(default=DEFAULTS.default_dc_base, validators=between(0, 99))
    default_dc_per_rank = models.SmallIntegerField(
        default=DEFAULTS.default_dc_per_rank, validators=between(0, 10)
    )
    xp_mode = models.CharField(max_length=10, choices=XP_MODES, default=DEFAULTS.xp_mode.value)

    @property
    def house(self) -> HouseRules:
        return HouseRules(
            picks_stack=self.picks_stack,
            least_picks=self.least_picks,
            affinity_on_gifts=self.affinity_on_gifts,
            default_dc_base=self.default_dc_base,
            default_dc_per_rank=self.default_dc_per_rank,
            xp_mode=XPMode(self.xp_mode),
        )
