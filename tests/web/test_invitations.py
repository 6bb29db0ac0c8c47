import re
from datetime import timedelta
from html import unescape

import pytest
import segno
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from campaign.models import Invitation, Member, User
from tests.factories import PCFactory, UserFactory
from tests.password import PASSWORD
from tests.web.pages import account_problems, everything

WREN = {"username": "wren", "password1": PASSWORD, "password2": PASSWORD}


def invite(cast, **fields):
    response = cast.gm.post("members", **{"role": "player", "days": 7} | fields)
    made = Invitation.objects.get()
    assert response["HX-Redirect"] == cast.gm.url("invitation", made)
    return made


def link(invitation):
    return f"/join/{invitation.token}/"


def test_a_newcomer_signs_up_and_arrives_with_the_role_and_pc_of_the_link(cast, client):
    pc = PCFactory(campaign=cast.campaign, name="Wren Oakes")
    invitation = invite(cast, pc_id=pc.id)
    assert "to play <strong>Wren Oakes</strong>" in client.get(link(invitation)).text
    assert client.post(link(invitation), WREN).url == cast.gm.url("table")
    pc.refresh_from_db()
    assert (pc.player.user, pc.player.role) == (get_user(client), "player")


def test_an_invitation_survives_a_mistake_in_signing_up(cast, client):
    invitation = invite(cast, role="spectator")
    assert list(account_problems(client.post(link(invitation), WREN | {"password2": "slip"}))) == [
        "password2"
    ]
    client.post(link(invitation), WREN)
    assert Member.objects.get(user__username="wren").role == "spectator"


def test_an_invitation_survives_signing_in(cast, client):
    invitation, wren = invite(cast, role="gm"), UserFactory(username="wren")
    sign_in_page = client.get(re.search(r'href="([^"]+)">Sign in', client.get(link(invitation)).text)[1])
    back = re.search(r'name="next" value="([^"]*)"', sign_in_page.text)[1]
    fields = {"username": "wren", "password": PASSWORD, "next": back}
    assert "Join as wren" in client.post("/accounts/login/", fields, follow=True).text
    assert client.post(link(invitation)).url == cast.gm.url("table")
    assert Member.objects.get(user=wren).role == "gm"


@pytest.mark.parametrize("method", ["get", "head"])
def test_previewing_a_link_never_joins(cast, client, method):
    invitation = invite(cast)
    client.force_login(UserFactory())
    before = everything()
    for visitor in client, Client():
        assert getattr(visitor, method)(link(invitation), WREN).status_code == 200
    assert everything() == before
    assert not User.objects.filter(username="wren").exists()


@pytest.mark.parametrize(("reusable", "second"), [("", 404), ("on", 302)])
def test_a_link_works_once_unless_it_is_made_for_several(cast, reusable, second):
    invitation = invite(cast, reusable=reusable)
    statuses = [Client().post(link(invitation), WREN | {"username": name}).status_code for name in "ab"]
    assert statuses == [302, second]


def test_a_gm_who_tries_a_player_s_link_neither_uses_it_up_nor_loses_their_role(cast):
    invitation = invite(cast, pc_id=cast.bren.id)
    assert cast.gm.client.post(link(invitation)).url == cast.gm.url("table")
    assert Invitation.objects.get() == invitation
    assert Member.objects.get(user=cast.gm.user).role == "owner"


def assert_gone(client, invitation):
    for response in client.get(link(invitation)), client.post(link(invitation), WREN):
        assert response.status_code == 404
        assert "This invitation no longer works" in response.text
        assert "The Salt Road" not in response.text
    assert not User.objects.filter(username="wren").exists()


def test_a_link_works_until_its_days_are_up(cast, client, monkeypatch):
    made_at = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: made_at)
    invitation = invite(cast, days=3)
    monkeypatch.setattr(timezone, "now", lambda: made_at + timedelta(days=3, seconds=-1))
    assert client.get(link(invitation)).status_code == 200
    monkeypatch.setattr(timezone, "now", lambda: made_at + timedelta(days=3))
    assert_gone(client, invitation)


def test_a_revoked_link_stops_working(cast, client):
    invitation = invite(cast)
    assert cast.gm.post("revoke", invitation)["HX-Redirect"] == cast.gm.url("members")
    assert_gone(client, invitation)


@pytest.mark.parametrize(
    ("public", "origin", "warned"),
    [("", "http://localhost", True), ("https://troth.example", "https://troth.example", False)],
)
def test_the_qr_code_holds_the_link_and_the_page_warns_if_phones_cannot_reach_it(
    cast, settings, public, origin, warned
):
    settings.PUBLIC_URL = public
    invitation = invite(cast)
    page = unescape(
        cast.gm.client.get(cast.gm.url("invitation", invitation), headers={"Host": "localhost"}).text
    )
    assert f'value="{origin}{link(invitation)}"' in page
    assert segno.make_qr(origin + link(invitation)).svg_data_uri(scale=6, light="white") in page
    assert ("This link works only on this computer" in page) == warned
