"""Time apart (C11)."""

import pytest

from campaign.actions import fates, troubles
from campaign.models import PC
from campaign.queries import contact_inbox
from campaign.wording import sentence
from tests.actions.scenes import read_by, refused, said, told


@pytest.fixture(autouse=True)
def _dray_is_trustworthy(town):
    town.grant(4)


def owes(checks):
    return [("Bren", "Captain Dray", checks)] if checks else []


def dcs(entry):
    return entry.lines.get(kind="absence").secret["rating"]["dcs"]


@pytest.mark.parametrize(
    ("cadence", "days", "checks"),
    [("monthly", 29, 0), ("monthly", 30, 1), ("yearly", 364, 0), ("yearly", 365, 1), ("never", 999, 0)],
)
def test_a_check_is_owed_after_a_month_or_a_year_or_never(town, game, cadence, days, checks):
    town.correct(cadence=cadence, frustration=1)
    game.wait(days)
    assert town.owed == owes(checks)


@pytest.mark.parametrize(("face", "trust"), [(7, 4), (6, 3)])
def test_a_failed_check_costs_one_trust_and_the_odd_days_count_toward_the_next(town, game, face, trust):
    game.wait(45)
    assert (dcs(town.settle(face)), town.trust()) == ([15], trust)
    with refused("No absence check is waiting"):
        town.settle(1)
    game.wait(15)
    assert town.owed == owes(1)


def test_each_check_is_told_with_its_sum(cast, town, game):
    game.wait(60)
    town.settle(7, 6)
    assert "7 + 8 = 15 against DC 15; 6 + 8 = 14 against DC 15, failed · +8 Diplomacy" in sentence(
        read_by(cast.gm)[0]
    )
    assert "7 + 8 = 15; 6 + 8 = 14, failed · +8 Diplomacy" in sentence(read_by(cast.bren_player)[0])


def test_frustration_makes_the_check_harder_and_a_lasting_penalty_does_not(cast, town, game):
    town.grant(3, cast.maelis)
    town.botch(1), town.botch(3, cast.maelis)
    troubles.let_fall(town.gm(), town.trouble.id)
    game.wait(30)
    assert (dcs(town.settle(8)), town.trust()) == ([16], 2)


def test_a_years_jump_is_one_card_and_each_check_goes_by_the_trust_that_is_left(cast, town, game):
    town.grant(3, cast.maelis, cast.isaude), town.grant(1, cast.hesk)
    game.wait(365)
    assert town.owed == [*owes(12), ("Isaude", "Maelis Orn", 12)]
    assert contact_inbox.waiting(cast.gm.look(), 9).count == 1
    entry = town.settle(6, 2, 1, 6, *[1] * 12)
    assert entry.lines.get(pc=cast.bren).secret["rating"]["dcs"] == [15, 10, 10, 15]
    assert (town.trust(), town.trust(cast.maelis, cast.isaude), town.owed) == (1, 3, [])


def test_the_gm_skips_one_contact_and_types_a_die_for_one_month_of_another(cast, town, game):
    town.grant(4, cast.maelis)
    game.wait(90)
    assert told(town.settle(roll=False, only=[town.contact(cast.maelis).id])) == ["absences_skipped"]
    assert said(town.settle(dice={town.contact().id: 6}), "absence")["dice"] == [[6, False]]
    assert (town.trust(), town.trust(cast.maelis), town.owed) == (3, 4, owes(2))


def test_a_stale_card_an_empty_choice_and_a_missing_skill_are_refused(cast, town, game):
    PC.objects.update(numbers={})
    game.wait(31)
    with refused("The date has moved"):
        town.settle(1, day=30)
    with refused("Tick at least one"):
        town.settle(1, only=[])
    with refused("Give Bren’s Diplomacy", f"diplomacy:{cast.bren.id}"):
        town.settle(1)
    assert said(town.settle(1, diplomacy={cast.bren.id: 14}), "absence")["dice"] == [[1, True]]


@pytest.mark.parametrize("meeting", ["interaction", "gift", "task"])
def test_any_dealing_starts_the_month_again(town, game, table, meeting):
    game.wait(20)
    {
        "interaction": town.interact,
        "gift": lambda: table.give(1),
        "task": lambda: (town.ask(), town.negotiate(1, 20)),
    }[meeting]()
    game.wait(29)
    assert town.owed == []
    game.wait(1)
    assert town.owed == owes(1)


@pytest.mark.parametrize("closing", ["reported", "called off"])
def test_five_weeks_at_work_for_bren_are_not_time_apart(town, game, closing):
    town.agree(long_term=True, extra_time=4)
    game.wait(35)
    assert town.owed == []
    town.roll(20)
    town.report() if closing == "reported" else town.call_off()
    assert town.owed == []


def test_a_request_that_is_withdrawn_unanswered_does_not_keep_a_contact_warm(town, game):
    game.wait(30)
    town.ask()
    town.call_off(town.player())
    assert town.owed == owes(1)


@pytest.mark.parametrize("who", ["bren", "dray"])
def test_the_dead_do_not_drift_apart(cast, town, game, who):
    fates.set_fate(town.gm(), getattr(cast, who).id, fate="dead")
    game.wait(30)
    assert town.owed == []


def test_faded_trust_is_won_back_without_the_limit_and_no_further(town, game):
    town.interact(1)
    game.wait(60)
    town.settle(1, 1)
    trusts = []
    for face in (1, 20, 20, 20):
        town.interact(face)
        trusts.append(town.trust())
    assert trusts == [2, 3, 4, 4]


def test_winning_faded_trust_back_leaves_this_levels_attempt_open(town, game):
    game.wait(30)
    town.settle(1)
    town.interact(20), town.interact(20)
    assert town.trust() == 5
