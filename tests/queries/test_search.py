import pytest
from django.db import connection

from campaign.actions import bonds, journal, npcs
from campaign.queries import npcs as npc_queries
from campaign.queries import search
from rules.bonds import Affinity
from tests.factories import NPCFactory, PCFactory


def found(seat, q):
    return search.find(seat.look(), q)


def lines(seat, q):
    return [line.kind for entry in found(seat, q).journal.entries for line in entry.lines]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Éowyn", "EOWYN"),
        ("Zoe", "zoë"),
        ("Łukasz Ørsted", "orsted lukasz"),
        ("Groß", "gross"),
        ("O’Hara", "o'hara"),
        ("Фёдор Иванов", "федор ИВАН"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΥΣ"),
        ("織田信長", "信長"),
        ("ガンダルフ", "ｶﾞﾝ"),
        ("김민준", "민준"),
        ("100% Sure_Thing", "100% e_t"),
    ],
)
def test_a_name_is_found_whatever_its_case_accents_or_script(cast, name, typed):
    NPCFactory(campaign=cast.campaign, name=name)
    PCFactory(campaign=cast.campaign, name=name)
    hits = found(cast.bren_player, typed)
    assert [each.name for each in (*hits.pcs, *hits.npcs)] == [name, name]


def test_wildcards_are_only_text(cast):
    assert found(cast.gm, "%").npcs == found(cast.gm, "_").npcs == []


def test_names_sort_alike_on_both_databases_and_in_python(cast):
    ordered = ["al zed", "Al-Amin", "Álba", "alda", "Ørn", "Zed", "Анна", "ёж", "Яков", "山田"]
    for name in reversed(ordered):
        NPCFactory(campaign=cast.campaign, name=name, tags=["x"])
        PCFactory(campaign=cast.campaign, name=name)
    viewer = cast.gm.look()
    assert [row.face.name for row in npc_queries.for_gm(viewer, npc_queries.Search(tag="x")).items] == ordered
    assert [pc.name for pc in viewer.party if pc.name in ordered] == ordered


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one order.")
def test_the_order_does_not_depend_on_the_servers_language(db):
    with connection.cursor() as cursor:
        columns = connection.introspection.get_table_description(cursor, "campaign_npc")
    assert [column.collation for column in columns if column.name == "sort_name"] == ["C"]


def test_a_name_that_begins_so_comes_first(cast):
    NPCFactory(campaign=cast.campaign, name="Orn the Elder")
    assert [face.name for face in found(cast.gm, "orn").npcs] == ["Orn the Elder", "Maelis Orn"]


def test_a_line_is_found_by_its_text_its_reply_or_whom_it_is_about_until_it_is_undone(cast, table):
    table.send("A jar of crème fraîche")
    rated = table.rate(15, reply="Спасибо!")
    assert lines(cast.bren_player, "CREME") == ["gift", "request_sent"]
    assert lines(cast.bren_player, "спасибо bren dray") == ["gift"]
    assert lines(cast.isaude_player, "creme") == []
    journal.undo(cast.gm.act(), rated.id)
    assert lines(cast.gm, "спасибо") == []


def test_a_line_is_found_by_the_words_that_it_is_told_in(cast, table):
    table.level_up()
    table.rank_up(1)
    assert lines(cast.bren_player, "reached level") == ["level_gained"]
    assert (lines(cast.bren_player, "failed"), lines(cast.bren_player, "passed")) == (["step"], [])


def test_a_line_is_found_by_its_opening_as_it_is_printed(cast, table):
    table.give(20)
    assert "gift" in lines(cast.bren_player, "Bren’s gift to Captain Dray:")


def test_a_pasted_line_is_found_whole_and_every_word_counts(cast, table):
    table.send("One two three four five six seven eight")
    assert lines(cast.gm, "one two three four five six seven eight Dray!") == ["request_sent"]
    assert lines(cast.gm, "one two three four five six seven eight nine") == []
    assert lines(cast.bren_player, " ".join("abcdefghijklmnopqrstuvwxyz0123456789αβγδεζηθικλμνξ")) == []


def test_an_affinitys_line_is_marked_for_the_gm_while_it_is_hidden(cast, table):
    def marked():
        entries = found(cast.gm, "affinity good").journal.entries
        return [line.gm_only for entry in entries for line in entry.lines if line.kind == "affinity"]

    bonds.set_terms(cast.gm.act(), *table.ids, affinity=Affinity.GOOD)
    assert marked() == [False]
    bonds.set_terms(cast.gm.act(), *table.ids, affinity_hidden=True)
    assert marked() == [True]


def test_only_a_gm_finds_an_npc_by_what_was_written_about_them(cast, table):
    npcs.edit_npc(cast.gm.act(), cast.dray.id, notes="A cultist of Zon-Kuthon.", likes="Añejo")
    table.write(3, reveal="Hates the duke, and every cultist.")
    dray = cast.dray.id, "Captain Dray"
    assert found(cast.gm, "CULTIST").prep == [(*dray, None), (*dray, 3)]
    assert found(cast.gm, "anejo kuthon").prep == [(*dray, None)]
    assert found(cast.gm, "hates the duke").prep == [(*dray, 3)]
    assert found(cast.bren_player, "cultist").prep == []


def test_older_lines_are_left_to_the_journals_own_search(cast, table, monkeypatch):
    table.send("A jar of honey")
    assert not found(cast.gm, "honey").more_in_journal
    table.rate(15)
    monkeypatch.setattr(search, "LATEST_ENTRIES", 1)
    assert lines(cast.gm, "honey") == ["gift"]
    assert found(cast.gm, "honey").more_in_journal


def test_a_player_cannot_find_a_rating_a_tag_or_a_stranger(cast, table):
    table.give(15)
    npcs.edit_npc(cast.gm.act(), cast.dray.id, tags=["traitor"])
    npcs.edit_npc(cast.gm.act(), cast.hesk.id, met=True)
    npcs.edit_npc(cast.gm.act(), cast.hesk.id, met=False)
    for word in ("good", "traitor", "hesk"):
        assert (found(cast.bren_player, word).npcs, lines(cast.bren_player, word)) == ([], [])
    assert [face.name for face in found(cast.gm, "traitor").npcs] == ["Captain Dray"]


def test_a_task_is_found_by_its_own_player_and_the_gm(cast, town):
    town.grant(3)
    town.ask()
    seats = (cast.gm, cast.bren_player, cast.isaude_player)
    assert [len(found(seat, "GATE dray").tasks) for seat in seats] == [1, 1, 0]
