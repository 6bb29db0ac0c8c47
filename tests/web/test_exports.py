import csv
from io import StringIO

import pytest

from campaign.actions import npcs
from tests.factories import RelationshipFactory


def cells(seat, subject):
    return list(csv.reader(StringIO(seat.get("export_csv", subject).content.decode("utf-8-sig"))))


def test_the_grid_holds_only_what_the_viewer_may_see(cast):
    RelationshipFactory(pc=cast.bren, npc=cast.dray, rank=2)
    RelationshipFactory(pc=cast.isaude, npc=cast.dray, rank=5)
    everything = cells(cast.gm, "bonds")
    assert [row[:3] for row in everything[:3]] == [
        ["NPC", "Bren rank", "Isaude rank"],
        ["Captain Dray", "2", "5"],
        ["Hesk", "0", "0"],
    ]
    own = cells(cast.bren_player, "bonds")
    assert [row[:2] for row in own] == [["NPC", "Bren rank"], ["Captain Dray", "2"], ["Maelis Orn", "0"]]
    assert own[0][2:] == ["Bren points"]


def test_a_player_exports_only_their_own_ledger(cast):
    assert [(row[0], row[-1]) for row in cells(cast.gm, "honor")[1:]] == [("Bren", "17"), ("Isaude", "21")]
    assert [row[0] for row in cells(cast.bren_player, "honor")[1:]] == ["Bren"]


@pytest.mark.parametrize("name", ["=1+1", "+cmd", "-2", "@SUM(A1)", "＝1"])
def test_text_that_looks_like_a_formula_stays_text(cast, name):
    npcs.add_npcs(cast.gm.act(), names=[(name, "")], met=True)
    for subject in ("bonds", "journal"):
        found = [cell for row in cells(cast.gm, subject) for cell in row if name in cell]
        assert found
        assert not any(cell.startswith(name) for cell in found)
