"""What people type and paste into the forms is stored as they meant it."""

import pytest

from campaign.models import NPC, PC
from tests.web.pages import everything, form_values


def add_npc(cast, **fields):
    assert cast.gm.post("add_npc", name="Wren", track="open", **fields).status_code == 200
    return NPC.objects.get(name="Wren")


def test_a_sheet_reads_signs_and_spaces(cast):
    numbers = {"n:Diplomacy": "+7", "n:Bluff": "−2", "n:Climb": "", "u:Linguistics": "on"}
    cast.gm.post("add_pc", name=" Wren\u00a0 Oakes ", level=" 7 ", charisma="14.0", **numbers)
    pc = PC.objects.get(name="Wren Oakes")
    assert (pc.level, pc.charisma, pc.numbers) == (7, 14, {"Diplomacy": 7, "Bluff": -2, "Linguistics": None})


@pytest.mark.parametrize(
    "typed",
    ["1,2,3,4,5,6,7,8,9,2000", "1, 2, 3, 4, 5, 6, 7, 8, 9, 2,000", "1\t2\t3\t4\t5\t6\t7\t8\t9\t2,000"],
)
def test_ten_figures_are_read_whatever_keeps_them_apart(cast, typed):
    assert add_npc(cast, figures=typed).figures == [1, 2, 3, 4, 5, 6, 7, 8, 9, 2000]


def test_an_npc_s_tags_link_and_notes_are_tidied(cast):
    npc = add_npc(cast, tags=" docks,, ally ,docks", link="wiki.example/wren", notes=" One\r\nTwo\r\n")
    assert (npc.tags, npc.link, npc.notes) == (["docks", "ally"], "https://wiki.example/wren", "One\nTwo")


def test_a_browser_s_line_ends_do_not_count_twice_toward_the_limit(cast):
    assert len(add_npc(cast, notes="x\r\n" * 24_999 + "xx").notes) == 50_000


def test_pasted_names_are_previewed_and_then_added(cast):
    before, names = everything(), "\tName\tTitle\r\n\tWren\tferry pilot\r\n\tHesk\t"
    preview = cast.gm.post("paste_npcs", names=names, preview="on").text
    assert "<b>1 NPC</b>" in preview
    assert "already there: Hesk" in preview
    assert everything() == before
    cast.gm.post("paste_npcs", names=names, tags="docks", met="on")
    wren = NPC.objects.get(name="Wren")
    assert (wren.title, wren.tags, wren.met, NPC.objects.count()) == ("ferry pilot", ["docks"], True, 4)


def test_a_pasted_grid_with_an_empty_corner_gives_each_rank_to_the_pc_above_it(cast):
    before, text = everything(), "\tBren\tIsaude\r\nDray\t3/10\t\r\n"
    assert "<b>1 position</b>" in cast.gm.post("positions", text=text, preview="on").text
    assert everything() == before
    cast.gm.post("positions", text=text)
    bren, isaude = (cast.pair(pc, cast.dray).bond for pc in (cast.bren, cast.isaude))
    assert (bren.rank, bren.points, isaude.rank) == (3, 10, 0)


def test_saving_an_npc_s_form_untouched_changes_nothing(cast):
    npc = add_npc(
        cast, tags="docks, ally", notes='"A" & <b>\n\nB', figures="1 2 3 4 5 6 7 8 9 2000", met="on"
    )
    before, values = everything(), form_values(cast.gm.get("edit_npc", npc), "npc")
    assert cast.gm.post("edit_npc", npc, **values).status_code == 200
    assert everything() == before
