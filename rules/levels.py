"""Picks on gaining a level (R6)."""

from collections.abc import Collection, Hashable

from rules.house import HouseRules
from rules.sheets import ability_modifier

TOP_LEVEL = 20
POINTS_PER_PICK = 2


def picks(charisma: int, house: HouseRules) -> int:
    return max(ability_modifier(charisma), house.least_picks)


def may_pick(npc: Hashable, picked_at_that_level: Collection[Hashable], house: HouseRules) -> bool:
    return house.picks_stack or npc not in picked_at_that_level
