"""An agreed task, from its first day to the report and any second try (C7–C9)."""

from dataclasses import replace

import pytest

from campaign.actions import tasks
from campaign.actions.honor_spending import Pricing
from campaign.actions.tasks import Parley
from campaign.models import Trouble
from campaign.queries import calendar, contact_inbox
from campaign.queries.tasks import errands
from tests.actions.contact_scenes import dc, terms
from tests.actions.scenes import read_by, refused, said, told


@pytest.fixture(autouse=True)
def _dray_is_reliable(town):
    town.grant(3)


def in_inbox(cast):
    return [posting.task.state for posting in contact_inbox.waiting(cast.gm.look(), 9).tasks]


def against(entry, kind="negotiation"):
    return entry.lines.get(kind=kind).secret["rating"]["against"]["modifiers"]


def fail(town, wait):
    town.agree()
    town.roll(6)
    town.report(wait)
    return town.task


@pytest.mark.parametrize(
    ("job", "days", "wanted"),
    [
        ({"cr": "1/2"}, 1, 12),
        ({"cr": "4", "modifier": 3, "extra_time": 2}, 3, 17),
        ({"long_term": True}, 7, 13),
        ({"long_term": True, "extra_time": 4}, 35, 9),
    ],
)
def test_a_task_comes_back_to_the_inbox_when_its_time_is_up(cast, town, game, job, days, wanted):
    game.wait(10)
    town.agree(2, **job)
    assert [(due.kind, due.day) for due in calendar.foreseen(cast.gm.look(), 99)] == [("task", 10 + days)]
    assert in_inbox(cast) == []
    game.wait(days)
    assert in_inbox(cast) == ["running"]
    assert dc(town.roll(10), "task_rolled") == wanted


def test_an_assassins_minimum_counts_in_the_asking_and_the_trouble_but_not_in_the_dc(town):
    town.profile(contact_type="assassin")
    assert against(town.agree(1)) == [["Diplomacy", 4], ["risk", 3]]
    assert dc(town.roll(1), "task_rolled") == 12
    assert said(town.report(1), "trouble") == {"risk": 3, "price": 500, "days": None}


@pytest.mark.parametrize(
    ("face", "outcome", "frustration", "troubles"),
    [(8, "success", 0, 0), (7, "failure", 1, 0), (4, "failure", 1, 0), (3, "critical", 1, 1)],
)
def test_the_player_learns_the_outcome_only_with_the_report(cast, town, face, outcome, frustration, troubles):
    town.agree(2)
    before = read_by(cast.bren_player), town.standing.errands
    town.roll(face)
    assert (read_by(cast.bren_player), town.standing.errands) == before
    assert (town.contact().frustration, town.standing.plights, in_inbox(cast)) == (0, [], ["decided"])
    town.report(2, text="The gate was watched")
    [errand] = town.standing.errands
    assert (errand.outcome, errand.report) == (outcome, "The gate was watched")
    assert (town.contact().frustration, Trouble.objects.count()) == (frustration, troubles)


def test_a_second_try_waits_its_days_and_meets_both_the_frustration_and_the_4(town, game):
    first = fail(town, wait=3)
    game.wait(2)
    with refused("will not try that again before"):
        town.ask(again=first)
    game.wait(1)
    town.ask(again=first)
    entry = town.negotiate(20, 1, retry=town.task.retry)
    assert against(entry) == [["Diplomacy", 4], ["risk", 1], ["frustration", 1], ["tried before", 4]]
    with refused("cannot be asked again"):
        town.ask(again=first)


def test_a_different_task_need_not_wait_and_meets_only_the_frustration(town):
    fail(town, wait=4), fail(town, wait=4)
    assert against(town.agree()) == [["Diplomacy", 4], ["risk", 1], ["frustration", 2]]


def test_being_turned_down_brings_no_4_and_does_not_shed_one_either(town, game):
    town.ask()
    town.negotiate(1, 20)
    town.ask(again=town.task)
    assert not town.task.retry
    failed = fail(town, wait=1)
    game.wait(1)
    town.ask(again=failed)
    town.negotiate(1, 20, retry=True)
    town.ask(again=town.task)
    assert town.task.retry


def test_only_the_gm_waives_the_wait_and_the_journal_says_so(town):
    details = {"text": "Once more", "again": fail(town, wait=4).id, "waive": True}
    with refused("will not try that again"):
        tasks.ask_task(town.player(), *town.ids, **details)
    assert told(tasks.ask_task(town.gm(), *town.ids, **details)) == ["task_asked", "limit_waived"]


def test_the_risk_rises_above_trust_and_dray_carries_on_against_a_harder_dc(town):
    town.agree(2)
    assert against(town.raise_risk(5, 12, 10), "risk_raised") == [["Diplomacy", 4], ["risk", 5]]
    assert (town.task.state, town.task.due_on) == ("running", 1)
    assert dc(town.roll(6), "task_rolled") == 16
    assert said(town.report(1), "trouble")["risk"] == 5


def test_a_favor_does_not_cover_a_new_risk_and_bren_hears_later_that_dray_gave_up(cast, town):
    town.ask()
    town.negotiate(2, favor=Pricing())
    before = read_by(cast.bren_player), town.standing.errands
    town.raise_risk(4, 10, 10)
    assert (read_by(cast.bren_player), town.standing.errands) == before
    assert said(town.report(4), "task_reported")["outcome"] == "abandoned"
    assert (town.contact().frustration, town.task.retry_on, Trouble.objects.count()) == (1, 4, 0)


@pytest.mark.parametrize(("risk", "words"), [(2, "The risk is 2 already"), (1, "2 already"), (6, "5")])
def test_a_risk_only_rises_and_only_as_far_as_great(town, risk, words):
    town.agree(2)
    with refused(words, "risk"):
        town.raise_risk(risk, 20, 1)


def test_the_gm_calls_off_a_task_that_was_rolled_and_nobody_is_to_blame(town):
    town.agree(3)
    town.roll(1)
    with refused("Only the GM"):
        town.call_off(town.player())
    town.call_off(note="The gate was torn down")
    assert (town.task.outcome, town.contact().frustration, Trouble.objects.count()) == ("", 0, 0)


def test_each_step_out_of_order_is_refused_and_changes_nothing(town):
    steps = {
        "negotiate": lambda: town.negotiate(20, 1),
        "raise": lambda: town.raise_risk(5, 20, 1),
        "roll": lambda: town.roll(20),
        "report": town.report,
        "call off": town.call_off,
    }
    town.ask()
    for words, wrong, right in (
        ("has not been agreed to yet", ["raise", "roll", "report"], "negotiate"),
        ("is under way", ["negotiate", "report"], "roll"),
        ("waits for its report", ["negotiate", "raise", "roll"], "report"),
        ("is over", steps, None),
    ):
        for name in wrong:
            with refused(words):
                steps[name]()
        with refused("cannot be asked again"):
            town.ask(again=town.task)
        if right:
            steps[right]()


@pytest.mark.parametrize("closing", ["report", "call_off"])
def test_undoing_a_tasks_close_never_reopens_it_with_a_contact_who_has_gone(town, game, closing):
    town.agree()
    town.roll(20)
    closed = getattr(town, closing)()
    town.end()
    game.undo(closed)
    assert (town.task.state, town.contact().state) == ("decided", "current")


def test_an_undone_request_is_not_redone_once_the_contact_has_gone(town, game):
    undone = game.undo(town.ask())
    town.end()
    with refused("Only the latest undo can be redone"):
        game.redo(undone)


def test_typing_a_failed_task_out_again_is_asking_it_again(cast, town):
    retyped = f" {fail(town, wait=3).text.upper()}"

    with refused("They will not try that again before 4 Frost"):
        tasks.ask_task(cast.bren_player.act(), *town.ids_of(), text=retyped)


def test_what_the_contact_says_on_abandoning_a_task_waits_unseen_as_the_draft_of_its_report(cast, town):
    town.agree()

    tasks.raise_risk(cast.gm.act(1, 20), town.task.id, risk=3, parley=Parley(reply="Not for any money."))

    assert town.task.report == "Not for any money."
    assert [each.report for each in errands(cast.bren_player.look(), cast.bren, [cast.dray.id])] == [""]


def test_two_reports_from_one_contact_both_stay_on_the_players_card(cast, town):
    for text in ("First", "Second"):
        town.agree()
        town.roll(20)
        town.report(text=text)

    shown = errands(cast.bren_player.look(), cast.bren, [cast.dray.id])
    assert [each.report for each in shown] == ["Second", "First"]


def test_the_gm_can_have_a_contact_hear_out_what_they_would_refuse(cast, town):
    town.ask()

    entry = tasks.negotiate(
        cast.gm.act(20, 1), town.task.id, terms=replace(terms(5), overrule=True), parley=Parley()
    )

    assert told(entry) == ["overruled", "negotiation", "task_agreed"]


def test_a_running_tasks_difficulty_and_time_are_corrected_with_a_reason(cast, town):
    town.agree()

    tasks.correct_task(
        cast.gm.act(), town.task.id, cr="5", modifier=2, days_left=9, reason="A misheard target."
    )

    assert (town.task.job.dc, town.task.due_on) == (18, 9)
