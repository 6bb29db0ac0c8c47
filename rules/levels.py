"""Picks on gaining a level (R6)."""

from collections.abc import Collection, Hashable, Iterable, Mapping

from rules.house import HouseRules
from rules.sheets import ability_modifier

TOP_LEVEL = 20
POINTS_PER_PICK = 2


def picks(charisma: int, house: HouseRules) -> int:
    return max(ability_modifier(charisma), house.least_picks)


def may_pick(npc: Hashable, picked_at_that_level: Collection[Hashable], house: HouseRules) -> bool:
    return house.picks_stack or npc not in picked_at_that_level


def allot[Who: Hashable](
    npcs: Iterable[Who], held: Mapping[int, Collection[Who | None]], house: HouseRules
) -> list[tuple[Who, int]]:
    """The level whose pick each NPC takes, for as many of them as any choice could serve.

    `held` lists each level's picks by whom they went to, with None for one that is unspent.
    """
    given: dict[int, list[Who]] = {level: [] for level in held}

    def left(level: int) -> int:
        return sum(each is None for each in held[level]) - len(given[level])

    def place(npc: Who, tried: set[int]) -> bool:
        # The level with the most left comes first, which keeps the most choices open.
        for level in sorted(held, key=lambda level: (-left(level), level)):
            if level not in tried and may_pick(npc, [*held[level], *given[level]], house):
                tried.add(level)
                if left(level) or make_room(level, tried):
                    given[level].append(npc)
                    return True
        return False

    def make_room(level: int, tried: set[int]) -> bool:
        for other in given[level]:
            if place(other, tried):
                given[level].remove(other)
                return True
        return False

    for npc in npcs:
        place(npc, set())
    return [(npc, level) for level, some in given.items() for npc in some]
