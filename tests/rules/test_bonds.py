import pytest

from rules import rank_ups
from rules.bonds import PRINTED_FIGURES, SHIFTED_FIGURES, Bond, checked_figures, from_progress
from rules.house import HouseRules
from rules.refusals import Refusal


@pytest.mark.parametrize(
    ("figures", "reserved", "points"),
    [
        (PRINTED_FIGURES, False, 2),
        (PRINTED_FIGURES, True, 0),
        (SHIFTED_FIGURES, False, 0),
        (SHIFTED_FIGURES, True, -2),
    ],
)
def test_a_pair_starts_ready_or_two_short_under_either_reading_of_the_table(figures, reserved, points):
    bond = Bond(0, from_progress(0, None, figures, reserved=reserved), figures)
    assert (bond.points, bond.short) == (points, 2 if reserved else 0)


def test_offending_a_reserved_npc_does_not_lift_a_total_that_is_below_nothing():
    bond = Bond(0, -2, SHIFTED_FIGURES)
    assert (bond.gaining(-1).points, bond.gaining(1).points) == (-2, -1)


def test_the_top_rank_is_never_ready_and_has_no_surplus():
    bond = Bond(10, 55)
    assert (bond.complete, bond.ready, bond.surplus) == (True, False, 0)
    with pytest.raises(Refusal, match="highest rank"):
        rank_ups.require_ready(bond)


def test_figures_may_repeat_but_not_start_below_nothing():
    assert checked_figures([0] * 10) == (0,) * 10
    with pytest.raises(Refusal, match="start at 0 or more"):
        checked_figures([-1, *PRINTED_FIGURES[1:]])


def test_an_unwritten_rank_is_one_diplomacy_check_or_three_at_a_breakthrough():
    scripts = [rank_ups.script_for(rank, HouseRules(), [], starts_over=False) for rank in range(1, 11)]
    assert [[step.options[0].dc for step in script.steps] for script in scripts] == [
        *([12], [14], [16], [18] * 3, [20]),
        *([22], [24] * 3, [26], [28], [30] * 3),
    ]
