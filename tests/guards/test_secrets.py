"""Guard 2: a marker in every field reaches the GM, and nobody who may not read that field."""

import re
from functools import partial

import pytest
from django.db import models

from campaign.models import NPC, PC, Campaign
from tests.guards import crawl
from tests.guards.database import game_models, rolled_back, rows_of
from tests.guards.fields import CLASSIFIED, GMS, id_readers, party
from tests.guards.roles import GM, OTHER_PLAYER, OWNER, PLAYER, SPECTATOR, Who
from tests.guards.routes import fill
from tests.guards.scene import TAG
from tests.guards.table import PAGES, POSTS

# Markers that only a GM may read begin alike, so that one search asks for them all.
# The hyphen keeps a random CSRF token from ever spelling one.
SECRET, SHARED, UNUSED = "zqs-", "zqo-", "zqx-"
MARKER = re.compile(rf"(?:{SECRET}|{SHARED})\d+|[0-9a-f]{{8}}(?:-[0-9a-f]{{4}}){{3}}-[0-9a-f]{{12}}")
BELOW_GM = [who for who in Who if who < GM]


class Markers:
    def __init__(self, world):
        self.world, self.planted = world, {}
        for model in game_models():
            for row in rows_of(model, world.scene.campaign):
                self._plant(row)
        for character in (*PC.objects.all(), *NPC.objects.all()):
            self.planted[str(character.portrait_id)] = "a portrait’s id", party(character)

    def _plant(self, row):
        model, values = type(row), {}
        for (owner, name), marked in CLASSIFIED.items():
            if marked and owner == model.__name__:
                mark = partial(self._mark, f"{owner}.{name}", marked.readers(row))
                values[name] = marked.plant(row, getattr(row, name), mark)
        model.objects.filter(pk=row.pk).update(**values)
        if readers := id_readers(row):
            self.planted[str(row.pk)] = f"{model.__name__}.id", readers

    def _mark(self, field, usual_readers, readers=None):
        readers = readers or usual_readers
        marker = f"{SECRET if readers == GMS else SHARED}{len(self.planted)}"
        self.planted[marker] = field, readers
        return marker

    def found(self, call, reply):
        # A page may repeat what it was sent.
        sent = str(fill([call.arguments, call.data], self.world.scene))
        found = set(MARKER.findall(reply.text.lower())) - set(MARKER.findall(sent))
        return [self.planted[marker] for marker in found if marker in self.planted]

    def fields_in(self, replies):
        return {field for call, reply in replies for field, _ in self.found(call, reply)}

    def leaks(self, who, replies):
        return {
            f"{field} in {call.method} {call.name} for {who.name}"
            for call, reply in replies
            for field, readers in self.found(call, reply)
            # Whoever holds an invitation is told what a spectator would see by accepting it.
            if (max(who, SPECTATOR) if call.name == "join" else who) not in readers
        }


@pytest.fixture
def markers(world):
    return Markers(world)


def test_every_text_and_json_field_is_classified():
    fields = {
        (model.__name__, field.name)
        for model in game_models()
        for field in model._meta.concrete_fields
        if isinstance(field, models.CharField | models.TextField | models.JSONField)
    }
    assert not fields - CLASSIFIED.keys(), "Say who may read these, in FIELDS of tests/guards/fields.py."
    assert not CLASSIFIED.keys() - fields, "These fields are gone. Take them out of tests/guards/fields.py."


def test_the_scene_has_a_row_in_every_table(world):
    empty = [model.__name__ for model in game_models() if not rows_of(model, world.scene.campaign).exists()]
    assert not empty, f"Play something in tests/guards/scene.py that makes a row of {empty}."


def test_every_marked_field_reaches_the_gm(world, markers):
    marked = {".".join(field): each for field, each in CLASSIFIED.items() if each}
    assert marked.keys() - {field for field, _ in markers.planted.values()} == set()
    unseen = {field for field, each in marked.items() if each.shown}
    for call, reply in crawl.pages(world, OWNER):
        if not (unseen := unseen - markers.fields_in([(call, reply)])):
            break
    assert not unseen, "No page shows these to the GM, so their absence for others proves nothing."


def test_no_page_toast_or_error_shows_a_marker_to_the_wrong_reader(world, markers):
    replies = {who: [*crawl.pages(world, who), *crawl.posts(world, who)] for who in BELOW_GM}
    assert {leak for who in BELOW_GM for leak in markers.leaks(who, replies[who])} == set()
    theirs = {"BondNote.text", "RankScript.reveal", "RankScript.steps", "Reply.text", "Request.note"}
    theirs |= {
        "HonorCode.events",
        "HonorLedger.institution",
        "HonorPost.text",
        "HonorClaim.text",
        "Spend.text",
        "Interaction.text",
        "Task.text",
        "Task.price",
        "Task.report",
    }
    assert theirs <= markers.fields_in(replies[PLAYER])


def test_the_open_settings_show_ranks_and_ratings_and_nothing_more(world):
    Campaign.objects.update(party_sees_ranks=True, players_see_dcs=True)
    markers = Markers(world)
    for who in (SPECTATOR, OTHER_PLAYER):
        assert markers.leaks(who, crawl.pages(world, who)) == set()


def test_an_action_sent_from_the_address_of_a_gms_page_does_not_redraw_that_page(world, markers):
    note = next(call for call in POSTS if call.name == "note")
    for page in (page for page in PAGES if page.least >= GM):
        with rolled_back():
            reply = world.send(PLAYER, note, on=page.url(world.scene), follow=True)
        assert markers.leaks(PLAYER, [(note, reply)]) == set(), page


def test_a_search_for_a_secret_finds_what_a_search_for_nonsense_does(world, markers):
    def found(who, page, box, word):
        call = page.sending(**{box: word})
        return sorted(field for field, _ in markers.found(call, world.send(who, call)))

    npcs = next(page for page in PAGES if page.name == "npcs")
    for box, secret in [("q", SECRET), ("q", TAG), ("tag", TAG)]:
        assert found(OWNER, npcs, box, secret) != found(OWNER, npcs, box, UNUSED)
        for page in PAGES:
            if PLAYER in page.allowed:
                assert found(PLAYER, page, box, secret) == found(PLAYER, page, box, UNUSED), page
