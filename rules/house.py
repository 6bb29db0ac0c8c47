from dataclasses import dataclass
from enum import StrEnum


class XPMode(StrEnum):
    TO_PC = "pc"
    SPLIT = "split"
    UNUSED = "unused"


@dataclass(frozen=True, slots=True)
class HouseRules:
    """The settings that change arithmetic, at their defaults."""

    picks_stack: bool = False
    least_picks: int = 0
    affinity_on_gifts: bool = False
    default_dc_base: int = 10
    default_dc_per_rank: int = 2
    xp_mode: XPMode = XPMode.TO_PC
