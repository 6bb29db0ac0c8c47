from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.actions.positions import Position
from campaign.transfer import positions
from rules.bonds import Affinity
from rules.refusals import Refusal

BREN, ISAUDE, DRAY, RENEE, HALE = (uuid4() for _ in range(5))
PCS = {BREN: "Bren Holt", ISAUDE: "Isaude"}
NPCS = {DRAY: "Captain Dray", RENEE: "Renée d'Arc", HALE: "Captain Hale"}

THREE = [Position(BREN, DRAY, 3, 10), Position(ISAUDE, DRAY, 1), Position(BREN, RENEE, 2)]
GRID = "NPC\tBren Holt\tIsaude\nCaptain Dray\t3/10\t1\nRenée d'Arc\t2\t\n"
LIST = "PC,NPC,Rank,Points\nBren Holt,Captain Dray,3,10\nIsaude,Captain Dray,1,\nBren Holt,Renée d'Arc,2,\n"
WAYS_TO_PASTE = {
    "a grid": GRID,
    "an empty corner": GRID.removeprefix("NPC"),
    "an empty corner trimmed away": GRID.removeprefix("NPC\t"),
    "an empty first column": "".join(f"\t{line}" for line in GRID.splitlines(keepends=True)),
    "semicolons": GRID.replace("\t", ";"),
    "commas and spaces": GRID.replace("\t", ", "),
    "points in brackets": GRID.replace("3/10", "3 (10)"),
    "spaces around the slash": GRID.replace("3/10", "3 / 10"),
    "a dash for nothing": GRID.replace("2\t", "2\t—"),
    "short names": "\tbren\tISAUDE\ndray\t3/10\t1\nRenee\t2",
    "curly apostrophes": GRID.replace("'", "’"),
    "markdown": "```\n| | Bren | Isaude |\n|-|:-:|-|\n| **Dray** | 3/10 | 1 |\n| Renée | 2 | |\n```",
    "a list": LIST,
    "windows": "\ufeff" + LIST.replace("\n", "\r\n"),
    "a title and empty rows": "The Salt Road,,,\n\n" + LIST.replace("\n", "\n,,,\n"),
    "other headings": LIST.replace("PC,NPC,Rank,Points", "character,NPC_Name, RANK:,Camaraderie"),
    "a spreadsheet's numbers": LIST.replace("3,10", '3.0,"+10"'),
    "a column of remarks": LIST.replace("Points", "Points,Notes").replace(
        ",10", ',10,"owes, 5 gp\nsince May"'
    ),
    "columns in another order": "Points;Rank;NPC;PC\n10;3;Dray;Bren\n;1;Dray;Isaude\n;2;Renée;Bren",
    "a row repeated": LIST + "Isaude,Dray,1\n",
}


def read(text):
    return positions.read(text, PCS, NPCS)


def refusal(text):
    with pytest.raises(Refusal) as caught:
        read(text)
    assert caught.value.field == "text"
    return caught.value.message


@pytest.mark.parametrize("way", WAYS_TO_PASTE)
def test_positions_read_the_same_however_they_are_pasted(way):
    assert read(WAYS_TO_PASTE[way]) == THREE


def test_a_trimmed_corner_does_not_hand_one_pc_s_rank_to_the_next():
    assert read("Bren\tIsaude\nDray\t3") == [Position(BREN, DRAY, 3)]


def test_a_list_carries_affinity_failed_tries_and_the_step_reached():
    text = "PC\tNPC\tRank\tPoints\tAffinity\tFailed tries\tStep\nBren\tDray\t3\t1,200\tgood\t1\t2\n"
    assert read(text + "Isaude\tDray\t0\t−2\t−5\t0\t1") == [
        Position(BREN, DRAY, 3, 1200, Affinity.GOOD, failures=1, passed=1),
        Position(ISAUDE, DRAY, 0, -2, Affinity.TERRIBLE, failures=0, passed=0),
    ]


def test_a_whole_name_wins_over_one_word_of_another():
    found = positions.read("\tBren\nDray\t2", PCS, NPCS | {HALE: "Dray"})
    assert found == [Position(BREN, HALE, 2)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Bren,Dray,11", "“11” does not fit: rank must be a whole number from 0 to 10."),
        ("Bren,Dray,n/a", "“n/a” does not fit: rank must be a whole number from 0 to 10."),
        ("Bren,Dray,3,1.000", "“1.000” does not fit: points must be a whole number from -9,999 to 9,999."),
        ("Bren,Dray,3,,fond", "“fond” is not an affinity. Use Terrible, Bad, Average, Good, Great."),
        ("Bren,Captain,3", "More than one NPC is called “Captain”."),
        ("Brenn,Dray,3", "No PC is called “Brenn”. Add them first, or fix the name."),
        (",Dray,3", "The PC’s name is missing."),
        ("Isaude,Dray,2", "Isaude and Captain Dray are here twice, and differ."),
    ],
)
def test_a_bad_row_of_a_list_is_refused_with_its_line_and_cause(row, message):
    assert refusal(f"PC,NPC,Rank,Points,Affinity\nIsaude,Dray,1\n\n{row}") == f"Line 4: {message}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\tBren\tIsuade\nDray\t1\t2", "Line 2: No PC is called “Isuade”. Add them first, or fix the name."),
        ("\tBren\n\t3", "Line 2: The NPC’s name is missing. It goes to the left of the ranks."),
        ("\tBren\nDray\t(10)", "Line 2: “(10)” has no rank. Write rank/points, as in 3/10."),
        ("\tBren\nDray\t10-Mar", "Line 2: “10-Mar” does not fit: rank must be a whole number from 0 to 10."),
        (
            "\tBren\nDray\t1\t2",
            "Line 2: It has more cells than the heading row. "
            "In a grid, the corner above the NPCs is a cell too.",
        ),
        (
            "PC,NPC,Rank,Pts\nBren,Dray,3,10",
            "Line 2: “10” is under the unknown heading “Pts”. "
            "Call it Points, Affinity, Failed tries or Step, or leave the column out.",
        ),
        ("Name,PC,NPC,Rank\nSam,Bren,Dray,3", "The columns “Name” and “NPC” mean the same. Leave one out."),
        (
            'PC,NPC,Rank,Notes\nBren,Dray,3,"owes\nIsaude,Dray,1,',
            "Line 2 has a quotation mark that is never closed.",
        ),
        ("PC,NPC,Rank", "There are no positions under the heading row."),
        (
            "\tDray\tRenée\nBren\t3\t1",
            "No heading row found. It names the PCs across the top, or has the columns PC, NPC and Rank.",
        ),
    ],
)
def test_a_sheet_that_would_be_misread_is_refused_with_its_cause(text, message):
    assert refusal(text) == message


def test_a_grid_may_hold_as_many_positions_as_the_limit_and_no_more():
    npcs = {uuid4(): f"Villager {number}" for number in range(5_000)}
    text = "\tBren\tIsaude\n" + "".join(f"{name}\t1\t2\n" for name in npcs.values())
    assert len(positions.read(text, PCS, npcs)) == 10_000
    with pytest.raises(Refusal, match="Paste at most 10,000 positions at once"):
        positions.read(text + "Dray\t1", PCS, npcs | NPCS)


def test_a_paste_of_far_too_many_rows_is_refused_before_any_is_read():
    assert refusal("PC,NPC,Rank\n" + "Nobody,Dray,1\n" * 300_000) == "Paste at most 10,000 positions at once."


@pytest.mark.parametrize("unit", ["(", "( ", "9", "\u0301\u0316"])
def test_an_enormous_cell_is_refused_in_a_message_of_readable_length(unit):
    message = refusal("\tBren\nDray\t" + unit * 200_000)
    assert (
        message == f"Line 2: “{(unit * 100)[:100]}…” does not fit: rank must be a whole number from 0 to 10."
    )


@given(
    st.sampled_from(["", "\tBren\n", "Bren,Isaude\n", "PC,NPC,Rank\n"]),
    st.lists(st.sampled_from(["Bren", "Dray", *'3\t\n\r,;|"/()- \u00a0']), max_size=12),
)
def test_any_text_gives_known_pairs_or_a_refusal(header, pieces):
    try:
        found = read(header + "".join(pieces))
    except Refusal:
        return
    assert {(each.pc_id, each.npc_id) for each in found} <= {(BREN, DRAY), (ISAUDE, DRAY)}
