from itertools import permutations
from random import Random

from rules.house import HouseRules
from rules.levels import allot

HOUSE = HouseRules(picks_stack=False)


def legal(given, held):
    return len(set(given)) == len(given) and not any(npc in held[level] for npc, level in given)


def test_picks_are_allotted_whenever_any_choice_of_levels_would_do():
    random, outcomes = Random(6), set()
    for _ in range(400):
        held = {
            level: random.sample("abcd", random.randint(0, 2)) + [None] * random.randint(1, 2)
            for level in (2, 3, 4)
        }
        free = [level for level, picks in held.items() for each in picks if each is None]
        npcs = random.choices("abcd", k=random.randint(1, len(free)))
        choices = set(permutations(free, len(npcs)))
        possible = any(legal(list(zip(npcs, levels, strict=True)), held) for levels in choices)

        given = allot(npcs, held, HOUSE)

        assert legal(given, held)
        assert all(sum(at == level for _, at in given) <= free.count(level) for level in held)
        assert (sorted(npc for npc, _ in given) == sorted(npcs)) == possible
        outcomes.add(possible)
    assert outcomes == {True, False}
