import pytest

from campaign import limits
from campaign.actions import deeds, npcs
from campaign.models import NPC, Entry, Request

GIFT = {"text": "A compass.", "check": "Diplomacy"}


def problems(response):
    return response.status_code, [
        (each["code"], each["field"], each["rule"]) for each in response.json()["errors"]
    ]


@pytest.fixture
def gifts(cast):
    return f"/pcs/{cast.bren.id}/bonds/{cast.dray.id}/gifts"


def test_a_repeat_gives_the_first_result_however_its_json_is_laid_out(cast, gm):
    path = f"/characters/{cast.bren.id}/honor/adjust"
    first = gm.post(path, '{"points": 2, "reason": "Valor"}', key="a").json()
    assert gm.post(path, '{ "reason":"Valor","points":2 }', key="a").json() == first
    assert gm.post(path, points=3, reason="Valor", key="a").json()["revision"] == first["revision"] + 1
    assert Entry.objects.filter(action="adjust_honor").count() == 2


def test_the_player_reads_a_rating_without_its_secrets(gm, player, gifts):
    sent = player.post(gifts, GIFT).json()
    assert sent["added"] == [{"kind": "request", "id": str(Request.objects.get().id)}]
    rated = gm.post(
        f"/requests/{sent['added'][0]['id']}/rate", version=sent["revision"], quality="good", die=14
    )
    [own], [theirs] = rated.json()["entry"]["lines"], player.get("/journal").json()["items"][0]["lines"]
    assert (own["data"]["rating"]["dc"], own["data"]["gained"]) == (12, 2)
    assert theirs["data"] == {name: value for name, value in own["data"].items() if name != "rating"}


def test_an_error_names_the_rule_or_the_field(cast, player, gifts):
    wrong = {"text": " ", "check": "A\0", "die": True, "dice": 3, "numbers": {"Bluff": 900}}
    fields = ["text", "check", "die", "numbers.Bluff", "dice"]
    assert problems(player.post(gifts, wrong)) == (422, [("invalid", name, "") for name in fields])
    assert problems(player.post(gifts, "")) == (422, [("invalid", name, "") for name in GIFT])
    lacking = [("missing_number", f"numbers.{name}", "K3") for name in ("Swim", "Strength")]
    assert problems(player.post(gifts, GIFT | {"check": "swim"})) == (422, lacking)
    assert problems(player.get("/npcs", page=0)) == (422, [("invalid", "page", "")])
    assert problems(player.get("/npcs/dray")) == (422, [("invalid", "npc_id", "")])
    assert player.post(gifts, GIFT).status_code == 200
    assert problems(player.post(gifts, GIFT)) == (422, [("refused", "", "R7")])


def test_what_never_reaches_an_endpoint_has_the_same_shape(player, gifts):
    keyless = player.client.post(f"/api/v1{gifts}", GIFT, "application/json")
    assert problems(keyless) == (422, [("invalid", "Idempotency-Key", "")])
    assert problems(player.post(gifts, "{")) == (400, [("unreadable", "body", "")])
    assert problems(player.post(gifts, "[" * 100_000)) == (400, [("unreadable", "body", "")])
    assert problems(player.post(gifts, " " * (limits.FORM_BYTES + 1))) == (413, [("too_large", "", "")])
    assert problems(player.get("/nowhere")) == (404, [("not_found", "", "")])
    assert problems(player.post("/openapi.json")) == (405, [("wrong_method", "", "")])
    assert player.get(gifts)["Allow"] == "POST"


def test_an_edit_keeps_what_it_does_not_send_and_can_ask_for_a_clash_to_be_refused(cast, gm):
    path, seen = f"/npcs/{cast.dray.id}", gm.get("/campaign").json()["revision"]
    npcs.edit_npc(cast.gm.act(), cast.dray.id, notes="A spy.", title="Captain")
    assert problems(gm.post(path, title="Cook", seen=seen)) == (409, [("clash", "title", "")])
    assert [gm.post(path, title="Cook").json()["changed"] for _ in "12"] == [True, False]
    assert NPC.objects.values_list("title", "notes").get(id=cast.dray.id) == ("Cook", "A spy.")

    before = gm.get(f"/pcs/{cast.bren.id}/sheet").json()["numbers"]
    gm.post(f"/pcs/{cast.bren.id}/sheet", numbers={"diplomacy": 1, "Swim": None})
    assert gm.get(f"/pcs/{cast.bren.id}/sheet").json()["numbers"] == before | {"Diplomacy": 1, "Swim": None}


def test_the_feed_gives_each_line_once_in_order_across_pages_and_polls(cast, gm):
    def drain(start):
        page, lines = {"more": True, "next": start}, []
        while page["more"]:
            page = gm.get("/feed", start=page["next"]).json()
            lines += [line["npc"] for entry in page["items"] for line in entry["lines"]]
        return lines, page["next"]

    names = [f"Guard {number}" for number in range(70)]
    first = npcs.add_npcs(cast.gm.act(), names=[(name, "") for name in names], met=True)
    lines, kept = drain(first.revision)
    assert lines == names
    assert drain(kept) == ([], kept)
    deeds.record_deed(cast.gm.act(), pc_ids=[cast.bren.id], points={cast.dray.id: 1})
    assert drain(kept)[0] == ["Captain Dray"]

    pages = [gm.get("/npcs", q="guard", page=page).json() for page in (1, 2)]
    assert [(len(each["items"]), each["more"]) for each in pages] == [(40, True), (30, False)]


def test_the_feed_tells_whoever_could_read_an_entry_that_it_was_undone_or_redone(cast, gm, player, script):
    deed = deeds.record_deed(cast.gm.act(), pc_ids=[cast.bren.id], points={cast.dray.id: 1})
    undoing = gm.post(f"/journal/{deed.id}/undo").json()
    told = [
        each.get("/feed", start=undoing["revision"]).json() for each in (player, script(cast.isaude_player))
    ]
    assert [each["reconsidered"] for each in told] == [[{"revision": deed.revision, "undone": True}], []]
    assert "not one" in gm.post(f"/journal/{deed.id}/redo").text
    gm.post(f"/journal/{undoing['entry']['id']}/redo")
    later = player.get("/feed", start=told[0]["next"]).json()
    assert later["reconsidered"] == [{"revision": deed.revision, "undone": False}]


def test_an_unknown_code_is_refused_by_its_field_but_is_not_found_in_an_address(cast, gm):
    terms = gm.post(f"/characters/{cast.bren.id}/honor/terms", code="pirate", institution="")
    assert problems(terms) == (422, [("refused", "code", "H4")])
    assert problems(gm.post("/honor/codes", name="Ours", copy_of="pirate")) == (
        422,
        [("refused", "copy_of", "H4")],
    )
    assert gm.post("/honor/codes/pirate", name="Ours", tenets="", events=[]).status_code == 404


def test_a_label_that_is_too_long_is_refused_by_the_field_that_was_sent(cast, player):
    answer = player.post(f"/pcs/{cast.bren.id}/bonds/{cast.dray.id}/label", text="x" * 41)
    assert problems(answer) == (422, [("refused", "text", "")])


def test_a_script_s_tags_are_tidied_and_checked_as_a_form_s_are(cast, gm):
    path = f"/npcs/{cast.dray.id}"
    gm.post(path, tags=[" Docks ", "docks", ""])
    gm.post("/npc-edits", npc_ids=[str(cast.dray.id)], edit="tag", tags=["Café", "cafe"])
    assert gm.get(path).json()["gm"]["tags"] == ["Docks", "Café"]
    assert problems(gm.post(path, tags=["docks, navy"])) == (422, [("refused", "tags", "")])
