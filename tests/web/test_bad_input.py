from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign import limits
from campaign.models import NPC
from tests.web.pages import everything, problems

NUL = "Null characters are not allowed."
DIE = "Enter a whole number from 1 to 20."
GIFT = {"text": "A tin of tea", "check": "Diplomacy"}
# For each form, the characters in its address and values that it accepts.
FORMS = {
    "add_npc": ((), {"name": "Wren", "track": "open"}),
    "edit_npc": (("dray",), {"name": "Wren", "track": "open"}),
    "add_pc": ((), {"name": "Wren", "level": "3", "charisma": "12"}),
    "sheet": (("bren",), {"name": "Wren", "level": "3", "charisma": "14"}),
    "paste_npcs": ((), {"names": "Wren"}),
    "positions": ((), {"text": "NPC\tBren\nDray\t3"}),
    "send_gift": (("bren", "dray"), GIFT),
    "give_gift": (("bren", "dray"), GIFT | {"quality": "4", "die": "12"}),
    "start_rank_up": (("bren", "dray"), {"dice": "20"}),
    "claim_deed": (("bren", "dray"), {"text": "I saved her ship."}),
    "note": (("bren", "dray"), {"text": "Likes tea."}),
    "correct_bond": (
        ("bren", "dray"),
        {"rank": 2, "points": 6, "failures": 0, "passed": 0, "reason": "Slip"},
    ),
    "members": ((), {"role": "player", "days": "7"}),
}


def too_long(most):
    return f"Ensure this value has at most {most} characters (it has {most + 1})."


def send(cast, form, **changes):
    who, values = FORMS[form]
    return cast.gm.post(form, *(getattr(cast, name) for name in who), **values | changes)


@pytest.mark.parametrize("form", FORMS)
def test_each_form_goes_through_with_good_input(cast, form):
    before = everything()
    assert send(cast, form).status_code == 200
    assert everything() != before


@pytest.mark.parametrize(
    ("form", "field", "typed", "message"),
    [
        ("add_npc", "name", "", "Give a name."),
        ("edit_npc", "name", " \u200b\u00a0", "Give a name."),
        ("add_pc", "name", " ", "Give a name."),
        ("add_npc", "name", "x" * 101, too_long(100)),
        ("add_npc", "notes", "x" * 50_001, too_long(50_000)),
        ("add_npc", "link", "javascript:alert(1)", "Enter a valid URL."),
        ("add_npc", "track", "sideways", "Choose one."),
        ("add_npc", "figures", "4, 6, 8", "Give ten figures, one per rank. There are 3."),
        ("add_pc", "level", "21", "Enter a whole number from 1 to 20."),
        ("sheet", "charisma", "high", "Enter a whole number from 1 to 99."),
        ("sheet", "n:Diplomacy", "7.5", "Enter a whole number from −99 to 199."),
        ("paste_npcs", "names", "captain dray", "There is no new name here."),
        ("paste_npcs", "names", "Wren\n, fence", "Line 2 has no name."),
        ("positions", "text", "", "Paste some rows first."),
        (
            "positions",
            "text",
            "NPC\tBren\nMaelis\t2\nDray\t11",
            "Line 3: “11” does not fit: rank must be a whole number from 0 to 10.",
        ),
        ("send_gift", "text", "\r\n", "Say what you give or do."),
        ("send_gift", "text", "x" * 50_001, too_long(50_000)),
        ("send_gift", "die", "21", DIE),
        ("give_gift", "die", "0", DIE),
        ("give_gift", "quality", "", "Choose a rating."),
        ("claim_deed", "text", "", "Say what you did."),
        ("correct_bond", "rank", "11", "Enter a whole number from 0 to 10."),
        ("correct_bond", "reason", "", "Give a reason for the journal."),
        ("members", "days", "0", "Enter a whole number from 1 to 90."),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_value_gets_a_message_beside_its_field_and_changes_nothing(cast, form, field, typed, message):
    before = everything()
    assert problems(send(cast, form, **{field: typed})) == {field: message}
    assert everything() == before


@pytest.mark.parametrize(
    ("form", "field"),
    [
        *(("add_npc", field) for field in ("name", "title", "description", "tags", "link", "figures")),
        ("add_pc", "classes"),
        ("paste_npcs", "names"),
        ("positions", "text"),
        ("send_gift", "text"),
        ("give_gift", "reply"),
        ("note", "text"),
        ("correct_bond", "reason"),
    ],
)
def test_a_nul_character_never_reaches_the_database(cast, form, field):
    before = everything()
    assert problems(send(cast, form, **{field: "Wr\x00en"})) == {field: NUL}
    assert everything() == before


def test_a_nul_character_in_a_search_is_refused(cast):
    response = cast.gm.get("npcs", q="Dr\x00ay")
    assert (response.status_code, NUL in response.text) == (422, True)


def test_every_problem_of_a_form_is_reported_at_once(cast):
    assert list(problems(send(cast, "add_pc", name="", level="0", charisma=""))) == [
        "name",
        "level",
        "charisma",
    ]


def test_a_campaign_needs_a_name(cast):
    before = everything()
    response = cast.gm.client.post("/", {"key": uuid4(), "name": " "}, headers={"HX-Request": "true"})
    assert problems(response) == {"name": "Give the campaign a name."}
    assert everything() == before


def test_a_bad_die_among_several_is_pointed_out_by_its_place(cast):
    assert problems(send(cast, "start_rank_up", dice=["12", "21"])) == {"dice#1": DIE}


def test_rank_11_in_the_starting_grid_is_pointed_out_by_its_row_and_sets_no_other(cast):
    before, blank = everything(), {column: ["", ""] for column in ("points", "affinity", "failures", "step")}
    npc_ids = [cast.dray.id, cast.maelis.id]
    response = cast.gm.post("pc_positions", cast.bren, npc_ids=npc_ids, rank=["3", "11"], **blank)
    assert problems(response) == {"rank#1": "“11” does not fit: rank must be a whole number from 0 to 10."}
    assert everything() == before


def test_a_second_gift_in_a_milestone_is_refused_with_when_to_try_again(cast):
    assert cast.bren_player.post("send_gift", cast.bren, cast.dray, **GIFT).status_code == 200
    before = everything()
    response = cast.bren_player.post("send_gift", cast.bren, cast.dray, **GIFT | {"text": "More tea"})
    assert problems(response) == {"": "This milestone’s gift has been tried. Again next milestone."}
    assert everything() == before


@pytest.mark.parametrize("form", ["add_npc", "edit_npc", "add_pc", "sheet"])
def test_a_picture_that_is_not_one_is_refused(cast, form):
    before, upload = everything(), SimpleUploadedFile("face.png", b"Dear diary", "image/png")
    assert problems(send(cast, form, portrait=upload)) == {
        "portrait": "That is not a picture. Use a JPEG, PNG, WebP, GIF or AVIF file."
    }
    assert everything() == before


def test_without_scripts_a_refusal_is_a_page_that_gives_back_what_was_written(cast):
    text = "I carry a pot of <honey> tea up all six hundred steps."
    fields = GIFT | {"key": uuid4(), "text": text, "die": "21"}
    response = cast.bren_player.client.post(cast.gm.url("send_gift", cast.bren, cast.dray), fields)
    assert response.status_code == 422
    assert DIE in response.text
    assert "I carry a pot of &lt;honey&gt; tea up all six hundred steps." in response.text


@pytest.mark.parametrize(
    ("content_type", "most", "problem"),
    [
        ("application/x-www-form-urlencoded", limits.FORM_BYTES, {"": "That is over the limit of 5 MB."}),
        (
            "multipart/form-data; boundary=x",
            limits.UPLOAD_BYTES,
            {"portrait": "That is over the limit of 50 MB."},
        ),
    ],
)
def test_an_oversize_body_is_refused_by_its_declared_length(cast, content_type, most, problem):
    response = cast.gm.client.generic(
        "POST",
        cast.gm.url("add_npc"),
        "x",
        content_type,
        headers={"HX-Request": "true"},
        CONTENT_LENGTH=str(most + 1),
    )
    assert problems(response, 413) == problem


def test_too_much_text_beside_an_upload_is_refused(cast):
    before = everything()
    assert send(cast, "add_npc", notes="x" * limits.FORM_BYTES).status_code == 400
    assert everything() == before


def test_a_chunked_body_is_asked_for_its_length(cast):
    before, fields = everything(), FORMS["add_npc"][1] | {"key": uuid4()}
    response = cast.gm.client.post(cast.gm.url("add_npc"), fields, headers={"Transfer-Encoding": "chunked"})
    assert (response.status_code, response.text) == (411, "Send a Content-Length.")
    assert everything() == before


def test_a_pasted_met_column_is_not_overruled_by_the_tick(cast):
    response = cast.gm.post("paste_npcs", names="Name\tMet\nThe Spy\tno", met="on")
    assert "Met column" in problems(response)["met"]
    assert not NPC.objects.filter(name="The Spy").exists()
