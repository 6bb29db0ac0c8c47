import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign import limits
from campaign.transfer import names
from rules.refusals import Refusal

TITLED = [("Wren Oakes", "ferry pilot"), ("Renée Orn-Hale", "")]
WAYS_TO_PASTE = {
    "commas": "Wren Oakes, ferry pilot\nRenée Orn-Hale",
    "tabs": "Wren Oakes\tferry pilot\nRenée Orn-Hale\t\n",
    "more columns": "Wren Oakes\tferry pilot\t41\nRenée Orn-Hale\t\t30",
    "semicolons": "Wren Oakes;ferry pilot\nRenée Orn-Hale;\n;\n",
    "colons": "Wren Oakes: ferry pilot\nRenée Orn-Hale",
    "hyphens": "Wren Oakes - ferry pilot\nRenée Orn-Hale",
    "a dash without spaces": "Wren Oakes—ferry pilot\nRenée Orn-Hale",
    "windows": "\ufeffWren Oakes, ferry pilot\r\n\r\nRenée Orn-Hale\r\n",
    "odd spaces": "  Wren\u00a0Oakes\u00a0-\u00a0ferry  pilot \n\u200b\nRene\u0301e Orn-Hale\u200b",
    "bullets": "- Wren Oakes, ferry pilot\n* Renée Orn-Hale",
    "bullets from word": "\uf0b7\tWren Oakes, ferry pilot\n•Renée Orn-Hale",
    "numbers": "1. Wren Oakes, ferry pilot\n2) Renée Orn-Hale",
    "a column of numbers": "1\tWren Oakes\tferry pilot\n2\tRenée Orn-Hale",
    "quoted": '"Wren Oakes","ferry pilot"\n"Renée Orn-Hale",""',
    "a heading": "NPCs:\nWren Oakes, ferry pilot\nRenée Orn-Hale",
    "a chat message": "```\n- **Wren Oakes**: ferry pilot\n---\n- **Renée Orn-Hale**\n```",
    "a header": "Name,Title\nWren Oakes,ferry pilot\nRenée Orn-Hale,",
    "a title above the header": "The Salt Road\n\nNPC;Job\nWren Oakes;ferry pilot\nRenée Orn-Hale;",
    "columns in another order": "Title,Age,Name\nferry pilot,41,Wren Oakes\n,30,Renée Orn-Hale",
    "an empty first column": "\tName\tTitle\n\tWren Oakes\tferry pilot\n\tRenée Orn-Hale",
    "a line break in a cell": 'Name\tRole\nWren Oakes\t"ferry\npilot"\nRenée Orn-Hale',
    "markdown": "| Name | Title |\n|:--|--|\n| Wren Oakes | ferry pilot |\n| Renée Orn-Hale | |",
}


def refusal(text):
    with pytest.raises(Refusal) as caught:
        names.read(text)
    assert caught.value.field == "names"
    return caught.value.message


@pytest.mark.parametrize("way", WAYS_TO_PASTE)
def test_a_list_reads_the_same_however_it_is_pasted(way):
    found = names.read(WAYS_TO_PASTE[way])
    unread = {"more columns": ["every column after the second"], "columns in another order": ["Age"]}
    assert found == names.NameList(TITLED, [], unread.get(way, []))


@pytest.mark.parametrize(
    "header",
    [
        "Name\tGM notes",
        "NPC\tSecret",
        "Character\tDescription",
        "Name\t\tCR",
        "Who\tGM notes",
        "Full name\tSecret",
    ],
)
def test_a_column_becomes_the_public_title_only_if_its_heading_says_so(header):
    found = names.read(f"{header}\nMayor Hob\tIs the killer")
    assert (found.new, found.unread_columns) == ([("Mayor Hob", "")], header.split("\t")[-1:])


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("Wren, pilot - retired", [("Wren", "pilot - retired")]),
        ("Wren - pilot, smuggler, spy", [("Wren", "pilot, smuggler, spy")]),
        ("Dray, the Elder\tcaptain", [("Dray, the Elder", "captain")]),
        ('"Dray, the Elder", captain', [("Dray, the Elder", "captain")]),
        ('"Red" Hesk, fence', [('"Red" Hesk', "fence")]),
        ('Name\tTitle\n"Red" Hesk\tfence\nWren\tpilot', [('"Red" Hesk', "fence"), ("Wren", "pilot")]),
        ("Hesk, NPC\nWren, NPC", [("Hesk", "NPC"), ("Wren", "NPC")]),
        ("???\n影", [("???", ""), ("影", "")]),
    ],
)
def test_punctuation_that_belongs_to_a_name_or_title_stays_in_it(text, new):
    assert names.read(text).new == new


@pytest.mark.parametrize(
    "text",
    [
        'Oda\tcook\t"Owes money.\n\nPoisoned the king"\nQuin',
        'Oda, cook, "Owes money.\nPoisoned the king"\nQuin',
        "Oda, cook, secretly a vampire\nQuin",
        '"Oda";cook;secretly a vampire\nQuin',
        "Name\tTitle\tSecret\nOda\tcook\ta vampire\n\nName\tSecret\nQuin\ta spy",
    ],
)
def test_a_further_column_reaches_no_name_or_title_and_is_said_to_be_left_out(text):
    found = names.read(text)
    assert (found.new, len(found.unread_columns)) == ([("Oda", "cook"), ("Quin", "")], 1)


def test_one_line_of_three_names_is_three_npcs():
    assert names.read("Dray, Maelis Orn; Hesk,").new == [("Dray", ""), ("Maelis Orn", ""), ("Hesk", "")]


def test_a_heading_part_way_down_does_not_lose_the_names_above_it():
    assert names.read("Dray\nNPCs\nHesk").new == [("Dray", ""), ("Hesk", "")]


def test_a_name_that_is_taken_or_pasted_twice_is_listed_and_left_out():
    found = names.read("renee d’arc\nHesk\nHESK, fence", taken=["Renée d'Arc"])
    assert found == names.NameList([("Hesk", "")], ["renee d’arc", "HESK"], [])


@pytest.mark.parametrize("text", ["", " \n\t\n", "Name,Title\n"])
def test_a_paste_with_no_rows_has_no_names(text):
    assert names.read(text) == names.NameList([], [], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dray\n\n, fence", "Line 3 has no name."),
        ("Name\tTitle\n\tfence", "Line 2 has no name."),
        ("Name: Dray\nName: Hesk", "Line 1 starts with the label “Name”. Leave it out."),
        ("Folk\tSecret\nDray\ta spy", "Line 1 looks like a heading row. Call its first column Name."),
        ('Dray\tcaptain\t"a spy\nHesk', "Line 1 has a quotation mark that is never closed."),
        ('Dray\n"Hesk, fence', "Line 2 has a quotation mark that is never closed."),
        ('Name,Title\nDray,"captain\nHesk,fence', "Line 2 has a quotation mark that is never closed."),
        ("Dray\nHesk, " + "x" * 101, f"Line 2: “{'x' * 100}…” is over 100 characters long."),
        (
            "Name,Title\nDray, the Elder,captain",
            "Line 2 has more cells than the heading row. "
            "Put quotation marks around a cell that holds a comma.",
        ),
        (
            "Wren, pilot, smuggler",
            "This could be one NPC or several. Put each on its own line, or a dash before the title.",
        ),
    ],
)
def test_a_line_that_cannot_be_read_for_sure_is_refused_with_its_cause(text, message):
    assert refusal(text) == message


def test_a_list_may_be_as_long_as_the_limit():
    text = "Name\n" + "".join(f"Villager {number}\n" for number in range(limits.NPCS))
    assert len(names.read(text).new) == 5_000


@pytest.mark.parametrize("count", [limits.NPCS + 1, 500_000])
def test_a_list_past_the_limit_is_refused(count):
    assert refusal("Hesk\n" * count) == "A campaign holds at most 5,000 NPCs."


def test_blank_lines_between_names_do_not_count_toward_the_limit():
    assert len(names.read("".join(f"Villager {number}\n\n\n" for number in range(limits.NPCS))).new) == 5_000


@pytest.mark.parametrize("unit", ["x", '""', '" ', "a ", "\u0301\u0316", "1"])
def test_one_enormous_line_is_refused_as_too_long(unit):
    assert refusal(unit * 200_000).endswith("…” is over 100 characters long.")


@given(
    st.text(st.sampled_from('Ab1 \t\n\r,;:|-"*\u200b'), max_size=30), st.sampled_from(["", "Name,Title\n"])
)
def test_any_text_gives_trimmed_names_or_a_refusal(text, header):
    try:
        found = names.read(header + text)
    except Refusal:
        return
    assert all(name and name == name.strip() for name, _ in found.new)
