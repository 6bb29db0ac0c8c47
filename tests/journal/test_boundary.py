from dataclasses import replace

import pytest

from campaign.actions import deeds, gifts, npcs
from campaign.actions.gifts import Rating
from campaign.actions.journal import undo
from campaign.models import Entry, Touch
from rules.gifts import Quality
from tests.actions.scenes import changing_nothing, fresh, not_found, refused
from tests.cast import Cast
from tests.factories import UserFactory


def give(act, cast, **rating):
    rating = Rating(Quality.GOOD, **rating)
    return gifts.give_gift(act, cast.bren.id, cast.dray.id, check="Diplomacy", rating=rating)


def test_an_entry_records_who_when_and_each_changed_field(cast, table):
    table.deed(1)
    table.advance()
    entry = fresh(table.deed(2))
    assert (entry.action, entry.author, entry.revision) == ("record_deed", cast.gm.user.username, 3)
    assert (entry.milestone, entry.chapter, entry.position, fresh(cast.campaign).revision) == (2, 1, 2, 3)
    assert list(entry.touches.values_list("model", "effect", "before", "after")) == [
        ("Relationship", Touch.Effect.EDITED, {"progress": 1}, {"progress": 3})
    ]


def test_a_double_click_returns_the_first_result_and_rolls_no_second_die(cast):
    act = cast.gm.act(4)
    first = give(act, cast)
    with changing_nothing():
        assert give(act, cast) == first


def test_a_retry_that_arrives_after_the_undo_does_not_do_it_again(cast, table):
    act = cast.gm.act(4)
    undo(cast.gm.act(), give(act, cast).id)
    give(act, cast)
    assert table.bond.points == 2


def test_a_refused_form_can_be_put_right_and_sent_under_the_same_key(cast, table):
    act = cast.gm.act()
    with refused("A d20 shows 1 to 20"):
        give(act, cast, die=21)
    give(act, cast, die=4)
    assert table.bond.points == 3


def test_a_key_spent_on_something_else_is_refused_rather_than_passed_off_as_done(cast, table):
    act, other = cast.gm.act(4), Cast()
    give(act, cast)
    with refused("Reload the page"):
        npcs.add_npc(act, name="Odo")
    with refused("Reload the page"):
        give(replace(other.gm.act(4), key=act.key), other)


def test_a_key_does_not_fetch_another_members_entry(cast, table):
    act = cast.gm.act()
    deeds.claim_deed(act, *table.ids, text="I held the gate.")
    with refused("Reload the page"):
        deeds.claim_deed(replace(cast.bren_player.act(), key=act.key), *table.ids, text="Me too.")


def test_a_save_that_changes_nothing_leaves_no_entry_and_wakes_no_browser(cast):
    with changing_nothing():
        assert npcs.edit_npc(cast.gm.act(), cast.dray.id, name="Captain Dray") is None


def test_an_outsider_can_do_nothing(cast):
    act = replace(cast.gm.act(4), user=UserFactory())
    with not_found():
        give(act, cast)


def test_another_campaigns_characters_and_entries_do_not_exist(cast):
    other = Cast()
    theirs = give(other.gm.act(4), other)
    with not_found():
        give(cast.gm.act(4), other)
    with not_found():
        undo(cast.gm.act(), theirs.id)


def test_a_crash_while_writing_leaves_no_half_entry(cast, monkeypatch):
    def full_disk(*_):
        raise OSError("No space left")

    monkeypatch.setattr("campaign.journal.rows.write", full_disk)
    with changing_nothing(), pytest.raises(OSError, match="No space left"):
        give(cast.gm.act(4), cast)
    assert Entry.objects.count() == 0
