"""Guard 1 for the API. The guards of secrets and of queries take it in with the pages."""

import json
from collections import Counter
from uuid import uuid4

import pytest

from campaign.api.bodies import Body
from campaign.api.routing import router
from campaign.api.shapes import Shape
from campaign.journal import ACTIONS
from campaign.models import NPC, Part, Token
from tests.guards.api_calls import ENDPOINTS
from tests.guards.database import snapshot
from tests.guards.roles import ANONYMOUS, GM, OUTSIDER, OWNER, PLAYER, SPECTATOR, from_up
from tests.guards.routes import fill
from tests.guards.table_api import API, PARTS, WRITES
from tests.guards.test_access import assert_unknown, built, subjects  # noqa: F401 (it adds the twin)
from tests.guards.test_parts import switch

# These take a file or a pasted grid, and each has a counterpart that takes one row.
ONLY_ON_PAGES = {"import_characters", "add_npcs", "set_positions", "set_trusts", "set_honor_positions"}


def code_of(reply):
    return json.loads(reply.text.partition("\n\n")[2])["errors"][0]["code"]


def test_every_endpoint_is_in_the_table():
    assert {call.name for call in API} == ENDPOINTS.keys() - {"openapi"}


def test_every_action_has_an_endpoint():
    views = [each.view_func for path in router.path_operations.values() for each in path.operations]
    assert ACTIONS.keys() - {getattr(view, "action", None) for view in views} == ONLY_ON_PAGES


def test_no_two_schemas_share_a_name_in_the_description():
    def below(base):
        return {each for child in base.__subclasses__() for each in (child, *below(child))}

    names = Counter(each.__name__ for each in below(Shape) | below(Body))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("call", API, ids=str)
def test_an_endpoint_serves_its_rightful_roles_and_nobody_else(world, call):
    for who in (ANONYMOUS, *from_up(SPECTATOR) - {OWNER}):
        reply, changed = world.attempt(who, call)
        if who in call.allowed:
            assert (reply.status, bool(changed)) == (200, call.writes), f"{who.name}: {reply.text}"
            assert not changed & world.twin_rows
        else:
            expected = (401,) if who is ANONYMOUS else (403, 404) if call.least is GM else (404,)
            assert (reply.status in expected, changed) == (True, set()), f"{who.name}: {reply.text}"


def test_another_campaigns_ids_and_a_strangers_are_unknown(world):
    for call in API:
        for subject in subjects(call):
            assert_unknown(world, OWNER, call, subject, fill(subject, world.twin))
            known = getattr(world.scene, subject.strip("{}"), None)
            for stranger in (
                world.scene.strangers if isinstance(known, NPC) and PLAYER in call.allowed else ()
            ):
                assert_unknown(world, PLAYER, call, subject, stranger.id)
        if subjects(call):
            reply, changed = world.attempt(OUTSIDER, call, token=world.twin.tokens[OWNER])
            assert (reply.status, changed) == (422 if call.name == "start_code" else 404, set()), call


def test_a_read_only_token_takes_no_action(world, monkeypatch):
    Token.objects.update(read_only=True)
    monkeypatch.setitem(vars(world), "untouched", snapshot())
    for call in WRITES:
        reply, changed = world.attempt(OWNER, call)
        assert (reply.status, code_of(reply), changed) == (403, "read_only", set()), call


def test_a_signed_in_browser_gets_nothing_without_a_token(world):
    for call in API:
        reply, changed = world.attempt(OWNER, call, token=f"troth_{uuid4().hex}")
        assert (reply.status, code_of(reply), changed) == (401, "unauthorized", set()), call


@pytest.mark.parametrize("part", Part, ids=lambda part: part.name)
def test_a_part_that_is_off_is_unknown_and_the_rest_can_be_read(world, part):
    switch(world, [part], on=False)
    calls = [call for call in API if call in PARTS[part] or not call.writes]
    statuses = {str(call): world.send(OWNER, call).status for call in calls}
    assert statuses == {str(call): 404 if call in PARTS[part] else 200 for call in calls}
