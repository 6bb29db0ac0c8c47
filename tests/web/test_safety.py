"""Users' text stays text, and every response tells the browser to be strict."""

import re
from uuid import uuid4

import pytest
from django.test import Client

from tests.password import PASSWORD
from tests.web.pages import everything

HTML = "\"'><xss onload=alert(1)>"
POLICY = {
    "default-src 'self'",
    "img-src 'self' data:",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
    "object-src 'none'",
}


def write_html_everywhere(cast):
    gm, player, pair = cast.gm, cast.bren_player, (cast.bren, cast.dray)
    cast.house_rule(name=HTML)

    def html(*names):
        return dict.fromkeys(names, HTML)

    npc = html("name", "title", "description", "tags", "notes", "likes", "dislikes")
    rank = html("scene", "reveal", "reward_name", "reward", "line", "detail")
    rank |= {"row": ["step", "check"], "check": "other", "dc": 10}
    sheet = html("name", "classes", "extra_name") | {"extra_total": 5, "n:Diplomacy": 8}
    return [
        gm.post("edit_npc", cast.dray, track="open", met="on", available="on", **npc),
        player.post("sheet", cast.bren, level=3, charisma=14, **sheet),
        gm.post("rank", cast.dray, 1, **rank),
        gm.post("rank", cast.dray, 2, **rank),
        gm.post("start_rank_up", *pair, dice=20, modifier=1, **html("reason", "reply")),
        player.post("send_gift", *pair, check="Diplomacy", text=HTML),
        player.post("claim_deed", *pair, text=HTML),
        player.post("note", *pair, text=HTML),
        player.post("label", *pair, text=HTML, agreed="on"),
        gm.post("paste_npcs", names=f"Wren {HTML}\t{HTML}", preview="on"),
    ]


def test_html_in_any_field_is_shown_as_text(cast):
    responses = write_html_everywhere(cast)
    bren, dray = cast.bren, cast.dray
    shared = [("party",), ("npcs",), ("journal",), ("npc", dray), ("bond", bren, dray)]
    shared += [(name, bren) for name in ("pc", "sheet", "story", "xp")]
    gm_only = [(name,) for name in ("table", "inbox", "members", "settings", "record_deed", "advance")]
    gm_only += [("edit_npc", dray), ("rank", dray, 2), ("cell", bren, dray), ("pc_positions", bren)]
    responses += [cast.gm.get(*page) for page in shared + gm_only]
    responses += [cast.bren_player.get(*page) for page in shared]
    responses += [cast.gm.get("npcs", q=HTML, tag=HTML), cast.gm.client.get("/")]
    for response in responses:
        assert (response.status_code, "<xss" in response.text) == (200, False), response.request["PATH_INFO"]
    assert "&lt;xss onload=alert(1)&gt;" in cast.bren_player.get("bond", bren, dray).text


def test_a_message_that_repeats_html_shows_it_as_text(cast):
    response = cast.gm.post("positions", text="NPC\tBren\n<xss>\t3")
    assert "No NPC is called “&lt;xss&gt;”" in response.text


def description(cast, markdown):
    cast.gm.post("edit_npc", cast.dray, name="Dray", track="open", met="on", description=markdown)
    return cast.bren_player.get("npc", cast.dray).text


def test_markdown_gives_emphasis_and_links(cast):
    page = description(cast, "*Tall.* [Wiki](https://wiki.example/)")
    assert '<em>Tall.</em> <a href="https://wiki.example/">Wiki</a>' in page


@pytest.mark.parametrize(
    "markdown",
    [
        "[x](javascript:alert(1))",
        "[x]( JaVaScRiPt:alert(1))",
        "[x](&#106;avascript:alert(1))",
        "[x][y]\n\n[y]: javascript:alert(1)",
        "<javascript:alert(1)>",
        "[x](data:text/html,alert(1))",
        '<a href="javascript:alert(1)">x</a>',
        "<script>alert(1)</script>",
    ],
)
def test_markdown_cannot_carry_a_script(cast, markdown):
    page = description(cast, markdown)
    assert "alert(1)" in page
    assert re.findall(r"<[^<>]*alert|<script>", page) == []


def test_markdown_loads_no_picture_from_elsewhere(cast):
    assert 'src="https://elsewhere.example' not in description(cast, "![x](https://elsewhere.example/x.png)")


def test_pages_refusals_and_errors_all_carry_the_security_headers(cast, client):
    responses = [
        client.get("/accounts/login/"),
        cast.gm.get("table"),
        cast.gm.post("add_npc"),
        client.get("/x/"),
    ]
    assert [response.status_code for response in responses] == [200, 200, 422, 404]
    for response in responses:
        assert set(response["Content-Security-Policy"].split("; ")) == POLICY
        assert (response["X-Content-Type-Options"], response["Referrer-Policy"]) == ("nosniff", "same-origin")


def test_a_campaign_s_page_is_kept_out_of_shared_caches(cast):
    assert cast.gm.get("table")["Cache-Control"] == "private, no-cache"


def test_the_session_cookie_is_hidden_from_scripts_and_other_sites(cast):
    cookie = (
        Client().post("/accounts/login/", {"username": cast.gm.user.username, "password": PASSWORD}).cookies
    )
    assert (cookie["troth_session"]["httponly"], cookie["troth_session"]["samesite"]) == (True, "Lax")


def test_a_form_without_its_csrf_token_changes_nothing(cast):
    client, before = Client(enforce_csrf_checks=True), everything()
    client.force_login(cast.gm.user)
    response = client.post(cast.gm.url("add_npc"), {"key": uuid4(), "name": "Wren", "track": "open"})
    assert (response.status_code, "This page is out of date" in response.text) == (403, True)
    assert everything() == before


def test_an_unknown_host_name_is_refused_with_the_setting_that_allows_it(client, db):
    response = client.get("/accounts/login/", headers={"Host": "elsewhere.example"})
    assert (response.status_code, "TROTH_PUBLIC_URL" in response.text) == (400, True)
