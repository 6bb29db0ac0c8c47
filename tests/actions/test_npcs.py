import pytest

from campaign import access, limits
from campaign.actions import npcs
from campaign.actions.portraits import Picture
from campaign.models import NPC
from tests.actions.scenes import not_found, read_by, refused, said


def known_to(seat):
    return sorted(npc.name for npc in access.npcs(seat.look()))


def test_a_new_npc_is_unknown_until_the_party_meets_them(cast):
    npcs.add_npc(cast.gm.act(), name="Wendell")
    assert (known_to(cast.bren_player), read_by(cast.bren_player)) == (["Captain Dray", "Maelis Orn"], [])
    npcs.edit_npc(cast.gm.act(), NPC.objects.get(name="Wendell").id, met=True, notes="A spy.")
    assert [(line.kind, line.npc) for line in read_by(cast.bren_player)] == [("introduced", "Wendell")]


def test_a_pasted_list_adds_everyone_in_one_entry(cast):
    entry = npcs.add_npcs(cast.gm.act(), names=[("Éla", "Smith"), ("Odo", "")], met=True, tags=["Docks"])
    added = NPC.objects.filter(tag_terms=",docks,").order_by("sort_name")
    assert list(added.values_list("sort_name", "title", "met")) == [("ela", "Smith", True), ("odo", "", True)]
    assert entry.lines.count() == 2


def test_one_bad_name_refuses_the_whole_list(cast):
    with refused("at most 100 characters"):
        npcs.add_npcs(cast.gm.act(), names=[("Odo", ""), ("a" * 101, "")], met=True)


def test_a_list_that_would_overfill_the_campaign_is_refused(cast, monkeypatch):
    monkeypatch.setattr(limits, "NPCS", 4)
    with refused("at most 4 NPCs", "names"):
        npcs.add_npcs(cast.gm.act(), names=[("Éla", ""), ("Odo", "")], met=True)


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"name": ""}, "name"),
        ({"link": "not an address"}, "link"),
        ({"track": "sideways"}, "track"),
        ({"figures": [1, 2, 3]}, "figures"),
    ],
)
def test_a_bad_npc_is_refused_and_its_portrait_is_not_kept(cast, values, field):
    with refused("", field):
        npcs.add_npc(cast.gm.act(), portrait=Picture(b"s", b"l"), **{"name": "Odo"} | values)


def test_an_npc_met_late_can_have_figures_of_their_own(cast, table):
    table.stand_at(2, 7)
    npcs.edit_npc(cast.gm.act(), cast.dray.id, figures=[1, 2, 3, 4, 5, 6, 7, 8, 9, 10])
    assert (table.bond.rank, table.bond.points, table.bond.surplus) == (2, 4, 1)
    assert cast.pair(cast.bren, cast.maelis).bond.needed == 2
    npcs.edit_npc(cast.gm.act(), cast.dray.id, figures=None)
    assert table.bond.points == 7


def test_turning_reserved_takes_nothing_from_a_bond_under_way(cast, table):
    table.deed(1)
    npcs.edit_npc(cast.gm.act(), cast.dray.id, track="reserved")
    assert (table.bond.points, cast.pair(cast.isaude, cast.dray).bond.points) == (3, 0)


def test_the_journal_names_only_the_fields_that_changed(cast):
    entry = npcs.edit_npc(cast.gm.act(), cast.dray.id, name="Captain Dray", likes="Tobacco")
    assert said(entry, "npc_edited") == {"fields": ["likes"]}


def test_a_player_cannot_edit_an_npc(cast):
    with not_found():
        npcs.edit_npc(cast.bren_player.act(), cast.dray.id, name="Captain Dreary")
