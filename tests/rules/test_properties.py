"""What holds for every bond, sheet and die."""

from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import gifts, rank_ups
from rules.bonds import Affinity, Bond, checked_figures, from_progress
from rules.checks import Challenge, Modifier, Roll, bond_challenge
from rules.clock import Milestone
from rules.dice import Die
from rules.gifts import Quality
from rules.house import HouseRules, XPMode
from rules.rank_ups import Option, Outcome, Script, Step
from rules.sheets import Sheet
from rules.skills import DIPLOMACY, SKILLS, Check, CheckKind

HOUSE = HouseRules()
D20 = [Die(face) for face in range(1, 21)]
WILL = Check.named("Will")

dice = st.sampled_from(D20)
qualities = st.sampled_from(Quality)
figures = st.lists(st.integers(0, 60), min_size=10, max_size=10).map(sorted).map(checked_figures)
bonds = st.builds(
    Bond,
    rank=st.integers(0, 9),
    points=st.integers(0, 70),
    affinity=st.sampled_from(Affinity),
    failures=st.integers(0, 4),
    passed=st.integers(0, 3),
)
ready_bonds = st.builds(
    lambda bond, surplus: replace(bond, points=bond.needed + surplus), bonds, st.integers(0, 6)
)
sheets = st.builds(
    lambda diplomacy, charisma, will: Sheet({"Diplomacy": diplomacy, "Charisma": charisma, "Will": will}),
    st.none() | st.integers(-5, 35),
    st.integers(3, 30),
    st.integers(-3, 20),
)
steps = st.builds(
    lambda check, dc: Step((Option(check, dc),)), st.sampled_from([DIPLOMACY, WILL]), st.integers(5, 40)
)
scripts = st.builds(Script, st.lists(steps, min_size=1, max_size=4).map(tuple), st.booleans())
handfuls = st.lists(dice, min_size=4, max_size=4)


def ahead(bond, sheet, script):
    return rank_ups.best_challenges(bond, sheet, script.steps[rank_ups.next_step(bond, script) :])


def attempt(bond, sheet, script, handful):
    return rank_ups.attempt(bond, script, ahead(bond, sheet, script), handful)


def gained(bond, sheet, quality, die, repetition=0):
    return gifts.give(gifts.rate(bond, sheet, DIPLOMACY, quality, HOUSE, repetition=repetition), die).gained


@given(st.sampled_from(CheckKind), st.integers(0, 50), st.integers(-10, 40))
def test_the_odds_shown_are_the_share_of_faces_that_meet_the_dc(kind, dc, bonus):
    challenge = Challenge(Check("Anything", kind), dc, (Modifier("bonus", bonus),))
    passing = {face for face in range(1, 21) if face + bonus >= dc}
    if kind in (CheckKind.SAVE, CheckKind.ATTACK):
        passing = (passing | {20}) - {1}
    assert {die.face for die in D20 if Roll(challenge, die).passed} == passing
    assert challenge.chance == len(passing) / 20


@given(st.integers(-5, 35), st.integers(3, 30), st.integers(5, 45), st.integers(1, 10))
def test_the_better_of_skill_and_ability_is_rolled_and_the_skill_wins_a_tie(total, charisma, dc, target):
    challenge = bond_challenge(Sheet({"Diplomacy": total, "Charisma": charisma}), DIPLOMACY, dc, target, ())
    by_skill, by_ability = total - dc, charisma // 2 - 5 - (dc - target)
    assert challenge.edge == max(by_skill, by_ability)
    assert (challenge.check == DIPLOMACY) == (by_skill >= by_ability)


@given(bonds, st.integers(-80, 80))
def test_points_stop_at_nothing_and_move_nothing_else(bond, points):
    assert bond.gaining(points) == replace(bond, points=max(bond.points + points, 0))


@given(bonds, figures)
def test_a_pair_is_either_short_or_ready_and_its_bar_is_full_only_when_ready(bond, table):
    bond = replace(bond, figures=table)
    assert bond.points + bond.short - bond.surplus == table[bond.rank]
    assert bond.ready == (bond.short == 0) == (bond.filled == 1)
    assert 0 <= bond.filled <= 1


@given(bonds, figures, st.booleans())
def test_stored_progress_gives_back_the_same_total(bond, table, reserved):
    bond = replace(bond, figures=table)
    assert from_progress(bond.rank, bond.progress, table, reserved=reserved) == bond.points


@given(bonds, sheets, qualities)
def test_a_higher_die_never_scores_less(bond, sheet, quality):
    scores = [gained(bond, sheet, quality, die) for die in D20]
    assert scores == sorted(scores)
    assert set(scores) <= {Quality.TERRIBLE: {0, 1}, Quality.PERFECT: {0, 2, 3}}.get(quality, {0, 1, 2})


@given(bonds, sheets, dice)
def test_a_better_gift_never_scores_less_and_repetition_never_more(bond, sheet, die):
    by_quality = [gained(bond, sheet, quality, die) for quality in Quality]
    by_repetition = [gained(bond, sheet, Quality.PERFECT, die, lowered) for lowered in range(8)]
    assert by_quality == sorted(by_quality) == by_repetition[4::-1]
    assert by_repetition == sorted(by_repetition, reverse=True)


@given(bonds, sheets, qualities, dice)
def test_of_the_bond_only_its_rank_matters_to_a_gift(bond, sheet, quality, die):
    assert gained(bond, sheet, quality, die) == gained(Bond(bond.rank, 0), sheet, quality, die)


@given(ready_bonds, sheets, scripts, handfuls)
def test_an_attempt_gains_one_rank_or_stops_at_its_first_failure(bond, sheet, script, handful):
    result = attempt(bond, sheet, script, handful)
    *earlier, last = result.rolls
    reached = result.first_step + len(earlier)
    assert all(roll.passed for roll in earlier)
    if last.passed:
        assert (result.outcome, reached) == (Outcome.GAINED, len(script.steps) - 1)
        assert result.bond == Bond(bond.rank + 1, bond.needed, affinity=bond.affinity)
    else:
        resumes = 0 if script.starts_over else reached
        assert result.outcome is Outcome.FAILED
        assert result.bond == replace(bond, failures=bond.failures + 1, passed=resumes)


@given(ready_bonds, sheets, scripts, handfuls)
def test_rolling_step_by_step_comes_to_the_same_as_rolling_in_one_go(bond, sheet, script, handful):
    whole, rolls = attempt(bond, sheet, script, handful), ()
    for die in handful:
        part = attempt(bond, sheet, script, [die])
        bond, rolls = part.bond, rolls + part.rolls
        if part.outcome is not Outcome.UNFINISHED:
            break
    assert (bond, rolls) == (whole.bond, whole.rolls)


@given(ready_bonds, sheets, steps, steps)
def test_the_chance_of_a_rank_up_is_the_share_of_dice_that_pass_every_step(bond, sheet, first, second):
    challenges = rank_ups.best_challenges(bond, sheet, [first, second])
    passes = [[Roll(challenge, die).passed for die in D20] for challenge in challenges]
    assert rank_ups.chance(challenges) == pytest.approx(sum(map(all, product(*passes))) / 400)


@given(st.integers(1, 10), st.integers(1, 50))
def test_split_xp_never_adds_up_to_more_than_the_award(rank, party):
    left_over = rank_ups.xp_each(rank, HOUSE) - party * rank_ups.xp_each(
        rank, HouseRules(xp_mode=XPMode.SPLIT), party
    )
    assert 0 <= left_over < party


@given(st.integers(1, 9), st.integers(0, 40))
def test_milestones_count_off_in_whole_chapters(per_chapter, advances):
    milestone = Milestone()
    for _ in range(advances):
        milestone = milestone.following(per_chapter)
    assert (milestone.chapter - 1, milestone.position - 1) == divmod(advances, per_chapter)


@given(st.sampled_from(list(SKILLS.values())), st.sampled_from([str.upper, str.lower, str.title]))
def test_a_skill_is_found_however_it_is_typed(skill, case):
    name = f"{skill.name} (sea songs)" if skill.has_specialties else skill.name
    check = Check.named(f" {case(name).replace(' ', '  ')} ")
    assert (check.name, check.skill) == (name, skill)
