import pytest

from rules.checks import bond_challenge
from rules.refusals import MissingNumbers
from rules.sheets import UNTRAINED, Sheet, ability_modifier
from rules.skills import DIPLOMACY, Check, CheckKind


def rolled(sheet, check, dc=20, target=3):
    challenge = bond_challenge(sheet, Check.named(check) if isinstance(check, str) else check, dc, target, ())
    return [(modifier.label, modifier.amount) for modifier in challenge.modifiers], challenge.dc


def test_an_odd_score_below_ten_rounds_down():
    assert [ability_modifier(score) for score in (1, 8, 9, 10, 11, 12)] == [-5, -1, -1, 0, 0, 1]


def test_a_skill_that_is_not_entered_is_asked_for_with_its_ability():
    with pytest.raises(MissingNumbers) as lack:
        rolled(Sheet({"Charisma": 14}), "Swim")
    assert lack.value.names == ("Swim", "Strength")


def test_an_untrained_pc_falls_back_on_the_ability_at_the_lower_dc():
    assert rolled(Sheet({"Spellcraft": UNTRAINED, "Intelligence": 14}), "Spellcraft") == (
        [("Intelligence", 2)],
        17,
    )


def test_a_check_that_names_an_ability_gets_no_reduction():
    assert rolled(Sheet({"Strength": 16}), "Strength") == ([("Strength", 3)], 20)


def test_bought_honor_helps_an_untrained_skill_but_never_the_ability():
    sheet = Sheet({"Diplomacy": UNTRAINED, "Charisma": 14}, honor_skill="Diplomacy")
    assert rolled(sheet, DIPLOMACY, target=5) == ([("Diplomacy, untrained", 2), ("honor", 5)], 20)
    assert rolled(sheet, DIPLOMACY, target=6) == ([("Charisma", 2)], 14)


@pytest.mark.parametrize(
    ("check", "shamed"),
    [
        (DIPLOMACY, True),
        (Check.named("Charisma"), True),
        (Check.named("Will"), True),
        (Check.custom("Wild empathy", CheckKind.OTHER_CHARISMA), True),
        (Check.named("Reflex"), False),
        (Check.custom("Caster level", CheckKind.OTHER), False),
    ],
)
def test_shame_weighs_on_will_and_on_whatever_rests_on_charisma(check, shamed):
    modifiers, _ = rolled(Sheet({"Charisma": 10, check.name: 10}, shamed=True), check)
    assert modifiers[1:] == ([("shamed", -2)] if shamed else [])


def test_a_gms_own_check_that_is_really_a_skill_shares_that_skills_number():
    assert Check.custom(" diplomacy", CheckKind.OTHER) == DIPLOMACY
    assert Check.custom(" Caster  level", CheckKind.OTHER) == Check("Caster level", CheckKind.OTHER)
