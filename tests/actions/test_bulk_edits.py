import pytest

from campaign import limits
from campaign.actions import bulk_edits, journal, npcs
from campaign.actions.bulk_edits import Edit
from campaign.models import NPC, Request
from tests.actions.scenes import fresh, game_state, read_by, refused, said


def edit(cast, what, *tags):
    everyone = [cast.dray.id, cast.maelis.id, cast.hesk.id]
    return bulk_edits.edit_npcs(cast.gm.act(), npc_ids=everyone, edit=what, tags=tags)


def test_introducing_many_tells_the_party_only_of_those_who_are_new(cast):
    assert said(edit(cast, Edit.INTRODUCE), "npcs_edited")["count"] == 1
    assert [(line.kind, line.npc) for line in read_by(cast.spectator)] == [("introduced", "Hesk")]
    assert edit(cast, Edit.INTRODUCE) is None


def test_a_tag_is_added_once_and_removed_whatever_its_case(cast):
    npcs.edit_npc(cast.gm.act(), cast.dray.id, tags=["Docks", "navy"])
    with refused("Give a tag", "tags"):
        edit(cast, Edit.TAG)
    edit(cast, Edit.TAG, "docks")
    assert (fresh(cast.dray).tags, fresh(cast.hesk).tags) == (["Docks", "navy"], ["docks"])
    edit(cast, Edit.UNTAG, "DOCKS")
    assert (fresh(cast.dray).tags, fresh(cast.hesk).tags) == (["navy"], [])


def test_archiving_many_withdraws_their_requests_and_is_one_undo(cast, table):
    table.send()
    before = game_state()
    entry = edit(cast, Edit.ARCHIVE)
    assert (NPC.objects.filter(archived=True).count(), Request.objects.get().status) == (3, "withdrawn")
    journal.undo(cast.gm.act(), entry.id)
    assert game_state() == before


def test_every_page_of_a_search_can_be_edited_at_once(cast):
    npcs.add_npcs(cast.gm.act(), names=[(f"Cultist {number}", "") for number in range(90)], met=False)
    cast.gm.post("edit_npcs", edit="away", every_page="on", q="cultist", npc_ids=cast.dray.id)
    assert (NPC.objects.filter(available=False).count(), fresh(cast.dray).available) == (90, True)


@pytest.mark.parametrize(
    ("tags", "why"),
    [
        (["docks, navy"], "comma"),
        (["x" * (limits.NAME + 1)], "100 characters"),
        ([str(number) for number in range(limits.TAGS + 1)], "100 tags"),
    ],
)
def test_tags_are_held_to_one_check_however_they_are_given(cast, tags, why):
    for give in (
        lambda: npcs.add_npc(cast.gm.act(), name="Odo", tags=tags),
        lambda: npcs.add_npcs(cast.gm.act(), names=[("Odo", "")], met=False, tags=tags),
        lambda: npcs.edit_npc(cast.gm.act(), cast.dray.id, tags=tags),
        lambda: edit(cast, Edit.TAG, *tags),
    ):
        with refused(why, "tags"):
            give()


def test_tagging_many_takes_none_of_them_over_the_limit(cast):
    npcs.edit_npc(cast.gm.act(), cast.dray.id, tags=[str(number) for number in range(limits.TAGS)])
    with refused("100 tags", "tags"):
        edit(cast, Edit.TAG, "docks")


def test_a_long_tag_from_an_import_can_be_kept_or_removed(cast):
    NPC.objects.filter(id=cast.dray.id).update(tags=[long := "x" * (limits.NAME + 1)])
    npcs.edit_npc(cast.gm.act(), cast.dray.id, tags=[long, "navy"])
    edit(cast, Edit.UNTAG, long)
    assert fresh(cast.dray).tags == ["navy"]
