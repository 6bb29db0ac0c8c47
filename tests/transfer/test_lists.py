import csv
import re
from datetime import date
from io import BytesIO, StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from campaign import limits
from campaign.transfer import columns, files
from rules.refusals import Refusal

ROWS = [
    ["Name", "Race", "Class", "Level", "CR", "HP", "Cha", "Diplomacy", "Secrets", "Rank 2"],
    ["Zoë Tarn", "human", "bard", "3", "2", "19", "16", "+9", "Owes the reeve; badly", "She can’t swim."],
    ["Old Brannock", "dwarf", "expert", "1", "1/3", "", "8", "-1", "", ""],
]


def as_csv(rows, **dialect):
    csv.writer(text := StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def as_workbook(*tabs):
    book = Workbook()
    book.remove(book.active)
    for rows in tabs:
        tab = book.create_sheet()
        for row in rows:
            tab.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


def refused(words):
    return pytest.raises(Refusal, match=re.escape(words))


def read(text, targets=None):
    return files.pasted(text).read(targets)


def test_columns_are_guessed_and_what_is_blank_stays_absent():
    zoe, brannock = read(as_csv(ROWS))
    assert (zoe.name, zoe.classes, zoe.cr, zoe.hp) == ("Zoë Tarn", [("bard", 3)], "2", 19)
    assert (zoe.abilities, zoe.skills) == ({"Charisma": 16}, {"Diplomacy": 9})
    assert (zoe.notes, zoe.texts) == ({"Secrets": "Owes the reeve; badly"}, {"reveal 2": "She can’t swim."})
    assert (brannock.cr, brannock.hp, brannock.bab, brannock.texts) == ("1/3", None, None, {})


SAVED = {
    **{name: as_csv(ROWS).encode(name) for name in ("utf-8-sig", "utf-16", "cp1252", "mac-roman")},
    **{f"split by {delimiter!r}": as_csv(ROWS, delimiter=delimiter).encode() for delimiter in ";\t|"},
    "old Mac line ends": as_csv(ROWS, lineterminator="\r").encode(),
    "title and gaps": as_csv([["Our NPCs"], [], ROWS[0], [""] * 10, ROWS[1], ROWS[0], ROWS[2], []]).encode(),
    "empty columns": as_csv([["", *row, ""] for row in ROWS]).encode(),
    "a total": as_csv([*ROWS, ["Total", "", "", "4"]]).encode(),
    "workbook": as_workbook([["Prices"], [1, 2]], [["Our NPCs"], [], *ROWS]),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_list_as_people_save_it_reads_as_the_clean_one(how):
    assert files.opened(SAVED[how]).read() == read(as_csv(ROWS))


@pytest.mark.parametrize(("name", "encoding"), [("奋瘩垂粱", "utf-8"), ("Ольга Петрова", "cp1251")])
def test_a_name_in_another_script_survives(name, encoding):
    assert files.opened(f"Name,CR\n{name},1\n".encode(encoding)).read()[0].name == name


def test_no_heading_is_guessed_to_be_public():
    guessed = columns.guess(["NAME", "Title", "Description", "Biography", "Ability  Scores", "Race", "race"])
    assert guessed == ["name", "notes", "notes", "notes", "abilities", "race", "notes"]


def test_a_corrected_guess_is_followed_and_two_columns_cannot_be_one_thing():
    text = "Name,Looks,Rating\nAnwen,Tall,4"
    [anwen] = read(text, ["name", "description", "cr"])
    assert (anwen.texts, anwen.cr) == ({"description": "Tall"}, "4")
    with refused("“Looks” and “Rating” are read as the same thing"):
        read(text, ["name", "cr", "cr"])


@pytest.mark.parametrize("cell", ["1/2", "½", "0.5", "0,50", "CR 1/2", "'1/2"])
def test_half_a_cr_has_many_spellings(cell):
    assert read(as_csv([["Name", "CR"], ["Imp", cell]]))[0].cr == "1/2"


@pytest.mark.parametrize(
    "cell", ["2-Jan", "Jan-02", "Jan 2", "02. Mär", "01/02/2024", "45293", date(2024, 1, 2)]
)
def test_a_cr_that_became_a_date_is_refused_by_its_cell(cell):
    with refused("Cell B3, the CR of Imp, holds the date"):
        files.opened(as_workbook([["Name", "CR"], ["Rat", 0.25], ["Imp", cell]])).read()


@pytest.mark.parametrize("cell", ["about 2", "3 maybe"])
def test_a_cr_in_words_is_not_taken_for_a_date(cell):
    assert read(f"Name,CR\nImp,{cell}")[0].doubts == [f"Cell B2, “{cell}”, was not understood as CR."]


def test_a_cell_that_is_not_understood_is_named_and_left_out():
    [anwen] = read("Name,Level,Str,HP\nAnwen,high,400,??")
    assert (anwen.level, anwen.abilities, anwen.hp) == (None, {}, None)
    assert anwen.doubts == [
        "Cell B2, “high”, was not understood as Level.",
        "Cell C2, “400”, was not understood as Str.",
    ]


def test_class_levels_are_not_added_to_the_total_and_a_disagreement_is_named():
    [bob] = read(
        "First Name,Last Name,Level,Class 1,Class1_Lvl,Class 2,Class2_Lvl\nBob,Ash,5th,monk,3,bard,2"
    )
    assert (bob.name, bob.level, bob.classes, bob.doubts) == ("Bob Ash", 5, [("monk", 3), ("bard", 2)], [])
    assert read("Name,Class,Level\nBob,Bard 3,7")[0].doubts == [
        "Cell C2 gives level 7, which is used, but the classes add up to 3."
    ]


def test_a_group_heading_tags_those_below_and_another_games_numbers_are_only_notes():
    [anwen] = read("Name,Strength,Wits\nTHE NORTH,,\nAnwen,3,2")
    assert (anwen.abilities, anwen.texts) == ({}, {"tags": "THE NORTH"})
    assert anwen.notes == {"Strength": "3", "Wits": "2"}


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"Name,CR\n", "nobody"),
        (b"Race,CR\nelf,1\n", "Head it Name"),
        (b"Name,Race\n,elf\n", "Cell A2 needs a name"),
        (b"Name,Race\nAnwen,elf,tall\n", "Cell C2 is beyond the heading row"),
        (b'Name,Race\n"Anwen,elf\nBerrit,orc\n', "line 2 has a quotation mark"),
        (b"%PDF-1.7", "This is a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (as_workbook(ROWS)[:900], "damaged"),
        (as_workbook([["Prices"]]), "No tab has a heading row"),
        (b"Name\n" + b"Anwen\n" * (limits.NPCS + 1), "at most 5,000 NPCs"),
        (b" " * (limits.UPLOAD_BYTES + 1), "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(data, words):
    with refused(words):
        files.opened(data).read()


@given(st.text(st.sampled_from('ab ,;"\t|\né'), min_size=1).map(str.strip), st.sampled_from(",;\t"))
def test_any_text_in_a_cell_comes_through(text, delimiter):
    rows = [["Name", "Level", "Likes"], ["Anwen", "2", f"x{text}"]]
    assert read(as_csv(rows, delimiter=delimiter))[0].texts == {"likes": f"x{text}"}


def test_a_row_with_cells_only_past_the_last_column_that_is_read_is_empty():
    assert [each.name for each in read(f"Name,Race\nOdo,human\n{',' * 200}stray")] == ["Odo"]
