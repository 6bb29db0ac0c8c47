from dataclasses import astuple

import pytest

from campaign.transfer.followers import read
from rules.refusals import Refusal

LARS = ("Lars", "male", "human", "expert", 2, "sailor", "Pier 9")


def rows(text, **options):
    return [astuple(each) for each in read(text, **options).new]


@pytest.mark.parametrize(
    "text",
    [
        "Lars, male human expert 2, sailor, Pier 9",
        "Lars, male, human, expert, 2, sailor, Pier 9",
        "Lars; male; human; expert 2; sailor; Pier 9",
        "Pier 9:\r\n\r\n- Lars (male human expert 2), sailor\r\n",
        "## Pier 9\n1. **Lars** – 2nd-level male human expert – sailor",
        "Lars: male human expert, level 2, sailor, Pier 9",
        "Lars\tmale\thuman\texpert\t2.0\tsailor\tPier 9",
        "\ufeffMy followers\n\nBase;Job;NAME;Sex;Race;Class;Lvl;Notes\n"
        ";;;\nPier 9;sailor;Lars;male;human;expert;2nd;Owes me",
        "| Name | Gender | Race | Class | Profession | Base |\n|--|--|\n"
        "| Lars | male | human | expert 2 | sailor | Pier 9 |",
    ],
)
def test_a_follower_is_read_however_they_are_written(text):
    assert rows(text) == [LARS]


@pytest.mark.parametrize(
    ("line", "details"),
    [
        ("Mira", ("", "", "", 1, "", "")),
        ("Mira, baker", ("", "", "", 1, "baker", "")),
        ("Mira, baker, Pier 9", ("", "", "", 1, "baker", "Pier 9")),
        ("Mira, 3", ("", "", "", 3, "", "")),
        ("Mira, female tengu swashbuckler 3, spy", ("female", "tengu", "swashbuckler", 3, "spy", "")),
        ("Mira, tengu, rogue, spy", ("", "tengu", "rogue", 1, "spy", "")),
        ("Mira, LN female human War3", ("female", "human", "warrior", 3, "", "")),
        ("Mira, tiefling rogue 1/fighter 2", ("", "tiefling", "rogue 1/fighter 2", 3, "", "")),
        ("Mira human commoner 2, cook", ("", "human", "commoner", 2, "cook", "")),
        ("Level 2:\nMira", ("", "", "", 2, "", "")),
        ("Mira, Half-Elf", ("", "Half-Elf", "", 1, "", "")),
    ],
)
def test_what_is_left_out_stays_blank(line, details):
    assert rows(line) == [("Mira", *details)]


@pytest.mark.parametrize(
    ("line", "names", "level"),
    [
        ("2 guards, human warrior 1", ["Guard 1", "Guard 2"], 1),
        ("2 3rd-level warriors", ["Warrior 1", "Warrior 2"], 3),
        ("Sir Bob, Jr., human aristocrat 2", ["Sir Bob, Jr."], 2),
        ("Tam the bard", ["Tam the bard"], 1),
    ],
)
def test_a_name_is_told_from_a_count_a_suffix_and_a_description(line, names, level):
    assert [(each.name, each.level) for each in read(line).new] == [(name, level) for name in names]


def test_a_lines_own_base_beats_its_heading_which_beats_the_forms():
    found = read("Abe\nThe mill:\nBo\nCy, cook, The inn", base="The keep").new
    assert [each.base for each in found] == ["The keep", "The mill", "The inn"]


def test_several_alike_take_the_free_numbers_and_a_repeat_is_left_out():
    found = read("Guard x2, warrior 1\n1 × Guard\nLARS\nGuard 3", taken=["Lars", "Guard 2"])
    assert [each.name for each in found.new] == ["Guard 1", "Guard 3", "Guard 4"]
    assert found.repeated == ["LARS", "Guard 3"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Abe\nBo, expert 0", "Line 2: “0” is not a level"),
        ("Name,Level\nAbe,two", "Line 2: “two” is not a level"),
        ("Name,Level\n,1", "Line 2 has no name"),
        ("Name,Job\nAbe,cook,baker", "more cells than the heading row"),
        ("Name,Job,Role\nAbe,cook,spy", "Two columns could be the profession"),
        ("Sailors (12), human expert 1", "two numbers that could be a level"),
        ("Lars, Mira, Tom, Bess", "one follower or several"),
        ("A" * 101, "over 100 characters"),
        ("Guard ×9999", "at most 500"),
        ("Guard\n" * 200_000, "at most 500"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_refused_with_its_line(text, words):
    with pytest.raises(Refusal, match=words):
        read(text)
