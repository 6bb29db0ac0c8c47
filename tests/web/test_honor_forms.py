"""What a GM or a player types into the forms of honor."""

import pytest

from campaign.actions import honor_spending
from campaign.models import HonorCode, Spend
from rules.honor import NOT_A_CR
from rules.honor_codes import GENERAL, PRINTED
from rules.honor_spending import Purchase
from tests.web.pages import everything, form_values, problems

EVENTS = PRINTED[GENERAL].events
BY_WORTH = next(event.id for event in EVENTS if event.per_gp)
POINTS, SCORE = "Enter a whole number from −100 to 100.", "Enter a whole number from 0 to 100."
ROW = {
    "id": "",
    "label": "Lying",
    "points": "-2",
    "scope": "one",
    "once_per": "",
    "per_gp": "",
    "condition": "",
}
# For each form, the subjects in its address and values that it accepts.
FORMS = {
    "honor_terms": (["dray"], {"code": GENERAL, "cr": "3"}),
    "adjust_honor": (["bren"], {"points": "−2", "reason": "A slight."}),
    "record_honor": ([], {"pc_ids": "bren", "points": "+1", "text": "Held the gate."}),
    "claim_honor": (["bren"], {"text": "Kept my word."}),
    "ask_to_spend": (["bren"], {"purchase": "gift", "gp": "2,500", "text": "A horse."}),
    "start_code": ([], {"name": "The Oath"}),
    "code": ([GENERAL], {"name": "Decency", **ROW}),
}


def send(cast, form, **changes):
    subjects, values = FORMS[form]
    if "pc_ids" in values:
        values = values | {"pc_ids": cast.bren.id}
    return cast.gm.post(form, *(getattr(cast, each, each) for each in subjects), **values | changes)


@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_honor_goes_through_with_good_input(cast, form):
    before = everything()
    assert send(cast, form).status_code == 200
    assert everything() != before


@pytest.mark.parametrize(
    ("form", "typed", "field", "message"),
    [
        *(
            ("honor_terms", {"cr": cr}, "cr", NOT_A_CR)
            for cr in ("0.7", "0", "41", "2/3", "1/0", "1½", "1 2")
        ),
        ("honor_terms", {"code": ""}, "code", "Choose a code."),
        ("adjust_honor", {"points": "1.5"}, "points", POINTS),
        ("adjust_honor", {"points": "", "score": "101"}, "score", SCORE),
        ("adjust_honor", {"score": "20"}, "points", "Give either the points or the new score."),
        ("adjust_honor", {"reason": " "}, "reason", "Give a reason for the journal."),
        ("record_honor", {"pc_ids": []}, "pc_ids", "Choose who did it."),
        ("record_honor", {"points": ""}, "points", "Tick an event, or give points of your own."),
        ("record_honor", {"text": ""}, "text", "Say what the points are for."),
        ("record_honor", {"news": "traveling", "days": "0"}, "days", "Enter a whole number from 1 to 9,999."),
        ("record_honor", {"events": BY_WORTH, f"points:{BY_WORTH}": "lots"}, f"points:{BY_WORTH}", POINTS),
        ("claim_honor", {"text": ""}, "text", "Say what you did."),
        ("claim_honor", {"event": "no-such-event"}, "event", "That is not in Bren’s code."),
        ("ask_to_spend", {"gp": ""}, "gp", "Give its value in gp."),
        ("ask_to_spend", {"text": ""}, "text", "Say what you ask for, and from whom."),
        (
            "ask_to_spend",
            {"purchase": "skill", "skill": "Swim"},
            "skill",
            "Choose Bluff, Diplomacy or Intimidate.",
        ),
        ("start_code", {"name": " "}, "name", "Give the code a name."),
        ("code", {"points": ""}, "points#0", "Give both the event and its points."),
        ("code", {"label": ""}, "label#0", "Give both the event and its points."),
        ("code", {"points": "101"}, "points#0", POINTS),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_bad_value_gets_a_message_beside_its_field_and_changes_nothing(cast, form, typed, field, message):
    before = everything()
    assert problems(send(cast, form, **typed)) == {field: message}
    assert everything() == before


@pytest.mark.parametrize(
    ("form", "field"),
    [("honor_terms", "institution"), ("record_honor", "text"), ("ask_to_spend", "text"), ("code", "tenets")],
)
def test_a_nul_character_never_reaches_the_database(cast, form, field):
    assert problems(send(cast, form, **{field: "Wr\x00en"})) == {field: "Null characters are not allowed."}


def test_an_event_that_goes_by_worth_asks_for_it_beside_that_event(cast):
    before = everything()
    assert list(problems(send(cast, "record_honor", events=BY_WORTH))) == [f"gp:{BY_WORTH}"]
    assert everything() == before


@pytest.mark.parametrize(
    ("typed", "cr", "score"),
    [("½", "1/2", 2), ("1/2", "1/2", 2), (" 1 / 2 ", "1/2", 2), ("⅓", "1/3", 1), ("cr 12", "12", 60)],
)
def test_a_cr_is_read_as_a_stat_block_writes_it(cast, typed, cr, score):
    assert send(cast, "honor_terms", cr=typed).status_code == 200
    cast.dray.refresh_from_db()
    assert (cast.dray.cr, cast.dray.honor.score) == (cr, score)


def test_a_bad_cr_in_the_starting_grid_is_pointed_out_by_its_row_and_sets_no_other(cast):
    before, ids = everything(), [cast.bren.id, cast.dray.id]
    response = cast.gm.post("honor_positions", character_ids=ids, score=["40", ""], cr=["", "0.7"])
    assert problems(response) == {"cr#1": NOT_A_CR}
    assert everything() == before


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"risk": 2, "total": 1}, {"total": "2d6 comes to 2 to 12, not 1."}),
        ({"risk": 2, "total": 13}, {"total": "2d6 comes to 2 to 12, not 13."}),
        ({"dice": 3, "total": 19}, {"total": "3d6 comes to 3 to 18, not 19."}),
        ({"total": 4, "cost": 4}, {"cost": "Give the dice’s total or a cost, not both."}),
        ({}, {"dice": "Choose the dice for this favor, or set a cost."}),
    ],
)
def test_a_price_that_the_dice_cannot_come_to_is_refused_and_the_request_waits(cast, typed, problem):
    honor_spending.ask_to_spend(cast.bren_player.act(), cast.bren.id, purchase=Purchase.FAVOR, text="A bed.")
    before = everything()
    assert problems(cast.gm.post("grant_purchase", Spend.objects.get(), **typed)) == problem
    assert everything() == before


def test_a_second_spend_in_a_game_session_is_refused_with_when_to_try_again(cast):
    send(cast, "ask_to_spend")
    assert cast.gm.post("grant_purchase", Spend.objects.get(), total=2).status_code == 200
    before = everything()
    assert problems(send(cast, "ask_to_spend")) == {
        "": "This game session’s spend is used. Again next game session."
    }
    assert everything() == before


def assert_saving_changes_nothing(cast, page, form_id, route, *subjects):
    untouched, before = form_values(cast.gm.get(page, *subjects), form_id), everything()
    response = cast.gm.post(route, *subjects, **untouched)
    # The code editor is loaded afresh, and says it there.
    shown = cast.gm.client.get(response["HX-Redirect"]) if "HX-Redirect" in response else response
    assert "Nothing changed." in shown.text
    assert everything() == before


@pytest.mark.parametrize("key", PRINTED)
def test_a_printed_code_and_a_copy_of_it_are_saved_untouched_as_nothing_changed(cast, key):
    assert_saving_changes_nothing(cast, "code", "code", "code", key)
    send(cast, "start_code", copy_of=key)
    assert_saving_changes_nothing(cast, "code", "code", "code", HonorCode.objects.get().key)


def test_a_code_that_the_gm_wrote_is_saved_untouched_as_nothing_changed(cast):
    limits = {"scope": "secret", "once_per": "city", "per_gp": "1,000", "condition": '<b> & "so"'}
    assert send(cast, "code", tenets="One.\r\n\r\nTwo.", **limits).status_code == 200
    assert_saving_changes_nothing(cast, "code", "code", "code", GENERAL)


@pytest.mark.parametrize(
    ("page", "who"), [("pc_honor", "bren"), ("npc_honor", "dray"), ("npc_honor", "hesk")]
)
def test_a_characters_code_is_saved_untouched_as_nothing_changed(cast, page, who):
    send(cast, "honor_terms", cr="½", institution="The Watch")
    assert_saving_changes_nothing(cast, page, "honor-terms", "honor_terms", getattr(cast, who))


def test_the_starting_scores_are_saved_untouched_as_nothing_changed(cast):
    assert_saving_changes_nothing(cast, "honor_positions", "positions", "honor_positions")
