from collections import Counter
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import contact_tables, contacts, tasks
from rules.dice import Die
from rules.sheets import Sheet
from rules.skills import DIPLOMACY
from rules.tasks import Job, Outcome

FACES = range(1, 21)
bonuses, grades, frustrations = st.integers(-5, 35), st.integers(1, 5), st.integers(0, 6)


def sheet(diplomacy):
    return Sheet({"Diplomacy": diplomacy, "Charisma": 10})


@given(bonuses, bonuses, grades, frustrations, st.booleans())
def test_the_chance_of_agreement_is_the_share_of_all_400_rolls_that_the_pc_wins(
    own, their, risk, sore, retry
):
    contest = tasks.negotiation(sheet(own), their, risk, sore, retry=retry)
    wins = sum(a + own > b + their + risk + sore + 4 * retry for a, b in product(FACES, FACES))
    assert contest.chance == pytest.approx(wins / 400)
    assert sum(contest.roll(Die(a), Die(b)).passed for a, b in product(FACES, FACES)) == wins


@given(st.sampled_from(["1/8", "1/2", "1", "7", "20"]), grades, st.integers(-10, 10), bonuses)
def test_a_task_succeeds_fails_or_fails_critically_and_nothing_else(cr, risk, modifier, bonus):
    challenge = Job(cr, risk, modifier).challenge(DIPLOMACY, bonus)
    chances = {outcome: tasks.chance_of(outcome, challenge) for outcome in Outcome}
    assert sum(chances.values()) == pytest.approx(1)
    assert (chances[Outcome.SUCCESS], chances[Outcome.ABANDONED]) == (challenge.chance, 0)
    assert chances[Outcome.FAILURE] <= 4 / 20


@given(bonuses, grades, frustrations, st.lists(st.sampled_from(FACES), max_size=12))
def test_absence_takes_one_trust_for_each_failure_and_never_the_last(bonus, trust, frustration, faces):
    checks = list(contacts.drift(sheet(bonus), trust, frustration, map(Die, faces)))
    for (roll, _), (before, after) in zip(checks, pairwise([trust, *(t for _, t in checks)]), strict=True):
        assert after == (before if roll.passed else max(before - 1, 1))


def test_there_are_22_types_each_with_its_minimum_risk_and_a_line():
    assert Counter(kind.minimum for kind in contact_tables.TYPES.values()) == {1: 7, 2: 10, 3: 5}
    assert all(kind.line for kind in contact_tables.TYPES.values())


def test_a_moderate_loan_is_a_third_of_wealth_and_at_first_level_the_gm_gives_the_figure():
    loan = contact_tables.moderate_loan
    assert (loan(2), loan(3, 150), loan(1), loan(1, 150)) == (333, 1_000, None, 50)
