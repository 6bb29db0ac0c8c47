import copy
import json

import pytest

from campaign import limits
from campaign.transfer import files, foundry
from campaign.transfer.foundry_formulas import evaluate
from rules.refusals import Refusal
from rules.skills import Check


def item(kind, name, *changes, **system):
    written = [dict(zip(("formula", "target", "type", "operator"), each, strict=False)) for each in changes]
    return {"type": kind, "name": name, "system": {"changes": written, **system}}


def actor(*items, **system):
    system = {"abilities": {"cha": {"value": 14}}, **system}
    return {"name": "Wren Oakes", "type": "character", "system": system, "items": list(items)}


def read(document):
    (found,) = foundry.read(json.dumps(document))
    return found


def refusal(data):
    with pytest.raises(Refusal) as caught:
        foundry.read(data if isinstance(data, str) else json.dumps(data))
    assert caught.value.field == "file"
    return caught.value.message


GOOD = {"value": "high"}
BARD = item(
    "class",
    "Bard",
    level=5,
    hp=26,
    bab="med",
    fc={"hp": {"value": 3}},
    savingThrows={"ref": GOOD, "will": GOOD},
    classSkills={"dip": True, "prf": True, "ste": True, "klo": True, "swm": False},
)
WREN = actor(
    BARD,
    item(
        "class", "Duelist", subType="prestige", level=2, hd=10, hp=12, bab="high", savingThrows={"ref": GOOD}
    ),
    item("class", "Trickster", subType="mythic", level=1, hp=4),
    item("race", "Halfling", ("2", "cha", "racial"), ("2", "dex", "racial"), ("-2", "str", "racial")),
    item("feat", "Toughness", ("max(3, @attributes.hd.total)", "mhp")),
    item("feat", "Leadership"),
    item("feat", "Lore", ("floor(@class.level / 2)", "skill.klo"), **{"class": "bard"}),
    item("feat", "Skill Focus", ("3", "skill.prf.subSkills.prf1")),
    item("equipment", "Headband", ("4", "cha", "enh"), subType="wondrous"),
    item("equipment", "Old Headband", ("2", "cha", "enh"), subType="wondrous"),
    item("equipment", "Cloak", ("1", "allSavingThrows", "resist"), subType="wondrous"),
    item("equipment", "Spare Belt", ("2", "dex", "enh"), equipped=False),
    item("equipment", "Chain Shirt", armor={"acp": 2}, masterwork=True, weight={"value": 12.5}),
    item("equipment", "Buckler", subType="shield", armor={"acp": 1}),
    item("buff", "Heroism", ("2", "skills", "morale"), active=False),
    abilities={"cha": {"value": 15}, "dex": {"value": 14}, "con": {"value": 12}},
    traits={"size": "sm"},
    details={"alignment": "Chaotic Good", "gender": "Female", "biography": {"value": "<p>A pilot.</p>"}},
    attributes={"spells": {"spellbooks": {"primary": {"inUse": True, "class": "bard", "ability": "cha"}}}},
    skills={
        "dip": {"rank": 7},
        "ste": {"rank": 2},
        "swm": {"rank": 1},
        "klo": {"rank": 1},
        "prf": {
            "subSkills": {"prf1": {"name": "Sea Shanties", "rank": 5}, "prf2": {"name": "Perform (act)"}}
        },
    },
)


def test_a_multiclass_halfling_is_described_without_her_mythic_tier():
    wren = read(WREN)
    assert (wren.name, wren.role, wren.race, wren.gender) == ("Wren Oakes", "pc", "Halfling", "Female")
    assert (wren.classes, wren.level, wren.cr) == ([("Bard", 5), ("Duelist", 2)], 7, None)
    assert (wren.alignment, wren.casts_with, wren.leadership) == ("CG", ["Charisma"], True)
    assert (wren.texts, wren.doubts) == ({"notes": "A pilot."}, [])


def test_totals_count_race_the_better_headband_toughness_and_favored_class():
    wren = read(WREN)
    assert list(wren.abilities.values()) == [8, 16, 12, 10, 10, 21]
    assert (wren.hp, wren.bab, wren.saves) == (59, 5, {"Fortitude": 4, "Reflex": 9, "Will": 6})
    assert set(wren.derived) == {"hp", "bab", *wren.abilities, *wren.saves, *wren.skills}


def test_skills_count_class_skills_armor_size_and_specialties():
    wren = read(WREN)
    assert {name: total for name, total in wren.skills.items() if name not in wren.untrained} == {
        "Diplomacy": 15,
        "Knowledge (local)": 6,
        "Perform (Sea Shanties)": 16,
        "Stealth": 10,
        "Swim": -2,
    }
    assert (wren.skills["Fly"], wren.skills["Perform (act)"]) == (3, 5)
    assert "Spellcraft" not in wren.skills
    assert all(Check.named(name).skill for name in wren.skills)


def test_an_active_buff_counts_and_is_mentioned():
    wren = read(actor(item("buff", "Heroism", ("@item.level", "skills", "morale"), active=True, level=2)))
    assert wren.skills["Bluff"] == 4
    assert wren.doubts == ["The totals include “Heroism”, a buff that was switched on."]


def test_a_change_can_set_a_score():
    assert read(actor(item("feat", "Curse", ("6", "cha", "untyped", "set")))).abilities["Charisma"] == 6


def test_armor_training_eases_the_penalty_and_a_load_replaces_it():
    gear = item("equipment", "Breastplate", armor={"acp": 4}), item("feat", "Training", ("-2", "acpA"))
    assert read(actor(*gear)).skills["Climb"] == -2
    laden = read(actor(*gear, item("loot", "Ingot", weight={"value": 17}, quantity=2)))
    assert laden.skills["Climb"] == -3
    assert laden.doubts == ["Strength and Dexterity skills include −3 for the load carried."]


def test_what_the_file_lacks_stays_absent():
    ghost = read(actor(abilities={"con": {"value": None}, "cha": {"value": 14}}))
    assert (ghost.hp, ghost.bab, ghost.level, ghost.saves, ghost.alignment) == (None, None, None, {}, "")
    assert "Constitution" not in ghost.abilities


def old_actor(hit_dice):
    change = {
        "formula": "2",
        "operator": "+",
        "target": "skill",
        "subTarget": "skill.dip",
        "modifier": "racial",
    }
    data = {
        "abilities": {"cha": {"value": "12", "total": 12}},
        "attributes": {"hd": {"total": hit_dice}, "hp": {"max": 0}},
        "skills": {"dip": {"rank": 1, "mod": 5}},
    }
    fey = {"classType": "racial", "level": 2, "hp": 9, "changes": [change]}
    return {
        "name": "Hesk",
        "type": "npc",
        "data": data,
        "items": [{"type": "class", "name": "Fey", "data": fey}],
    }


def test_an_old_file_keeps_the_totals_that_it_stores():
    hesk = read(old_actor(hit_dice=2))
    assert (hesk.skills["Diplomacy"], hesk.hp, hesk.classes, hesk.level) == (5, 9, [], 0)
    assert {"Diplomacy", "Charisma", "hp"} & set(hesk.derived) == {"hp"}
    assert hesk.doubts == ["These totals are as the file gives them, but do not add up: Diplomacy."]


def test_totals_from_an_earlier_level_are_worked_out_anew():
    hesk = read(old_actor(hit_dice=1))
    assert hesk.skills["Diplomacy"] == 4
    assert hesk.doubts == ["These totals in the file are out of date, and were worked out anew: Diplomacy."]


def test_what_cannot_be_used_becomes_a_doubt():
    odd = item("feat", "Luck", ("1d4", "skill.dip"), ("1d6", "damage"), ("900", "skill.blf"))
    wren = read(actor(odd, skills={"sail": {"name": "Sailing", "rank": 2}}, details={"cr": {"base": 41}}))
    assert (wren.skills["Diplomacy"], "Bluff" in wren.skills, wren.cr) == (2, False, None)
    assert wren.doubts == [
        "“Sailing” is not a skill that Troth knows, and was left out.",
        "The formula “1d4” on “Luck” was skipped.",
        "The total for Bluff, 902, is out of range and was left out.",
        "A CR of 41 is not one that Troth knows, and was left out.",
    ]


@pytest.mark.parametrize(("base", "offset", "cr"), [(0.1625, "", "1/6"), (0.3375, "", "1/3"), (3, "1", "4")])
def test_a_cr_is_read_with_its_templates(base, offset, cr):
    assert read(actor(item("feat", "Advanced", crOffset=offset), details={"cr": {"base": base}})).cr == cr


def test_a_biography_becomes_plain_text():
    markup = "<h1>Early</h1><p>Salt &amp; <b>@UUID[Actor.x]{Hesk}</b>\0</p><script>alert(1)</script>"
    assert read(actor(details={"biography": {"value": markup}})).texts == {"notes": "Early\n\nSalt & Hesk"}
    assert len(read(actor(details={"biography": {"value": "a" * 60_000}})).texts["notes"]) == limits.TEXT


def test_a_list_gives_each_actor():
    both = files.opened(json.dumps([WREN, old_actor(2)]).encode("utf-8-sig")).characters
    assert [(each.name, each.role) for each in both] == [("Wren Oakes", "pc"), ("Hesk", "npc")]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("2 + floor(@level / 5) * 3", 8),
        ("@level >= 10 ? 6 : 3", 6),
        ("ifelse(gte(@level, 12), 4, 2)[Focus]", 2),
        ("-clamp(round(2.5), 0, 4) - 1", -4),
        ("@classes.monk.level", 0),
        *(
            (each, None)
            for each in ("@unknown", "1 / 0", "9 ** 9", "2d6", "open(1)", "(1", "9" * 99, "(" * 119)
        ),
    ],
)
def test_a_formula_is_arithmetic_or_nothing(formula, value):
    assert evaluate(formula, {"level": 11}) == value


REFUSED = {
    "was made for Pathfinder 2e": actor() | {"_stats": {"systemId": "pf2e"}},
    "was made for “wfrp4e”": actor() | {"flags": {"exportSource": {"system": "wfrp4e"}}},
    "was made for D&D 5e": actor(skills={"ath": {"value": 1}}),
    "was made for D&D 3.5": actor(skills={"mos": {"rank": 1}}),
    "has no Pathfinder 1e ability scores": actor(abilities={}),
    "is of the type “feat”": item("feat", "Toughness"),
    "This JSON is not a Foundry actor": {"name": "troth"},
    "Entry 2 of this list is not a Foundry actor": [actor(), 3],
    "holds no Foundry actors": [],
    "at most 5,000 actors": [{}] * (limits.NPCS + 1),
    "“system.skills.dip.rank” should be a number": actor(skills={"dip": {"rank": "many"}}),
    "should be a much smaller number": actor(skills={"dip": {"rank": 10**400}}),
    "holds NaN": actor(skills={"dip": {"rank": float("nan")}}),
    "far too long": "9" * 5_000,
    "nested too deeply": "[" * 200_000,
    "line 1, column 9": '{"name":',
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    assert cause in refusal(REFUSED[cause])


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("wrong", [None, True, -7, 1e300, "\ud800", [[]], {"value": {}}], ids=ascii)
def test_a_wrong_value_anywhere_is_read_or_refused(wrong):
    document, outcomes = copy.deepcopy(WREN), set()
    for parent, key in list(places(document)):
        right, parent[key] = parent[key], wrong
        try:
            outcomes.add(len(foundry.read(json.dumps(document))))
        except Refusal as refused:
            outcomes.add(refused.field)
        parent[key] = right
    assert outcomes == {1, "file"}
