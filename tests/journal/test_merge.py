from campaign.actions import bonds, npcs, pcs, story
from campaign.actions.journal import undo
from campaign.journal import Basis, Clash
from campaign.models import SheetChange
from tests.actions.scenes import fresh, refused

OPENED = Basis(seen=0)


def save_dray(cast, basis=None, **typed):
    return npcs.edit_npc(cast.gm.act(), cast.dray.id, basis=basis, **{"likes": "", "notes": ""} | typed)


def save_sheet(cast, basis=None, **numbers):
    values = {"level": 3, "charisma": 14, "numbers": numbers}
    return pcs.edit_sheet(cast.bren_player.act(), cast.bren.id, basis=basis, **values)


def clashing():
    return refused("Someone else changed this", kind=Clash)


def test_two_gms_who_edit_different_fields_both_keep_their_work(cast):
    save_dray(cast, OPENED, likes="Tobacco")
    save_dray(cast, OPENED, notes="Owes the guild.")
    assert (fresh(cast.dray).likes, fresh(cast.dray).notes) == ("Tobacco", "Owes the guild.")


def test_the_second_to_edit_one_field_is_shown_the_others_text_and_may_insist(cast):
    save_dray(cast, OPENED, likes="Tobacco", notes="Owes the guild.")
    with clashing() as clash:
        save_dray(cast, OPENED, likes="Rum")
    assert clash.value.theirs == {"likes": "Tobacco"}
    save_dray(cast, Basis(0, accepted=clash.value.revision), likes="Rum")
    assert (fresh(cast.dray).likes, fresh(cast.dray).notes) == ("Rum", "Owes the guild.")


def test_insisting_does_not_overwrite_an_edit_made_since_the_warning(cast):
    warned = save_dray(cast, likes="Tobacco").revision
    save_dray(cast, likes="Maps")
    with clashing() as clash:
        save_dray(cast, Basis(0, accepted=warned), likes="Rum")
    assert clash.value.theirs == {"likes": "Maps"}


def test_two_who_type_the_same_do_not_clash(cast):
    save_dray(cast, OPENED, likes="Tobacco")
    assert save_dray(cast, OPENED, likes="Tobacco") is None


def test_an_edit_that_was_undone_meanwhile_is_no_clash(cast):
    undo(cast.gm.act(), save_dray(cast, likes="Tobacco").id)
    save_dray(cast, OPENED, likes="Rum")
    assert fresh(cast.dray).likes == "Rum"


def test_a_sheet_merges_number_by_number(cast, table):
    table.give(4, check="Bluff", numbers={"Bluff": 3})
    save_sheet(cast, OPENED, Swim=2)
    assert fresh(cast.bren).numbers == {"Bluff": 3, "Swim": 2}


def test_a_sheet_clashes_on_the_one_number_that_both_changed(cast):
    save_sheet(cast, Diplomacy=9, Bluff=1)
    with clashing() as clash:
        save_sheet(cast, OPENED, Diplomacy=10, Swim=2)
    assert clash.value.theirs == {"Diplomacy": 9}


def test_a_sheet_opened_before_a_level_up_does_not_ask_for_the_old_level(cast, table):
    table.level_up()
    save_sheet(cast, OPENED, Diplomacy=9)
    assert (fresh(cast.bren).level, SheetChange.objects.count()) == (4, 0)


def test_notes_begun_on_two_phones_clash(cast, table):
    story.write_note(cast.bren_player.act(), *table.ids, text="He hums.", basis=OPENED)
    with clashing() as clash:
        story.write_note(cast.bren_player.act(), *table.ids, text="He limps.", basis=OPENED)
    assert clash.value.theirs == {"text": "He hums."}


def test_affinity_set_from_an_old_page_keeps_the_points_won_since(cast, table):
    table.give(9)
    bonds.set_terms(cast.gm.act(), *table.ids, basis=OPENED, affinity=2, met=None)
    assert (table.bond.points, table.bond.affinity) == (4, 2)
