import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign import limits
from campaign.models.imported import Imported
from campaign.transfer import stat_blocks, stat_lines, stat_skills
from rules.refusals import Refusal
from rules.skills import ABILITIES, Check

HESK = """Hesk Varrow CR 4
Source Tales of the Ford pg. 12
XP 1,200
Female half-orc cleric of the Ferryman 3/rogue (scout) 2
CN Medium humanoid (human, orc)
Init +1; Senses darkvision 60 ft.; Perception –1
DEFENSE
AC 14, touch 11, flat-footed 13
hp 31 (5d8+5) (currently 12)
Fort +5, Ref +6, Will –2; +2 vs. fear
Cleric Spells Prepared (CL 3rd)
STATISTICS
Str 13, Dex 12, Con 12, Int 10, Wis 15, Cha 8
Base Atk +3; CMB +4; CMD 15
Feats Dodge, LeadershipB
Skills Bluff +7, Knowledge (history, local) +5, Profession (Ferrier) +9 (+11 at night, in fog), \
Sense Motive +8; Racial Modifiers +2 Intimidate
Languages Common, Orc
She poles the night ferry."""
DRAY = """dray
Male human oracle 2 (River Guide 42)
NG Medium humanoid (human)
Init +0; Senses Perception +1
hp 14 (2d8+2)
Fort +1, Ref +0, Will +4
Str 10, Dex 10, Con 12, Int 10, Wis 12, Cha 17
Base Atk +1; CMB +1; CMD 11
Skills Heal +6
Owes 3 favors to Hesk."""


def one(text):
    (found,) = stat_blocks.read(text)
    return found


def values(found):
    return vars(found) | {"texts": None}


def refusal(text):
    with pytest.raises(Refusal) as caught:
        stat_blocks.read(text)
    assert caught.value.field == "file"
    return caught.value.message


def test_a_stat_block_gives_its_numbers_and_keeps_its_text():
    assert one(HESK) == Imported(
        name="Hesk Varrow",
        race="half-orc",
        gender="female",
        alignment="CN",
        classes=[("cleric", 3), ("rogue", 2)],
        level=5,
        cr="4",
        abilities=dict(zip(ABILITIES, (13, 12, 12, 10, 15, 8), strict=True)),
        saves={"Fortitude": 5, "Reflex": 6, "Will": -2},
        hp=31,
        bab=3,
        skills={
            "Bluff": 7,
            "Knowledge (history)": 5,
            "Knowledge (local)": 5,
            "Profession (Ferrier)": 9,
            "Sense Motive": 8,
            "Perception": -1,
        },
        casts_with=["Wisdom"],
        leadership=True,
        texts={"notes": HESK},
    )


@pytest.mark.parametrize(
    ("title", "cr"),
    [
        ("Hesk VarrowCR 10", "10"),
        ("Hesk Varrow (CR 1/3)", "1/3"),
        ("Hesk Varrow\tCR ½", "1/2"),
        ("Hesk Varrow CR 9/MR 3", "9"),
        ("Hesk Varrow CR –", None),
        ("Hesk Varrow\nCR 2", "2"),
        ("## **Hesk Varrow** CR 2", "2"),
        ("Hesk Varrow CR 2\nA tall woman leans on a pole.", "2"),
        ("Hesk Varrow", None),
    ],
)
def test_a_title_is_read_however_the_site_prints_it(title, cr):
    found = one(HESK.replace("Hesk Varrow CR 4", title))
    assert (found.name, found.cr, found.level, found.doubts) == ("Hesk Varrow", cr, 5, [])


def test_several_blocks_each_keep_their_own_text():
    found = stat_blocks.read(f"Chapter 2\n{HESK}\n\n{DRAY}\n{HESK}")
    assert [each.texts["notes"] for each in found] == [HESK, DRAY, HESK]
    assert (found[1].name, found[1].cr, found[1].skills) == ("dray", None, {"Heal": 6, "Perception": 1})
    assert found[1].doubts == []


def test_the_base_statistics_under_tactics_are_not_the_real_ones():
    base = "Base Statistics Unblessed, she has\nInit +0; hp 20; Str 9, Dex 9, Con 9; Skills Bluff +1.\n"
    assert values(one(HESK.replace("STATISTICS", f"{base}STATISTICS"))) == values(one(HESK))


def test_a_label_inside_a_name_a_feat_or_a_specialty_ends_nothing():
    text = HESK.replace("Dodge", "Additional Traits, Boon Companion").replace("Ferrier", "Treasure Diver")
    found = one(text.replace("Hesk Varrow", "Treasure Diver"))
    assert (found.name, found.leadership) == ("Treasure Diver", True)
    assert found.skills["Profession (Treasure Diver)"] == 9


def test_a_monster_has_no_level_and_may_lack_a_score():
    found = one(DRAY.replace("Male human oracle 2 (River Guide 42)\n", "").replace("Con 12", "Con —"))
    assert (found.name, found.level, found.casts_with, found.doubts) == ("dray", None, [], [])
    assert "Constitution" not in found.abilities


def test_what_is_missing_or_out_of_range_is_left_out_with_a_doubt():
    found = one(DRAY.replace("hp 14", "hp 14,000").replace("Base Atk +1; ", ""))
    assert (found.hp, found.bab) == (None, None)
    assert found.doubts == [
        "Not found: base attack.",
        "“hp 14000” is not between 1 and 9,999, and was left out.",
    ]


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("Hesk\nArmor Class 12\nHit Points 9 (2d8)\nSenses passive Perception 10", "D&D 5e"),
        ("Hesk Creature 2\nCN Medium Orc\nStr +1, Dex +2\nAC 17; Fort +5\nHP 30", "Pathfinder 2e"),
        (DRAY.replace("CMB +1; CMD 11", "Grp +1"), "D&D 3.5"),
    ],
)
def test_another_games_block_is_refused_by_name(text, game):
    assert refusal(text).endswith(f" looks like a {game} stat block. Troth reads Pathfinder 1e.")


def test_prose_is_refused():
    assert refusal("Hesk is a CR 4 ferrier.") == (
        "There is no Pathfinder stat block in this. Copy one from its name down to its skills. "
        "A list needs a heading row with a column called Name."
    )


def test_more_blocks_than_a_campaign_holds_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "NPCS", 2)
    assert refusal(f"{HESK}\n" * 3) == "That has over 2 characters, the most that a campaign holds."


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Old elf mystic theurge 2/wizard 3", ("Old elf", "", [("mystic theurge", 2), ("wizard", 3)])),
        ("Male Human (Hill) Fighter 6/Champion 2", ("Human", "male", [("Fighter", 6)])),
        ("Bard 3, Sorcerer 1", ("", "", [("Bard", 3), ("Sorcerer", 1)])),
        ("Hound of the fens rogue 2", ("Hound of the fens", "", [("rogue", 2)])),
        ("Female otter", ("otter", "female", [])),
    ],
)
def test_a_class_line_gives_race_gender_and_classes(line, expected):
    assert stat_lines.classes(line) == expected


def test_skills_survive_lost_commas_and_doubt_what_they_cannot_place():
    line = (
        "Intimi- date +3 Linguistics(Orc) +2 , Perform (drum) Swim –1, Craft +4, Sailing +2 Modifiers +4 Fly"
    )
    assert stat_skills.skills(line) == (
        {"Intimidate": 3, "Linguistics": 2, "Swim": -1, "Craft": 4},
        [
            "“Perform (drum)” has no number, and was left out.",
            "“Craft +4” does not name one kind of Craft, and was left out.",
            "“Sailing +2” is not a skill that Troth knows, and was left out.",
        ],
    )


@given(st.integers(36, 120), st.sampled_from(["\n", "\r\n", "\n\n"]))
def test_wrapping_at_any_width_changes_no_value(width, newline):
    lines = [part for line in HESK.splitlines() for part in textwrap.wrap(line, width)]
    assert values(one(newline.join(lines))) == values(one(HESK))


@given(st.integers(0, len(HESK)), st.integers(0, 80), st.text(max_size=20))
def test_a_damaged_block_is_refused_or_gives_what_a_sheet_accepts(at, lost, noise):
    try:
        found = stat_blocks.read(HESK[:at] + noise + HESK[at + lost :])
    except Refusal:
        return
    for each in found:
        assert 0 < len(each.name) <= limits.NAME
        assert all(1 <= score <= 99 for score in each.abilities.values())
        assert all(Check.named(name).skill and -99 <= total <= 199 for name, total in each.skills.items())


def test_an_adventures_short_entries_are_characters_of_their_own():
    text = (
        "MARIT CR 3\nXP 800\nhp 31 (see page 34)\n\nROWERS (8) CR 1/3\nXP 135 each\nhp 6 each (Bestiary 156)"
    )
    found = [(each.name, each.cr, each.hp) for each in stat_blocks.read(text)]
    assert found == [("MARIT", "3", 31), ("ROWERS (8)", "1/3", 6)]
