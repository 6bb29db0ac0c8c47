import re
from uuid import uuid4

from django.test import Client

from campaign import limits
from campaign.actions import members
from campaign.models import Role, Token
from tests.guards.database import snapshot


def status_with(secret):
    return Client().get("/api/v1/campaign", headers={"Authorization": f"Bearer {secret}"}).status_code


def test_a_token_is_shown_once_stored_hashed_and_revocable(cast):
    seat, key = cast.bren_player, uuid4()
    made = seat.post("tokens", name="Macros", key=key, seen=0)
    secret = re.search(r"troth_[\w-]{43}", made.text)[0]
    assert "no-store" in made["Cache-Control"]
    assert secret[6:] not in str(snapshot()) + seat.get("tokens").text
    assert "made already" in seat.post("tokens", name="Macros", key=key, seen=0).text
    assert (Token.objects.get().read_only, "never used" in seat.get("tokens").text) == (True, True)

    assert status_with(secret) == 200
    assert "last used" in seat.get("tokens").text
    seat.post("revoke_token", Token.objects.get())
    assert status_with(secret) == 401


def test_a_token_has_only_the_rights_that_its_member_has_now(cast, player):
    member = cast.bren_player.member
    members.set_role(cast.gm.act(), member.id, role=Role.GM)
    assert player.get("/inbox").status_code == 200
    members.set_role(cast.gm.act(), member.id, role=Role.SPECTATOR)
    assert [player.get(path).status_code for path in ("/inbox", f"/pcs/{cast.bren.id}/sheet")] == [403, 404]
    members.remove_member(cast.gm.act(), member.id)
    assert status_with(player.token) == 401


def test_a_member_has_only_so_many(cast, monkeypatch):
    monkeypatch.setattr(limits, "TOKENS", 1)
    cast.gm.post("tokens", name="One")
    assert "Revoke one first" in cast.gm.post("tokens", name="Two").text


def test_the_rate_is_a_members_however_many_tokens_they_have(cast, script, gm, player, settings, monkeypatch):
    settings.API_RATE, second = 2, script(cast.gm)
    monkeypatch.setattr("campaign.api.gates.time", lambda: 6_015)
    answers = [each.get("/campaign") for each in (gm, second, second, player)]
    assert [each.status_code for each in answers] == [200, 200, 429, 200]
    assert answers[2]["Retry-After"] == "45"
    monkeypatch.setattr("campaign.api.gates.time", lambda: 6_060)
    assert gm.get("/campaign").status_code == 200


def test_another_site_may_call_the_api_without_cookies_and_no_page(cast):
    asking = {"Origin": "https://tabletop.example", "Access-Control-Request-Method": "POST"}
    allowed = cast.gm.client.options("/api/v1/npcs", headers=asking)
    assert allowed["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in allowed
    assert "Access-Control-Allow-Origin" not in cast.gm.client.get(cast.gm.url("table"), headers=asking)
    assert cast.gm.client.get("/api/v1/campaign").status_code == 401
