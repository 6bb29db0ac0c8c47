"""What a critical failure leaves (C10)."""

import pytest

from campaign.actions import contacts, troubles
from campaign.models import Trouble
from campaign.queries import calendar, contact_inbox
from campaign.queries import troubles as queries
from tests.actions.contact_scenes import dc
from tests.actions.scenes import refused, said, told
from tests.factories import NPCFactory


@pytest.fixture(autouse=True)
def _dray_and_maelis_are_confidants(cast, town):
    town.grant(5)
    town.grant(5, cast.maelis)


def on(town, step, **details):
    return step(town.gm(), town.trouble.id, **details)


def lose(town, risk, npc=None):
    town.botch(risk, npc)
    return on(town, troubles.let_fall)


def test_a_botched_errand_with_no_risk_leaves_no_trouble(town):
    assert told(town.botch(1)) == ["task_reported"]
    assert (Trouble.objects.count(), town.standing.why_no_task) == (0, "")


@pytest.mark.parametrize(
    ("risk", "price", "days", "left", "penalties"),
    [
        (2, 333, None, 4, (1, 0)),
        (3, 500, None, 3, (2, 5)),
        (4, None, None, 2, (0, 5)),
        (5, None, 7, 1, (0, 5)),
    ],
)
def test_trouble_not_put_right_costs_what_the_gm_was_shown(cast, town, risk, price, days, left, penalties):
    town.grant(5, cast.maelis, cast.isaude)
    assert said(town.botch(risk), "trouble") == {"risk": risk, "price": price, "days": days}
    shown = queries.fallout(cast.gm.look(), town.contact(), [town.trouble])
    assert [(other.npc.name, trust) for other, trust in shown.others] == [("Maelis Orn", left)]
    on(town, troubles.let_fall)
    assert (town.contact().state, town.trust(cast.maelis), town.penalties) == ("lost", left, penalties)
    assert (shown.future_penalty, shown.dc_increase) == penalties
    assert town.trust(cast.maelis, cast.isaude) == 5


def test_dray_takes_no_task_until_his_fine_is_paid(cast, town):
    town.ask()
    earlier = town.task
    town.botch(2)
    for step in (town.ask, lambda: town.negotiate(20, 1, task=earlier)):
        with refused("Captain Dray is in trouble"):
            step()
    on(town, troubles.put_right)
    town.negotiate(20, 1, task=earlier)
    assert (town.trust(), town.trust(cast.maelis), town.penalties) == (5, 5, (0, 0))
    for step in (troubles.put_right, troubles.let_fall):
        with refused("has been settled"):
            on(town, step)


def test_a_lost_contact_drops_his_other_work_and_will_have_nothing_to_do_with_bren(town, table):
    town.agree()
    assert "task_called_off" in told(lose(town, 2))
    for step in (town.ask, town.log, town.interact, town.raise_trust):
        with refused("Captain Dray is lost as a contact"):
            step()
    assert told(table.give(9, interaction=True)) == ["gift", "not_counted"]


def test_the_week_runs_from_the_report_and_a_missed_deadline_only_asks_the_gm(cast, town, game):
    town.agree(5)
    game.wait(20)
    town.roll(1), town.report(1)
    assert [(due.kind, due.day) for due in calendar.foreseen(cast.gm.look(), 99)] == [("deadline", 28)]
    for days, missed in ((7, False), (1, True)):
        game.wait(days)
        waiting = contact_inbox.waiting(cast.gm.look(), 9)
        assert ([plight.missed for plight in waiting.plights], waiting.count) == ([missed], 1)
    assert (town.trouble.state, town.contact().state, town.trust(cast.maelis)) == ("open", "current", 5)


def test_penalties_stack_on_a_granted_contact_and_on_the_dc_to_raise_trust(cast, town):
    lose(town, 3)
    lose(town, 3, cast.maelis)
    assert said(town.grant(4, cast.hesk), "contact_lowered") == {"asked": 4, "penalty": 4}
    assert (town.trust(cast.hesk), town.penalties) == (1, (4, 10))
    assert dc(town.interact(20, npc=cast.hesk), "trust_attempt") == 30
    town.grant(4, cast.hesk, cast.isaude)
    contacts.set_trusts(town.gm(), trusts={town.ids_of(cast.hesk): 4})
    assert (town.trust(cast.hesk), town.trust(cast.hesk, cast.isaude)) == (4, 4)


def test_ending_a_contact_who_is_in_trouble_twice_over_lets_both_fall(cast, town):
    town.agree(2)
    first = town.task
    town.botch(3)
    town.roll(1, first), town.report(1, task=first)
    town.end()
    assert (town.contact().state, town.trust(cast.maelis), town.penalties) == ("lost", 2, (3, 5))


def test_dray_is_won_back_in_secret_and_the_others_forgive_only_when_it_is_known(cast, town):
    town.grant(3, cast.hesk)
    lose(town, 5)
    on(town, troubles.win_back, known=False)
    assert (town.contact().state, town.trust(), town.trust(cast.maelis)) == ("current", 5, 1)
    with refused("won back already"):
        on(town, troubles.win_back, known=False)
    on(town, troubles.win_back, known=True)
    assert (town.trust(cast.maelis), town.trust(cast.hesk), town.penalties) == (5, 3, (0, 5))
    with refused("has been settled"):
        on(town, troubles.win_back, known=True)


def test_trust_given_back_stops_at_5_and_skips_a_contact_made_since(cast, town):
    lose(town, 5)
    town.interact(20, npc=cast.maelis)
    town.grant(2, cast.hesk)
    on(town, troubles.win_back, known=True)
    assert (town.trust(cast.maelis), town.trust(cast.hesk)) == (5, 2)


def test_only_a_contact_lost_to_a_great_risk_is_won_back(town):
    town.botch(4)
    with refused("still open"):
        on(town, troubles.win_back, known=True)
    on(town, troubles.let_fall)
    with refused("Only a contact lost to a great risk"):
        on(town, troubles.win_back, known=True)


def test_the_gm_lifts_the_lasting_penalties_one_at_a_time(cast, town):
    lose(town, 3)
    on(town, troubles.lift_penalty, future=True, dc=False)
    assert town.penalties == (0, 5)
    with refused("lifted already"):
        on(town, troubles.lift_penalty, future=True, dc=False)
    on(town, troubles.lift_penalty, future=False, dc=True)
    assert (town.penalties, town.contact().state, town.trust(cast.maelis)) == ((0, 0), "lost", 3)


def test_undoing_the_payment_of_a_fine_takes_back_the_friendly_parting_that_followed(town, game):
    town.botch(2)
    paid = on(town, troubles.put_right)
    town.end()
    game.undo(paid)
    assert (town.trouble.state, town.contact().state) == ("open", "current")


def test_trouble_is_not_closed_on_a_list_of_losses_that_has_gone_stale(cast, town):
    town.botch(2)
    seen = cast.gm.look().campaign.revision
    town.grant(5, NPCFactory(campaign=cast.campaign))

    with refused("have changed since you saw this list"):
        troubles.let_fall(cast.gm.act(), town.trouble.id, seen=seen)
