"""Guard 1: every route, for every role. A refusal changes nothing."""

import re
from uuid import uuid4

import pytest
from django.test import Client

from campaign.models import NPC
from tests.guards.roles import ANONYMOUS, GM, OUTSIDER, OWNER, PLAYER, SPECTATOR, Who
from tests.guards.routes import ROUTES, Call, fill
from tests.guards.table import CALLS, POSTS

AUDIENCES = {ANONYMOUS: "anyone", OUTSIDER: "accounts", SPECTATOR: "members", GM: "gm"}
SUBJECT = re.compile(r"\{\w+(?:\.\w+_id|\.key)?\}")


@pytest.fixture(scope="module")
def built(built):
    built.add_twin()
    return built


def subjects(call):
    """The ids that a call names, in its URL or its form."""
    return sorted(set(SUBJECT.findall(str([call.arguments, call.data]))))


def is_turned_away(reply, who):
    if who is ANONYMOUS:
        return reply.location.startswith("/accounts/login/?next=") or "signed out" in reply.text
    return reply.status == 404


def assert_unknown(world, who, call, subject, other):
    """The call about `other` must be answered exactly as one about an id that does not exist."""
    reply, changed = world.attempt(who, call.swapping(subject, str(other)))
    unknown, _ = world.attempt(who, call.swapping(subject, str(uuid4())))
    # A code is chosen in a field, so one that is not on offer is refused beside it.
    status = 422 if subject == "{code.key}" and subject in call.data.values() else 404
    assert (reply.status, changed) == (status, set()), f"{who.name} got through with another {subject}"
    assert reply == unknown


def test_every_view_declares_the_narrowest_audience_that_fits():
    for name, route in ROUTES.items():
        if roles := [call.least for call in CALLS if call.name == name]:
            fitting = AUDIENCES[max(least for least in AUDIENCES if least <= min(roles))]
            assert getattr(route.view, "audience", None) == fitting, name


def test_every_route_is_in_the_table():
    listed = {call.name for call in CALLS}
    missing = [f'get("{name}", ROLE) or post("{name}", ROLE, {{form}})' for name in ROUTES.keys() - listed]
    assert not missing, f"Add to CALLS in tests/guards/table.py: {'; '.join(missing)}"
    assert not listed - ROUTES.keys(), "These routes are gone. Take them out of tests/guards/table.py."


@pytest.mark.parametrize("call", CALLS, ids=str)
def test_a_route_serves_its_rightful_roles_and_nobody_else(world, call):
    for who in Who:
        reply, changed = world.attempt(who, call)
        if who in call.allowed:
            assert reply.status < 400, f"{who.name} was refused: {reply.text}"
            assert not is_turned_away(reply, who), f"{who.name} was refused"
            # Deeds, rests and printed codes go by numbers and keys that the twin has too.
            if call.name != "delete_account":
                assert not changed & world.twin_rows, "This reached into another campaign."
            if call.writes:
                assert changed, f"The form did nothing for {who.name}, so refusing it proves nothing."
            elif call.name != "logout":
                assert not changed
        else:
            assert reply.status == 422 if who in call.refused else is_turned_away(reply, who), (
                f"{who.name} got in"
            )
            assert not changed, f"{who.name} was refused, but rows changed"


@pytest.mark.parametrize("call", [call for call in POSTS if call.least > ANONYMOUS], ids=str)
def test_a_plain_form_is_refused_like_one_sent_by_the_script(world, call):
    for who in {ANONYMOUS, Who(call.least - 1)}:
        reply, changed = world.attempt(who, call, htmx=False)
        assert (is_turned_away(reply, who), changed) == (True, set()), who.name


def test_a_method_that_the_table_leaves_out_is_refused_for_everyone(world):
    listed = {(call.name, call.method) for call in CALLS}
    for call in {call.name: call for call in CALLS}.values():
        method = "GET" if call.method == "POST" else "POST"
        data = {name: value for name, value in call.data.items() if name != "file"}
        if (call.name, method) not in listed:
            for who in Who:
                reply, changed = world.attempt(who, Call(method, call.name, who, data, call.at))
                assert not changed
                assert reply.status == 405 or (who not in call.allowed and is_turned_away(reply, who)), (
                    f'{who.name} can {method} this. Add {method.lower()}("{call.name}", …) to table.py.'
                )


def test_a_post_without_its_csrf_token_is_refused(world, monkeypatch):
    monkeypatch.setattr(world, "client", Client(enforce_csrf_checks=True))
    for call in POSTS:
        reply, changed = world.attempt(max(call.allowed), call)
        assert (reply.status, changed) == (403, set()), call


@pytest.mark.parametrize("call", [call for call in CALLS if "campaign_id" in call.arguments], ids=str)
def test_another_campaigns_ids_are_unknown_here(world, call):
    """The owner and the player have the same rights in the twin, so only the campaign's edge stops them."""
    theirs = [each for each in subjects(call) if each != "{campaign}"]
    for who in {OWNER, PLAYER} & call.allowed:
        for subject in theirs:
            assert_unknown(world, who, call, subject, fill(subject, world.twin))
    if theirs:
        # All of them at once, under the campaign that the outsider owns.
        reply, changed = world.attempt(OUTSIDER, call.to(campaign_id=str(world.twin.campaign.id)))
        assert (reply.status, changed) == (422 if call.name == "start_code" else 404, set())


@pytest.mark.parametrize("call", [call for call in CALLS if call.least < GM], ids=str)
def test_a_player_cannot_tell_a_stranger_from_nobody(world, call):
    for subject in subjects(call):
        name, _, attribute = subject.strip("{}").partition(".")
        if isinstance(getattr(world.scene, name), NPC):
            for stranger in NPC.objects.filter(id__in=[each.id for each in world.scene.strangers]):
                assert_unknown(world, PLAYER, call, subject, getattr(stranger, attribute or "id"))


@pytest.mark.parametrize("name", ["sign_up", "setup", "join"])
def test_nobody_makes_an_account_without_a_way_in(world, settings, name):
    settings.OPEN_SIGNUP = False
    for call in (call for call in CALLS if call.name == name):
        reply, changed = world.attempt(ANONYMOUS, call.to(token="mistyped"))
        assert (reply.status, changed) == (404, set())
