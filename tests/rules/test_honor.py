from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.honor_codes import GENERAL, PRINTED, Earlier, Reason, awards, in_force
from rules.honor_spending import Price, Purchase, possible_prices, price
from rules.refusals import Refusal

LARGE, SMALL = Reason("criminal_01", subject="vell"), Reason("criminal_02", subject="vell")


def career(code, *deeds):
    """The points for each deed in turn. A deed is a day and its reasons."""
    events, earlier, found = in_force(PRINTED[code], PRINTED[GENERAL]), [], []
    for day, *reasons in deeds:
        reasons = [Reason(each) if isinstance(each, str) else each for each in reasons]
        counted = [award for award in awards(events, reasons, earlier, day) if not award.why_not]
        earlier += [Earlier(a.event.id, a.event.counts_as, a.subject, day, a.points) for a in counted]
        found.append([award.points for award in counted])
    return found


@given(st.sampled_from(Purchase), st.integers(1, 5), st.integers(0, 32))
def test_the_chance_of_overreaching_is_the_share_of_all_rolls_that_cost_too_much(purchase, dice, score):
    totals = list(map(sum, product(range(1, 7), repeat=dice)))
    costs = [max(total // 2, 1) for total in totals] if purchase is Purchase.LOAN else totals
    expected = sum(cost > score for cost in costs) / len(costs)
    assert Price(purchase, dice).chance_of_overreaching(score) == expected


def test_nobody_can_afford_a_kingdom():
    assert price(Purchase.GIFT, gp=2_000_000).chance_of_overreaching(100) == 1


@pytest.mark.parametrize(("gp", "dice"), [(1, 1), (2_000, 1), (2_001, 2), (10_000, 5)])
def test_a_gift_takes_a_die_for_each_2000_gp_begun(gp, dice):
    assert possible_prices(Purchase.GIFT, gp) == [Price(Purchase.GIFT, dice)]


def test_a_favor_may_cost_one_to_five_dice_and_a_loan_at_least_a_point():
    ranges = [(each.least, each.most) for each in possible_prices(Purchase.FAVOR, None)]
    assert ranges == [(1, 6), (2, 12), (3, 18), (4, 24), (5, 30)]
    assert [price(Purchase.LOAN, gp=5).cost(total) for total in range(1, 7)] == [1, 1, 1, 2, 2, 3]


def test_the_book_has_117_events():
    assert len({event.id for code in PRINTED.values() for event in code.events}) == 117


def test_reasons_stack_but_only_those_in_ones_own_code_and_each_once():
    hezrou = 0, "general_09", "chivalric_08", "general_09"
    assert (career("chivalric", hezrou), career("tribal", hezrou)) == ([[1, 2]], [[1]])


def test_a_monthly_event_counts_again_after_30_days_and_blocks_no_other():
    songs = [(day, "general_05") for day in (0, 29, 30, 59)]
    assert career(GENERAL, *songs, (59, "general_03")) == [[2], [], [2], [], [2]]


@pytest.mark.parametrize(
    ("reasons", "points"),
    [
        ([SMALL, LARGE, LARGE], [[25], [25], []]),
        ([LARGE, SMALL], [[50], []]),
        ([SMALL, SMALL], [[25], []]),
        ([SMALL, Reason("criminal_01", subject="oss")], [[25], [50]]),
        ([SMALL, Reason("criminal_01", points=40, subject="vell")], [[25], [40]]),
    ],
)
def test_a_guildmaster_earns_50_in_all_from_one_city(reasons, points):
    assert career("criminal", *((n * 400, reason) for n, reason in enumerate(reasons))) == points


def test_each_npcs_favor_is_won_once():
    deeds = [(0, Reason("political_09", subject=name)) for name in ("dray", "orn", "dray")]
    assert career("political", *deeds) == [[2], [2], []]


@pytest.mark.parametrize(("gp", "points"), [(39_999, []), (40_000, [1]), (119_999, [2])])
def test_a_magic_item_earns_a_point_for_each_whole_40000_gp(gp, points):
    assert career(GENERAL, (0, Reason("general_07", gp=gp))) == [points]


def test_a_priceless_artifact_takes_the_gms_points_instead_of_a_value():
    assert career(GENERAL, (0, Reason("general_08", points=5))) == [[5]]


def test_a_samurais_performance_replaces_the_general_one_and_shares_its_month():
    assert in_force(PRINTED["samurai"], PRINTED[GENERAL])["general_05"].id == "samurai_11"
    assert career("samurai", (0, "general_05", "samurai_11"), (1, "general_05")) == [[2], []]


@pytest.mark.parametrize(
    ("event", "field"), [("criminal_01", "subject:criminal_01"), ("criminal_11", "gp:criminal_11")]
)
def test_an_event_asks_for_its_city_or_its_value(event, field):
    with pytest.raises(Refusal) as caught:
        career("criminal", (0, event))
    assert caught.value.field == field
