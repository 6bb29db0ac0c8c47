from enum import StrEnum
from functools import cached_property
from uuid import UUID

from django.db import models

from campaign import limits
from campaign.models.base import Journaled, between
from campaign.models.honor import HonorLedger
from campaign.prepared import Prepared
from rules.bonds import PRINTED_FIGURES
from rules.calendar import FIRST_DAY, MONTHS, Calendar, Date, Month
from rules.house import HouseRules, XPMode

DEFAULTS = HouseRules()
_LEDGERS = Prepared(HonorLedger.objects.all())


def printed_figures() -> list[int]:
    return list(PRINTED_FIGURES)


def plain_months() -> list[list[str | int]]:
    return [list(month) for month in MONTHS]


def first_day() -> list[int]:
    return list(FIRST_DAY)


class Part(StrEnum):
    """What a table can switch off, by its setting. Its screens and effects vanish, and its data stays."""

    BONDS = "uses_bonds"
    CONTACTS = "uses_contacts"
    COMPANIONS = "uses_companions"
    HONOR = "uses_honor"
    RESTS = "uses_rests"


class Campaign(Journaled):
    UNJOURNALED = frozenset({"revision"})
    XP_MODES = {
        XPMode.TO_PC.value: "Goes to the PC who gained the rank",
        XPMode.SPLIT.value: "Is split among the party",
        XPMode.UNUSED.value: "Is not used",
    }

    name = models.CharField(max_length=limits.NAME)
    revision = models.PositiveIntegerField(default=0)

    uses_bonds = models.BooleanField(default=True)
    uses_contacts = models.BooleanField(default=True)
    uses_companions = models.BooleanField(default=True)
    uses_honor = models.BooleanField(default=True)
    uses_rests = models.BooleanField(default=True)

    real_dice = models.BooleanField(default=False)
    players_type_dice = models.BooleanField(default=True)
    players_see_dcs = models.BooleanField(default=False)
    party_sees_ranks = models.BooleanField(default=False)

    milestone_is_session = models.BooleanField(default=False)
    months = models.JSONField(default=plain_months)
    start = models.JSONField(default=first_day)
    leap_every = models.SmallIntegerField(default=0, validators=between(0, 9_999))
    leap_month = models.SmallIntegerField(default=2, validators=between(1, limits.MONTHS))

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

    # The GM's own, each as a name, a minimum risk and a line.
    contact_types = models.JSONField(default=list, blank=True)
    first_level_wealth = models.PositiveIntegerField(null=True, blank=True, validators=between(1, limits.GP))

    @cached_property
    def pc_ledgers(self) -> dict[UUID | None, HonorLedger]:
        """The whole party's, read once and only by a request that rolls or shows honor."""
        ledgers = _LEDGERS.where(campaign=self.id, npc=None)
        for ledger in ledgers:
            ledger.campaign = self
        return {ledger.pc_id: ledger for ledger in ledgers}

    @property
    def calendar(self) -> Calendar:
        months = tuple(Month(*month) for month in self.months)
        return Calendar(months, Date(*self.start), self.leap_every, self.leap_month)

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
