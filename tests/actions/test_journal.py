"""Who may undo what, and who hears of it. The mechanics of undo are in tests/journal."""

from campaign.actions import fates, members, pcs, story
from campaign.actions.journal import redo, undo
from tests.actions.scenes import fresh, not_found, read_by, refused


def test_a_player_undoes_their_own_pick(cast, table):
    table.level_up()
    undo(cast.bren_player.act(), table.spend(cast.dray).id)
    assert (table.bond.points, table.unspent()) == (2, [4, 4])
    assert read_by(cast.bren_player)[0].data == {"what": "spending picks"}


def test_a_pick_that_a_roll_has_used_is_for_the_gm_to_undo(cast, table):
    table.level_up()
    spent = table.spend(cast.dray)
    rolled = table.rank_up(2)
    with refused("only the GM can undo this"):
        undo(cast.bren_player.act(), spent.id, seen=rolled.revision)


def test_a_player_cannot_undo_a_die(cast, table):
    table.rank_up(hand_over=True)
    for entry in (table.roll(1), table.send(die=1)):
        with refused("Only the GM can undo this"):
            undo(cast.bren_player.act(), entry.id)


def test_a_player_cannot_undo_what_someone_else_did(cast):
    entry = pcs.edit_sheet(cast.gm.act(), cast.bren.id, classes="Ranger")
    with not_found():
        undo(cast.bren_player.act(), entry.id)


def test_a_player_cannot_undo_for_a_pc_that_is_no_longer_theirs(cast, table):
    entry = story.write_note(cast.bren_player.act(), *table.ids, text="Ask about the Petrel.")
    members.assign_pc(cast.gm.act(), cast.bren.id, member_id=None)
    with not_found():
        undo(cast.bren_player.act(), entry.id)


def test_an_announcement_that_is_undone_is_a_secret_again(cast):
    fates.set_fate(cast.gm.act(), cast.dray.id, fate="hostile")
    slip = fates.set_fate(cast.gm.act(), cast.dray.id, fate="hostile", announced=True)
    undo(cast.gm.act(), slip.id)
    assert (fresh(cast.dray).fate, read_by(cast.bren_player)) == ("hostile", [])


def test_an_entry_is_undone_once_and_an_undo_is_only_redone_by_a_gm(cast, table):
    deed = table.deed(1)
    undoing = undo(cast.gm.act(), deed.id)
    with refused("undone already"):
        undo(cast.gm.act(), deed.id)
    with refused("This cannot be undone"):
        undo(cast.gm.act(), undoing.id)
    with not_found():
        redo(cast.bren_player.act(), undoing.id)
