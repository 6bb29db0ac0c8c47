"""Guard 2: a marker in every field reaches the GM, and nobody who may not read that field."""

import pytest
from django.db import models

from campaign import access
from campaign.models import Campaign
from tests.guards import crawl
from tests.guards.database import game_models, rolled_back, rows_of
from tests.guards.fields import CLASSIFIED
from tests.guards.markers import SECRET, UNUSED, Markers
from tests.guards.roles import GM, OTHER_PLAYER, OWNER, PLAYER, SPECTATOR, Who
from tests.guards.scene import TAG
from tests.guards.table import PAGES, POSTS

BELOW_GM = [who for who in Who if who < GM]


@pytest.fixture(scope="module")
def markers(built):
    """Planted once for the file, since working out each row's readers is slow."""
    return Markers(built)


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


@pytest.mark.parametrize("party_sees_ranks", [False, True])
def test_a_viewers_lanes_hold_every_line_that_they_may_read(world, party_sees_ranks):
    Campaign.objects.update(party_sees_ranks=party_sees_ranks)
    for seat in world.scene.seats.values():
        lines = access.lines(viewer := seat.look())
        assert {line for lane in access.lanes(viewer) for line in lines.filter(**lane)} == set(lines) != set()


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
    assert theirs | {"Proposal.text", "Lesson.name"} <= markers.fields_in(replies[PLAYER])
    assert {"Companion.biography", "Companion.tricks"} <= markers.fields_in(replies[SPECTATOR])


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


def test_the_api_tells_the_gm_all_that_the_pages_do(world, markers):
    shown = {".".join(field) for field, each in CLASSIFIED.items() if each and each.shown}
    # A token must not be a way to let someone else in.
    assert shown - markers.fields_in(crawl.api_reads(world, OWNER)) == {"Invitation.token", "Token.name"}


@pytest.mark.parametrize("who", [SPECTATOR, OTHER_PLAYER, PLAYER], ids=lambda who: who.name)
def test_the_api_shows_no_marker_to_the_wrong_reader(world, markers, who):
    replies = [*crawl.api_reads(world, who), *crawl.api_writes(world, who)]
    assert markers.leaks(who, replies) == set()
    assert {"NPC.description", "Line.data"} <= markers.fields_in(replies)
