"""What is typed about contacts and their tasks."""

import re

import pytest

from campaign.actions import calendar, contacts, interactions, tasks
from campaign.models import NPC, PC, Campaign, Contact, Interaction, Line, Task
from tests.guards.database import rolled_back
from tests.web.pages import everything, form_values, problems

TERMS = {"risk": "2", "cr": "3", "check": "Stealth", "their:Diplomacy": "+5", "their:Stealth": "4"}
PERSUADED = {"die": "20", "their_die": "1"}
ONE_TO_FIVE, A_DIE = "Enter a whole number from 1 to 5.", "Enter a whole number from 1 to 20."


@pytest.fixture
def contact(cast):
    contacts.grant_contact(cast.gm.act(), cast.bren.id, cast.dray.id, trust=3)
    return Contact.objects.get()


@pytest.fixture
def task(cast, contact):
    tasks.ask_task(cast.bren_player.act(), cast.bren.id, cast.dray.id, text="Watch the gate.")
    return Task.objects.get()


@pytest.fixture
def running(cast, task):
    assert cast.gm.post("negotiate", task, **TERMS, **PERSUADED).status_code == 200
    return task


def refusal(seat, name, /, *subjects, **typed):
    """The messages by field, from a form that must change nothing."""
    before = everything()
    found = problems(seat.post(name, *subjects, **typed))
    assert everything() == before
    return found


def percentages(response):
    assert response.status_code == 200
    return [float(each) for each in re.findall(r'class="name">([\d.]+)%', response.text)]


@pytest.mark.parametrize("trust", ["6", "0", "high"])
def test_trust_outside_one_to_five_is_refused_wherever_it_is_typed(cast, contact, trust):
    gm, bren = cast.gm, cast.bren
    assert refusal(gm, "grant_contact", bren, cast.maelis, trust=trust) == {"trust": ONE_TO_FIVE}
    correction = {"trust": trust, "cadence": "monthly", "reason": "A slip."}
    assert refusal(gm, "correct_contact", bren, cast.dray, **correction) == {"trust": ONE_TO_FIVE}
    grid = {"pc_ids": [bren.id, cast.isaude.id], "npc_ids": cast.maelis.id, "trust": ["2", trust]}
    assert refusal(gm, "contact_positions", **grid) == {"trust#1": ONE_TO_FIVE}


@pytest.mark.parametrize(
    ("typed", "field", "words"),
    [
        ({"risk": "0"}, "risk", ONE_TO_FIVE),
        ({"risk": "6"}, "risk", ONE_TO_FIVE),
        ({"die": "21"}, "die", A_DIE),
        ({"their_die": "21"}, "their_die", A_DIE),
        ({"cr": ""}, "cr", "Give the task’s CR."),
        ({"cr": "CR"}, "cr", "Give the task’s CR."),
        ({"cr": "hard"}, "cr", "CR"),
        ({"cr": "2/3"}, "cr", "CR"),
        ({"their:Stealth": ""}, "their:Stealth", "Give Captain Dray’s Stealth."),
        ({"their:Diplomacy": ""}, "their:Diplomacy", "Give Captain Dray’s Diplomacy."),
        ({"their:Stealth": "good"}, "their:Stealth", "whole number"),
        ({"check": "Strength", "their:Strength": "-3"}, "their:Strength", "Strength"),
        ({"check": "Craft", "detail": ""}, "check", "which kind of Craft"),
        ({"extra_time": "5"}, "extra_time", "from 0 to 4"),
        ({"modifier": "2"}, "reason", "reason"),
        ({"contact_type": "wizard"}, "contact_type", "There is no such type."),
        ({"contact_type": "", "minimum_risk": "6"}, "minimum_risk", ONE_TO_FIVE),
        ({"contact_type": "", "gear_gp": "5 sp"}, "gear_gp", "whole number"),
        ({"risk": "4", "enticed": "on"}, "level", "to price the enticement"),
    ],
)
def test_a_bad_term_gets_a_message_beside_its_field_and_changes_nothing(cast, task, typed, field, words):
    found = refusal(cast.gm, "negotiate", task, **TERMS | PERSUADED | typed)
    assert list(found) == [field]
    assert words in found[field]


def test_a_die_of_21_is_refused_on_every_other_form_that_takes_one(cast, contact, running):
    player, pair = cast.bren_player, (cast.bren, cast.dray)
    interactions.log_interaction(cast.gm.act(), cast.bren.id, cast.dray.id, text="Mended the sail.")
    interactions.log_interaction(player.act(), cast.bren.id, cast.dray.id, text="Stood a round.")
    assert refusal(player, "raise_trust", *pair, die="21") == {"die": A_DIE}
    assert refusal(player, "ask_task", *pair, text="Row me over.", die="21") == {"die": A_DIE}
    assert refusal(cast.gm, "count_interaction", Interaction.objects.get(), die="21") == {"die": A_DIE}
    assert refusal(cast.gm, "roll_task", running, die="21") == {"die": A_DIE}
    assert refusal(cast.gm, "raise_risk", running, risk="3", their_die="21") == {"their_die": A_DIE}


def test_an_absence_check_names_the_die_or_the_diplomacy_at_fault(cast, contact):
    calendar.move_date(cast.gm.act(), from_day=0, to_day=40)
    die, diplomacy = f"die:{contact.id}", f"diplomacy:{cast.bren.id}"
    assert refusal(cast.gm, "absences", day=40, roll="on", **{die: "21"}) == {die: A_DIE}
    PC.objects.update(numbers={})
    assert refusal(cast.gm, "absences", day=40, roll="on") == {diplomacy: "Give Bren’s Diplomacy."}


@pytest.mark.parametrize(("risk", "message"), [("0", ONE_TO_FIVE), ("2", "The risk is 2 already.")])
def test_a_risk_can_only_be_raised(cast, running, risk, message):
    assert refusal(cast.gm, "raise_risk", running, risk=risk) == {"risk": message}


def test_a_player_who_leaves_the_words_out_is_asked_for_them(cast, contact):
    player, pair = cast.bren_player, (cast.bren, cast.dray)
    assert refusal(player, "ask_task", *pair, text=" ") == {"text": "Say what you ask of them."}
    assert refusal(player, "log_interaction", *pair, text=" ") == {"text": "Say what happened."}


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"minimum": ["1", "6"]}, "minimum#1"),
        ({"name": ["Smuggler", "Fence"]}, "name#1"),
        ({"name": ["Smuggler", "smuggler"]}, "name#1"),
        ({"first_level_wealth": "lots"}, "first_level_wealth"),
    ],
)
def test_a_bad_contact_type_is_named_by_its_row(cast, typed, field):
    rows = {"name": ["Smuggler", "Ferryman"], "minimum": ["2", ""], "line": ["", ""]}
    assert list(refusal(cast.gm, "contact_types", **rows | typed)) == [field]


@pytest.mark.parametrize("typed", ["85,000 gp", "85000GP", " 85,000 "])
def test_gold_is_read_with_its_commas_and_its_unit(cast, typed):
    assert cast.gm.post("contact_profile", cast.dray, contact_type="", gear_gp=typed).status_code == 200
    assert cast.gm.post("contact_types", first_level_wealth=typed).status_code == 200
    assert NPC.objects.get(id=cast.dray.id).gear == Campaign.objects.get().first_level_wealth == 85_000


@pytest.mark.parametrize(("typed", "cr"), [("½", "1/2"), ("CR 7", "7"), ("1 / 3", "1/3")])
def test_a_tasks_cr_is_read_as_a_stat_block_prints_it(cast, task, typed, cr):
    assert cast.gm.post("negotiate", task, **TERMS | PERSUADED | {"cr": typed}).status_code == 200
    assert Task.objects.get().cr == cr


def test_a_profile_that_is_saved_untouched_changes_nothing(cast):
    profile = {"contact_type": "pariah", "pariah_aid": "fence", "level": 4, "gear_gp": 0, "heroic": True}
    contacts.edit_profile(cast.gm.act(), cast.dray.id, numbers={"Diplomacy": 0, "Stealth": -1}, **profile)
    values, before = form_values(cast.gm.get("contact_profile", cast.dray), "profile"), everything()
    assert cast.gm.post("contact_profile", cast.dray, **values).status_code == 200
    assert everything() == before


def test_a_number_that_is_blanked_on_the_profile_is_asked_for_again(cast):
    contacts.edit_profile(cast.gm.act(), cast.dray.id, numbers={"Diplomacy": 0, "Stealth": -1})
    values = form_values(cast.gm.get("contact_profile", cast.dray), "profile") | {"their:Stealth": ""}
    cast.gm.post("contact_profile", cast.dray, **values)
    cast.dray.refresh_from_db()
    assert cast.dray.numbers == {"Diplomacy": 0}


def test_the_terms_preview_shows_the_chances_that_the_rolls_have_and_stores_nothing(cast, task):
    # Each of these moves a chance, and none has been stored.
    PC.objects.update(numbers={})
    typed = TERMS | {"n:Diplomacy": "7", "contact_type": "assassin", "modifier": "+2", "reason": "wine"}
    typed |= {"retry": "on", "dc_modifier": "3", "extra_time": "1"}
    before = everything()
    agrees, succeeds, fails_badly = percentages(cast.gm.post("negotiate", task, preview="", **typed))
    assert everything() == before

    assert cast.gm.post("negotiate", task, **typed, **PERSUADED).status_code == 200
    assert agrees == pytest.approx(chance_of_winning("negotiation"), abs=0.5)
    outcomes = []
    for die in range(1, 21):
        with rolled_back():
            tasks.roll_task(cast.gm.act(), task.id, die=die)
            outcomes.append(Task.objects.get().outcome)
    assert (succeeds, fails_badly) == (5 * outcomes.count("success"), 5 * outcomes.count("critical"))


def test_the_preview_of_a_raised_risk_shows_the_chance_that_the_roll_has_and_stores_nothing(cast, running):
    typed, before = {"risk": "3", "their:Diplomacy": "11", "modifier": "-1", "reason": "rain"}, everything()
    carries_on, *_ = percentages(cast.gm.post("raise_risk", running, preview="", **typed))
    assert everything() == before
    assert cast.gm.post("raise_risk", running, **typed, **PERSUADED).status_code == 200
    assert carries_on == pytest.approx(chance_of_winning("risk_raised"), abs=0.5)


def chance_of_winning(kind):
    """In percent, from the margin that the journal holds for a 20 against a 1."""
    edge = Line.objects.get(kind=kind).secret["rating"]["margin"] - 19
    return sum(own - theirs + edge >= 0 for own in range(1, 21) for theirs in range(1, 21)) / 4
