"""Guard 5: a campaign's file holds all of it but who may come in, and the copy plays as the original does."""

import json
from dataclasses import asdict
from io import BytesIO
from itertools import count
from types import SimpleNamespace
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import connection, models

from campaign.actions import journal
from campaign.journal.undo import UNDO
from campaign.models import (
    PC,
    Companion,
    Entry,
    Invitation,
    Member,
    Portrait,
    Token,
    Touch,
    User,
    Volume,
    Webhook,
)
from campaign.transfer import campaign_file, pictures
from campaign.transfer.campaign_shapes import SHAPES
from campaign.transfer.campaign_tables import DERIVED, EXPORTED, LEFT_OUT, columns, pictures_of
from campaign.transfer.campaign_values import ID
from tests.cast import Seat
from tests.guards.database import rolled_back, rows_of, snapshot
from tests.guards.roles import OUTSIDER
from tests.guards.table import PAGES, POSTS, picture


def export(seat):
    return campaign_file.write(seat.look())


def import_as_outsider(world, data):
    campaign = campaign_file.read(world.users[OUTSIDER], data, uuid4())
    # Foreign keys are checked on commit, which a test never reaches.
    connection.check_constraints()
    return Seat(campaign.members.get())


def tables_in(data):
    return ZipFile(BytesIO(data)).read("campaign.json").decode()


def apart_from_ids(data):
    """The file's tables and pictures, with each id numbered by where it first appears."""
    numbers, fresh = {}, count()

    def numbered(text):
        return ID.sub(lambda found: numbers.setdefault(found[0], f"#{next(fresh)}"), text)

    # PostgreSQL keeps the keys of an object in an order of its own.
    tables = json.loads(numbered(json.dumps(json.loads(tables_in(data)), sort_keys=True)))
    archive = ZipFile(BytesIO(data))
    return tables, {numbered(name): archive.read(name) for name in archive.namelist() if "/" in name}


def game_rows(seat):
    tables = json.loads(tables_in(export(seat)))
    revision = tables["Campaign"]["fields"].index("revision")
    tables["Campaign"]["rows"][0][revision] = None
    return {name: table for name, table in tables.items() if name not in ("Entry", "Line", "Touch")}


@pytest.fixture(autouse=True)
def real_portraits(world):
    """The scene's are stand-ins, which an import refuses."""
    Portrait.objects.update(**asdict(pictures.read(picture())))


@pytest.fixture
def original(world):
    return export(world.scene.gm)


@pytest.fixture
def copy(world, original):
    return import_as_outsider(world, original)


def test_every_model_is_exported_or_left_out_on_purpose():
    undecided = set(apps.get_app_config("campaign").get_models()) - {*EXPORTED.values(), *LEFT_OUT, *DERIVED}
    assert not undecided, f"Add to EXPORTED or LEFT_OUT in campaign/transfer/campaign_tables.py: {undecided}"
    assert set(LEFT_OUT) == {User, Member, Invitation, Token, Webhook}


def test_every_field_is_exported_but_rights_and_keys():
    left_out = {
        f"{name}.{field.name}"
        for name, model in EXPORTED.items()
        for field in model._meta.get_fields()
        if field.concrete and field.attname not in ("campaign_id", *columns(model), *pictures_of(model))
    }
    assert left_out == {"PC.player", "Companion.handler", "Entry.user", "Entry.key", "Touch.id"}


def test_every_json_field_has_a_shape():
    shapeless = [
        f"{table}.{name}"
        for table, model in EXPORTED.items()
        for name, field in columns(model).items()
        if isinstance(field, models.JSONField) and name not in SHAPES.get(model, {})
    ]
    assert not shapeless, f"Add these to SHAPES in campaign/transfer/campaign_shapes.py: {shapeless}"


def test_a_copy_exports_as_its_original_did_and_shares_no_id_with_it(world, original, copy):
    again = export(copy)
    assert apart_from_ids(again) == apart_from_ids(original)
    assert set(ID.findall(tables_in(again))) & set(ID.findall(tables_in(original))) == set()
    for model in EXPORTED.values():
        assert rows_of(model, copy.member.campaign).count() == rows_of(model, world.scene.campaign).count()


def test_a_copys_journal_is_bound_as_its_originals_was(world, copy):
    def words(campaign):
        return {each.number: set(each.terms.split()) for each in rows_of(Volume, campaign)}

    assert words(copy.member.campaign) == words(world.scene.campaign) != {}


def test_an_import_changes_nothing_that_was_there(world, original):
    before = snapshot()
    import_as_outsider(world, original)
    assert {row: values for row, values in snapshot().items() if row in before} == before


def test_the_file_holds_no_way_in_and_the_copy_gives_none(world, original, copy):
    text, campaign = tables_in(original), copy.member.campaign
    for model, name in [
        (User, "password"),
        (Invitation, "token"),
        (Webhook, "address"),
        (Token, "digest"),
        (Member, "id"),
        (Entry, "key"),
    ]:
        planted = [str(value) for value in model.objects.values_list(name, flat=True)]
        assert planted
        assert [value for value in planted if value in text] == []
    for model, name in [(PC, "player"), (Companion, "handler"), (Entry, "user")]:
        assert rows_of(model, world.scene.campaign).exclude(**{name: None}).exists()
        assert not rows_of(model, campaign).exclude(**{name: None}).exists()
    assert (copy.member.role, campaign.invitations.count()) == ("owner", 0)


def test_any_entry_of_a_copy_is_undone_as_in_its_original_and_redone(world, copy):
    def undone(seat, revision):
        campaign = seat.member.campaign
        entry = rows_of(Entry, campaign).get(revision=revision)
        undoing = journal.undo(seat.act(), entry.id, seen=world.scene.undoing.revision)
        connection.check_constraints()
        touches = rows_of(Touch, campaign).filter(entry=undoing).values_list("model", "effect")
        along = rows_of(Entry, campaign).filter(undone_by=undoing).values_list("revision", flat=True)
        return undoing, (sorted(touches), sorted(along))

    before, live = game_rows(copy), rows_of(Entry, copy.member.campaign).filter(undone_by=None)
    for revision in live.exclude(action=UNDO).values_list("revision", flat=True):
        with rolled_back():
            undoing, outcome = undone(copy, revision)
            assert outcome == undone(world.scene.gm, revision)[1]
            journal.redo(copy.act(), undoing.id)
            assert game_rows(copy) == before


def test_every_page_that_needs_no_subject_opens_in_a_copy(world, copy):
    scene = SimpleNamespace(campaign=copy.member.campaign)
    pages = [call for call in PAGES if list(call.arguments) == ["campaign_id"]]
    pages = [call for call in pages if not any("{" in str(value) for value in call.data.values())]
    replies = {str(call): world.send(OUTSIDER, call, scene=scene).status for call in pages}
    assert replies == {str(call): world.send(max(call.allowed), call).status for call in pages}
    assert (replies["GET table"], replies["GET journal"], max(replies.values()) < 400) == (200, 200, True)


def test_what_any_action_writes_can_be_imported(world):
    for call in POSTS:
        if call.writes and "campaign_id" in call.arguments and call.name != "delete_campaign":
            with rolled_back():
                revision = world.scene.gm.look().campaign.revision
                world.send(max(call.allowed), call)
                if rows_of(Entry, world.scene.campaign).filter(revision__gt=revision).exists():
                    campaign_file.read(world.users[OUTSIDER], export(world.scene.gm), uuid4())
