"""A script that leaves a field out gets what the page would have filled in."""

import pytest

from tests.actions.contact_scenes import Town
from tests.api.test_calls import problems

TERMS = {"risk": 1, "cr": "1", "check": "Stealth", "die": 20, "their_die": 1}


@pytest.fixture
def town(cast):
    found = Town(cast)
    found.grant(3)
    return found


@pytest.mark.parametrize(("sent", "counts"), [({}, True), ({"retry": False}, False)])
def test_a_task_that_failed_before_is_harder_to_ask_unless_the_gm_says_not(cast, town, gm, sent, counts):
    town.botch(1)
    asking = {"text": "Try again.", "again": str(town.task.id), "waive": True}
    gm.post(f"/pcs/{cast.bren.id}/contacts/{cast.dray.id}/tasks", asking)
    lines = gm.post(f"/tasks/{town.task.id}/negotiate", TERMS | sent).json()["entry"]["lines"]
    against = lines[0]["data"]["rating"]["against"]["modifiers"]
    assert (["tried before", 4] in against, town.task.retry) == (counts, counts)


@pytest.mark.parametrize(("sent", "told"), [({}, "Not for any money."), ({"text": ""}, "")])
def test_a_report_passes_on_why_the_task_was_abandoned_unless_it_says_otherwise(town, gm, sent, told):
    town.agree()
    gm.post(f"/tasks/{town.task.id}/raise-risk", risk=3, die=1, their_die=20, reply="Not for any money.")
    [line] = gm.post(f"/tasks/{town.task.id}/report", sent).json()["entry"]["lines"]
    assert (line["data"]["text"], town.task.report) == (told, told)


def test_a_task_is_not_done_with_a_save(town, gm):
    town.ask()
    answer = gm.post(f"/tasks/{town.task.id}/negotiate", TERMS | {"check": "Will"})
    assert problems(answer) == (422, [("refused", "check", "C7")])
    assert problems(gm.get(f"/tasks/{town.task.id}", check="Will")) == problems(answer)
