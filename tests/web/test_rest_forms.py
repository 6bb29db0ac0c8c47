"""What a player types as a short rest ends."""

import pytest

from campaign.actions import rests
from campaign.models import ShortRest
from tests.web.pages import everything, problems

# Charisma 14 gives Bren two spell levels.
FILLED_IN = {"max_hp": "30", "current_hp": "12", "bab": "+2", "casts_with": "Charisma", "slots": ["", "1"]}


@pytest.fixture
def finish(cast):
    rests.call_rest(cast.gm.act(), pc_ids=[cast.bren.id])
    return lambda **typed: cast.bren_player.post("pc_rest", cast.bren, **FILLED_IN | typed)


def test_slots_are_read_by_their_place_and_a_blank_is_none(finish):
    assert finish(current_hp="−3").status_code == 200
    assert ShortRest.objects.values_list("temporary_hp", "slots").get() == (9, [[2, 1]])


@pytest.mark.parametrize("typed", ["+6/+1", "6 / 1", "+6"])
def test_a_base_attack_is_read_as_its_first_figure(finish, typed):
    assert finish(bab=typed).status_code == 200
    assert ShortRest.objects.get().temporary_hp == 30 // 4 + 6


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"slots": ["1", "1"]}, {"slots": "That is 3 spell levels, and this rest gives back 2."}),
        ({"casts_with": []}, {"slots": "This rest gives back no spell levels."}),
        (
            {"casts_with": "Wisdom", "n:Wisdom": "12"},
            {"slots": "That is 2 spell levels, and this rest gives back 1."},
        ),
        ({"slots": ["4", "-1"]}, {"slots#1": "Enter a whole number from 0 to 99."}),
        ({"current_hp": "31"}, {"current_hp": "That is above the maximum of 30."}),
        ({"bab": ""}, {"bab": "Enter a whole number from 0 to 99."}),
        ({"casts_with": "Strength"}, {"casts_with#0": "Choose one."}),
    ],
)
def test_a_bad_value_gets_a_message_beside_its_field_and_changes_nothing(finish, typed, problem):
    before = everything()
    assert problems(finish(**typed)) == problem
    assert everything() == before


def test_a_second_rest_in_a_day_is_refused_with_when_to_try_again(cast, finish):
    assert finish().status_code == 200
    before, message = everything(), "Bren has had today’s short rest. Again tomorrow."
    assert problems(finish()) == {"": message}
    assert problems(cast.bren_player.post("ask_for_rest", cast.bren)) == {"": message}
    assert problems(cast.gm.post("rests", pc_ids=[cast.isaude.id, cast.bren.id])) == {"pc_ids": message}
    assert everything() == before
