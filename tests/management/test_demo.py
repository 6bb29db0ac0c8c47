import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import Count
from django.test import Client

from campaign.models import NPC, Campaign, Member, RankScript, Request, Status

pytestmark = pytest.mark.django_db


def demo(*arguments):
    call_command("demo", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue()


def opens(address, username, password):
    fields = {"username": username, "password": password, "next": address}
    response = Client().post("/accounts/login/", fields, follow=True)
    assert (response.status_code, response.redirect_chain[0]) == (200, (address, 302))
    return response.text


def test_demo_prints_json_whose_accounts_open_a_campaign_that_is_ready_to_play():
    printed = json.loads(demo("--json"))
    assert list(printed) == ["campaign_url", "gm", "players"]
    assert printed["campaign_url"] == f"/c/{Campaign.objects.get().id}/"
    logins = [printed["gm"], *printed["players"]]
    assert [list(login) for login in logins] == [["username", "password"]] * 5
    members = [Member.objects.get(user__username=login["username"]) for login in logins]
    assert [(member.role, member.pcs.count()) for member in members] == [("owner", 0)] + [("player", 1)] * 4

    assert "Waiting for you" in opens(printed["campaign_url"], **printed["gm"])
    for login, member in zip(logins[1:], members[1:], strict=True):
        assert member.pcs.get().name in opens(printed["campaign_url"], **login)

    assert NPC.objects.annotate(ranks=Count("scripts")).filter(ranks=10).count() == 3
    assert [each for each in RankScript.objects.all() if not (each.steps and each.reveal)] == []
    assert {each.kind for each in Request.objects.filter(status=Status.WAITING)} == {
        "gift",
        "deed",
        "rank_up",
    }


def test_a_second_demo_adds_a_campaign_with_accounts_of_its_own_and_prints_them_as_a_table():
    first = json.loads(demo("--json"))
    heading, *lines = demo().splitlines()
    (address,) = {f"/c/{each.id}/" for each in Campaign.objects.all()} - {first["campaign_url"]}
    assert heading == f"Added “Mind the Giant” at {address}. Run `serve`, and sign in as:"
    roles, names, passwords = zip(*map(str.split, lines), strict=True)
    assert roles == ("GM", "player", "player", "player", "player")
    assert len({*passwords, first["gm"]["password"]}) == 6
    assert "Waiting for you" in opens(address, names[0], passwords[0])


def test_an_unknown_size_is_refused_before_anything_is_made():
    with pytest.raises(CommandError, match="invalid choice: 'huge'"):
        demo("--size", "huge")
    assert not Campaign.objects.exists()
