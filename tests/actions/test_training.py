import pytest

from campaign.actions import honor, training
from campaign.models import PC, Lesson
from rules.checks import Modifier
from tests.actions.contact_scenes import dc
from tests.actions.scenes import refused, said, told


def handle(camp, face, **details):
    return training.handle_animal(camp.player(face), camp.id(), **details)


@pytest.mark.parametrize(
    ("details", "needed"),
    [
        ({"command": "Come"}, 10),
        ({"command": "come", "hurt": True}, 12),
        ({"push": True}, 25),
        ({"push": True, "hurt": True, "beast": True}, 32),
    ],
)
def test_a_command_is_dc_10_and_a_push_25(camp, details, needed):
    camp.add()
    camp.edit(tricks=["come"])
    entry = handle(camp, 3, **details)
    assert (dc(entry, "handled"), said(entry, "handled")["roll"]["total"]) == (needed, 12)


def test_an_untrained_and_shamed_master_pushes_a_bought_animal_with_charisma_and_no_link(camp):
    PC.objects.update(numbers={"Handle Animal": None})
    honor.adjust_honor(camp.gm(), camp.bren, score=0, reason="Disgraced.")
    camp.add("bought_animal")
    modifiers = said(handle(camp, 10, push=True), "handled")["roll"]["modifiers"]
    assert modifiers == [["Handle Animal, untrained", 2], ["shamed", -2]]
    with refused("has to be pushed"):
        handle(camp, 10, command="fetch")
    with refused("takes ranks in Handle Animal"):
        camp.teach("fetch")
    with refused("Only a GM", "modifier"):
        handle(camp, 10, push=True, extras=[Modifier("a treat", 9)])


def test_a_clever_animal_is_still_handled_and_an_awakened_one_is_not(camp):
    camp.add(numbers={"Intelligence": 5})
    assert told(handle(camp, 10, push=True)) == ["handled"]
    camp.edit(awakened=True)
    with refused("takes orders without Handle Animal"):
        handle(camp, 10, push=True)


def test_a_trick_is_checked_halfway_and_learned_at_the_end_of_its_week(camp):
    camp.add()
    camp.teach("Guard", act=camp.player())
    camp.wait(10)
    training.allow_lesson(camp.gm(), Lesson.objects.get().id)
    camp.wait(2)
    with refused("no check to roll now"):
        camp.roll_lesson(11)
    camp.wait(1)
    assert camp.waiting.count == 1
    assert said(camp.roll_lesson(11), "lesson_check")["days"] == 4
    assert (told(camp.wait(3)), camp["Ash"].tricks, camp.waiting.count) == (["date"], [], 0)
    assert (told(camp.wait(1)), camp["Ash"].tricks) == (["date", "learned"], ["guard"])


def test_a_failed_check_ends_the_lesson_with_nothing_learned(camp):
    camp.add()
    camp.teach("guard")
    with refused("one lesson at a time"):
        camp.teach("come")
    camp.wait(30)
    camp.roll_lesson(10)
    assert (camp["Ash"].tricks, Lesson.objects.count()) == ([], 0)


def test_a_trainer_needs_no_check_and_stops_at_the_limit_which_bonus_tricks_are_outside(camp):
    camp.add(numbers={"Intelligence": 1})
    camp.edit(bonus_tricks=["fetch"])
    camp.teach("riding", "purpose", by_trainer=True)
    camp.wait(21)
    assert camp["Ash"].tricks == ["come", "heel", "stay"]
    with refused("With Intelligence 1 it can be taught 3 tricks, and this would make 4", "trick"):
        camp.teach("seek", by_trainer=True)


def test_a_language_takes_intelligence_3_and_months(camp):
    camp.add()
    with refused("takes Intelligence 3"):
        camp.teach("Sylvan", "language")
    camp.edit(numbers={"Intelligence": 3})
    camp.teach("Sylvan", "language")
    camp.wait(89)
    assert camp["Ash"].languages == []
    camp.wait(1)
    assert camp["Ash"].languages == ["Sylvan"]


def test_a_lesson_that_has_become_pointless_does_not_stop_the_calendar(camp):
    camp.add()
    camp.teach("seek", by_trainer=True)
    camp.edit(tricks=["seek"])
    assert said(camp.wait(7), "lesson_dropped")["text"] == "It knows “seek” already."
