import pytest

from campaign import limits
from campaign.actions import pcs
from campaign.actions.portraits import Picture
from campaign.models import PC, SheetChange
from tests.actions.scenes import fresh, not_found, refused, said


def edit(cast, **values):
    return pcs.edit_sheet(cast.bren_player.act(), cast.bren.id, **values)


def asked():
    return list(SheetChange.objects.values_list("level", "charisma"))


def test_a_new_pc_keeps_numbers_under_their_proper_names_and_starts_with_no_picks(cast, table):
    numbers = {"sense  motive": 6, "knowledge (LOCAL)": None, "wisdom": 13}
    pcs.add_pc(cast.gm.act(), name="Tobit", level=5, charisma=16, numbers=numbers)
    tobit = PC.objects.get(name="Tobit")
    assert tobit.numbers == {"Sense Motive": 6, "Knowledge (local)": None, "Wisdom": 13}
    assert table.unspent(tobit) == []


@pytest.mark.parametrize(
    ("values", "words", "field"),
    [
        ({"name": ""}, "cannot be blank", "name"),
        ({"level": 21}, "from 1 to 20", "level"),
        ({"charisma": 0}, "from 1 to 99", "charisma"),
        ({"numbers": {"Wisdom": 0}}, "Wisdom runs from 1 to 99", "Wisdom"),
        ({"numbers": {"Will": None}}, "Only a skill can be untrained", "Will"),
    ],
)
def test_an_impossible_sheet_is_refused(cast, values, words, field):
    with refused(words, field):
        pcs.add_pc(cast.gm.act(), **{"name": "Tobit", "level": 1, "charisma": 10} | values)


def test_a_full_party_takes_nobody_more(cast, monkeypatch):
    monkeypatch.setattr(limits, "PCS", 2)
    with refused("at most 2 PCs"):
        pcs.add_pc(cast.gm.act(), name="Tobit", level=1, charisma=10)


def test_a_players_edits_count_at_once_and_the_journal_lists_them(cast):
    entry = edit(cast, classes="Ranger", numbers={"Diplomacy": 9, "Bluff": None})
    assert said(entry, "sheet_edited")["changes"] == [
        ["classes", "", "Ranger"],
        ["Diplomacy", 8, 9],
        ["Bluff", "", "untrained"],
    ]


def test_level_and_charisma_wait_for_the_gm_while_the_rest_is_saved(cast):
    edit(cast, level=4, charisma=15, numbers={"Diplomacy": 9, "Charisma": 30})
    bren = fresh(cast.bren)
    assert (bren.level, bren.sheet.numbers, asked()) == (3, {"Diplomacy": 9, "Charisma": 14}, [(4, 15)])


def test_level_and_charisma_can_be_asked_for_one_at_a_time(cast):
    edit(cast, level=4)
    edit(cast, charisma=15)
    edit(cast, classes="Ranger")
    assert asked() == [(4, 15)]


def test_typing_the_old_values_again_takes_the_request_back(cast):
    edit(cast, level=4, charisma=14)
    edit(cast, level=3, charisma=14)
    assert asked() == []


def test_a_player_cannot_ask_for_a_level_that_does_not_exist(cast):
    with refused("from 1 to 20", "level"):
        edit(cast, level=21, charisma=14)


def test_the_gms_edit_of_a_level_is_a_correction_and_gives_no_picks(cast, table):
    pcs.edit_sheet(cast.gm.act(), cast.bren.id, level=6, charisma=18)
    assert (fresh(cast.bren).level, table.unspent(), asked()) == (6, [], [])


def test_a_player_neither_adds_a_pc_nor_edits_anothers(cast):
    with not_found():
        pcs.add_pc(cast.bren_player.act(), name="Tobit", level=1, charisma=10)
    with not_found():
        pcs.edit_sheet(cast.bren_player.act(), cast.isaude.id, name="Izzy")


def test_a_player_hangs_a_portrait_and_takes_it_down(cast):
    edit(cast, portrait=Picture(b"small", b"large"))
    assert bytes(fresh(cast.bren).portrait.large) == b"large"
    edit(cast, remove_portrait=True)
    assert fresh(cast.bren).portrait is None


def test_two_pcs_cannot_share_a_name(cast):
    with refused("Another PC has that name", "name"):
        pcs.add_pc(cast.gm.act(), name="brén", level=1, charisma=10)
    with refused("Another PC has that name", "name"):
        pcs.edit_sheet(cast.bren_player.act(), cast.bren.id, name="Isaude")
