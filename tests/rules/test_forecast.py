from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from rules import forecast, gifts, levels, rank_ups
from rules.bonds import RANKS, Affinity, Bond
from rules.dice import Die
from rules.forecast import Assumptions, Courtship
from rules.gifts import Quality
from rules.house import HouseRules
from rules.rank_ups import Option, Script, Step
from rules.sheets import UNTRAINED, Sheet
from rules.skills import DIPLOMACY, Check

HOUSE = HouseRules()
DEFAULT = [rank_ups.script_for(rank, HOUSE, [], starts_over=False) for rank in RANKS]
WILL, CLIMB = Check.named("Will"), Check.named("Climb")
WRITTEN = [
    Script(
        (Step((Option(WILL, 12 + rank), Option(CLIMB, 14 + 2 * rank))), Step((Option(DIPLOMACY, 15),))),
        rank % 2 == 0,
    )
    for rank in RANKS
]
BARD = Courtship(Bond(0, 2), Sheet({"Charisma": 18, "Diplomacy": 8}), 1, DEFAULT, HOUSE, 5)
FIGHTER = replace(BARD, sheet=Sheet({"Charisma": 8, "Diplomacy": UNTRAINED}))
CLIMBER = Courtship(
    Bond(2, 6, affinity=Affinity.BAD, failures=1, passed=1),
    Sheet({"Charisma": 12, "Diplomacy": 3, "Strength": 16, "Climb": 9, "Will": 2}),
    17,
    WRITTEN,
    HouseRules(affinity_on_gifts=True),
    4,
)
PLAYS = 1_500


def play(courtship, assumed, length, random):
    """One campaign with real dice. Yields the rank after each milestone."""
    bond, numbers, level = courtship.bond, dict(courtship.sheet.numbers), courtship.level
    dice = iter(lambda: Die(random.randint(1, 20)), None)
    toward_a_level = toward_a_point = 0
    for _ in range(length):
        points, toward_a_point = divmod(
            toward_a_point + assumed.deed_points_per_chapter, courtship.milestones_per_chapter
        )
        gained, toward_a_level = divmod(
            toward_a_level + assumed.levels_per_chapter, courtship.milestones_per_chapter
        )
        for _ in range(min(gained, 20 - level)):
            level += 1
            points += 2 * (assumed.spends_a_pick and levels.picks(numbers["Charisma"], courtship.house) > 0)
            for skill in ("Diplomacy", "Climb"):
                if numbers.get(skill) is not None:
                    numbers[skill] += assumed.skill_per_level
        bond, sheet = bond.gaining(points), Sheet(numbers)
        if not bond.complete:
            bond = gifts.give(
                gifts.rate(bond, sheet, assumed.check, assumed.quality, courtship.house), next(dice)
            ).bond
        if bond.ready:
            script = courtship.scripts[bond.rank]
            challenges = rank_ups.best_challenges(
                bond, sheet, script.steps[rank_ups.next_step(bond, script) :]
            )
            bond = rank_ups.attempt(bond, script, challenges, dice).bond
        yield bond.rank


@pytest.mark.parametrize(
    ("courtship", "assumed"),
    [
        (BARD, Assumptions()),
        (FIGHTER, Assumptions(Quality.PERFECT)),
        (CLIMBER, Assumptions(Quality.POOR, CLIMB, 2, 1, 5)),
    ],
    ids=["bard", "fighter", "written ranks"],
)
def test_the_forecast_agrees_with_simulated_play(courtship, assumed):
    random, length = Random(4), 22
    played = zip(*(play(courtship, assumed, length, random) for _ in range(PLAYS)), strict=True)
    for chances, ranks in zip(forecast.forecast(courtship, assumed, length), played, strict=True):
        counts = Counter(ranks)
        # Three and a half standard errors, at the worst.
        assert chances == pytest.approx([counts[rank] / PLAYS for rank in range(11)], abs=0.045)


def test_one_milestone_can_be_worked_out_by_hand():
    # A Good gift at DC 12 on +8 gives 0, 1 or 2 surplus on 3, 5 and 12 faces. The rank-up is DC 12 too.
    [chances] = forecast.forecast(BARD, Assumptions(levels_per_chapter=0, deed_points_per_chapter=0), 1)
    assert chances[1] == pytest.approx((3 * 17 + 5 * 18 + 12 * 19) / 400)


def test_in_thirty_milestones_a_bard_finishes_and_a_fighter_gets_about_halfway():
    bard, fighter = (forecast.forecast(each, Assumptions(), 30)[-1] for each in (BARD, FIGHTER))
    assert (bard.index(max(bard)), fighter.index(max(fighter))) == (10, 5)


def test_a_step_keeps_only_the_checks_that_the_sheet_has_numbers_for():
    sheet = Sheet({"Charisma": 10, "Strength": 10, "Climb": 2})
    steps = forecast.rollable(WRITTEN[0], sheet).steps
    assert [[option.check for option in step.options] for step in steps] == [[CLIMB], [DIPLOMACY]]
