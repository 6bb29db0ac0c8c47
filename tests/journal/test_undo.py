from campaign.actions import campaigns, deeds, npcs, pcs, requests, story
from campaign.actions.journal import HasDependents, redo, undo
from campaign.actions.portraits import Picture
from campaign.journal.undo import dependents, redoable
from campaign.models import NPC, BondNote, Entry, Line, RequestKind
from tests.actions.scenes import fresh, game_state, read_by, refused


def undo_all(cast, entry):
    return undo(cast.gm.act(), entry.id, seen=fresh(cast.campaign).revision)


def resting_on(entry):
    return list(Entry.objects.filter(id__in=dependents(entry)).order_by("revision"))


def test_undoing_a_rating_puts_the_gift_back_in_the_inbox_and_erases_no_history(cast, table):
    table.send(then_rank_up=True)
    before = game_state()
    rated = table.rate(9, reply="Much obliged.")
    undoing = undo(cast.gm.act(), rated.id)
    assert game_state() == before
    assert (fresh(rated).undone_by, rated.lines.count(), Entry.objects.count()) == (undoing, 2, 3)


def test_an_undone_rank_gives_back_its_try_and_pays_once_when_won_again(cast, table):
    undo(cast.gm.act(), table.rank_up(20).id)
    assert (table.bond.rank, table.xp()) == (0, 0)
    table.rank_up(20)
    assert (table.bond.rank, table.xp()) == (1, 135)


def test_undoing_a_level_unravels_the_pick_the_rank_and_the_xp_that_rest_on_it(cast, table):
    before = game_state()
    level = table.level_up()
    pick, rank = table.spend(cast.dray), table.rank_up(2)
    assert resting_on(level) == [pick, rank]
    with refused("Later entries rest on this one", kind=HasDependents):
        undo(cast.gm.act(), level.id)
    undo_all(cast, level)
    assert game_state() == before


def test_what_came_to_rest_on_an_entry_after_the_gm_looked_must_be_shown_first(cast, table):
    first, seen = table.deed(1), table.deed(1).revision
    table.give(4)
    with refused("Later entries rest on this one", kind=HasDependents):
        undo(cast.gm.act(), first.id, seen=seen)


def test_other_bonds_and_the_players_notes_survive_an_undo(cast, table):
    gift = table.give(4)
    story.write_note(cast.bren_player.act(), *table.ids, text="He liked it.")
    deeds.record_deed(cast.gm.act(), pc_ids=[cast.isaude.id], points={cast.dray.id: 2})
    undo(cast.gm.act(), gift.id)
    assert (table.bond.points, cast.pair(cast.isaude, cast.dray).bond.points) == (2, 4)
    assert BondNote.objects.get().text == "He liked it."


def test_a_past_roll_stands_when_what_it_only_read_is_undone(cast, table):
    boast = pcs.edit_sheet(cast.bren_player.act(), cast.bren.id, numbers={"Diplomacy": 18})
    rule = campaigns.change_settings(cast.gm.act(), default_dc_base=17)
    table.rank_up(1)
    undo(cast.gm.act(), boast.id)
    undo(cast.gm.act(), rule.id)
    assert (fresh(cast.bren).numbers, table.bond.rank) == ({"Diplomacy": 8}, 1)
    assert (fresh(cast.campaign).default_dc_base, fresh(cast.campaign).revision) == (10, 5)


def test_an_entry_already_undone_holds_nothing_up(cast, table):
    first, second = table.deed(1), table.deed(2)
    undo(cast.gm.act(), second.id)
    undo(cast.gm.act(), first.id)
    assert table.bond.points == 2


def test_a_slip_and_the_entry_that_cancelled_it_can_be_struck_out_together(cast, table):
    table.deed(1)
    slip, mended = table.deed(5), table.deed(-5)
    undoing = undo_all(cast, slip)
    assert (fresh(slip).undone_by.id, fresh(mended).undone_by.id) == (undoing.id, undoing.id)
    assert table.bond.points == 3


def test_undoing_an_npc_takes_all_that_refers_to_them_and_redo_brings_it_back(cast, table):
    before = game_state()
    added = npcs.add_npc(cast.gm.act(), name="Odo", met=True, portrait=Picture(b"s", b"l"))
    odo = NPC.objects.get(name="Odo")
    story.write_rank(cast.gm.act(), odo.id, 1, steps=[], reveal="He hums.")
    table.ids = cast.bren.id, odo.id
    table.rank_up(20, reply="Hm hm.")
    after = game_state()
    undoing = undo_all(cast, added)
    assert (game_state(), read_by(cast.bren_player)) == (before, [])
    redo(cast.gm.act(), undoing.id)
    assert game_state() == after


def test_undoing_an_advance_brings_back_the_old_tries_and_drops_the_carried_ones(cast, table):
    table.give(1)
    before = game_state()
    undo(cast.gm.act(), table.advance(cast.bren, name="The ford").id)
    assert game_state() == before
    with refused("has been tried"):
        table.send()


def test_advancing_again_after_an_undo_gives_no_second_try(cast, table):
    advance = table.advance()
    table.give(1)
    undo(cast.gm.act(), advance.id)
    table.advance()
    with refused("has been tried"):
        table.send()


def test_a_gift_sent_on_a_granted_try_rests_on_the_grant(cast, table):
    table.give(1)
    before = game_state()
    grant = requests.grant_try(cast.gm.act(), *table.ids, kind=RequestKind.GIFT, reason="His birthday")
    second, rated = table.send(), table.rate(9)
    assert resting_on(grant) == [second, rated]
    undo_all(cast, grant)
    assert game_state() == before


def test_a_gift_sent_on_a_freed_try_rests_on_the_withdrawal(cast, table):
    table.send()
    before = game_state()
    withdrawal = table.on_request(requests.withdraw_request, cast.bren_player.act())
    second = table.send("A whetstone")
    assert resting_on(withdrawal) == [second]
    undo_all(cast, withdrawal)
    assert game_state() == before


def test_a_redo_brings_back_the_same_dice_and_can_be_undone_again(cast, table):
    gift, rank = table.give(9), table.rank_up(2)
    after = game_state()
    redo(cast.gm.act(), undo_all(cast, gift).id)
    assert game_state() == after
    assert (fresh(gift).undone_by, resting_on(gift), redoable(cast.campaign.id)) == (None, [rank], None)
    undo_all(cast, gift)
    assert (table.bond.rank, table.bond.points, table.xp()) == (0, 2, 0)


def test_a_redo_outlasts_unrelated_play_but_not_a_change_to_its_rows(cast, table):
    table.deed(1)
    undoing = undo(cast.gm.act(), table.deed(2).id)
    table.advance()
    assert redoable(cast.campaign.id) == undoing
    table.deed(4)
    with refused("Only the latest undo can be redone"):
        redo(cast.gm.act(), undoing.id)


def test_only_the_latest_undo_is_redone(cast, table):
    deed, advance = table.deed(1), table.advance()
    earlier = undo(cast.gm.act(), deed.id)
    undo(cast.gm.act(), advance.id)
    with refused("Only the latest undo can be redone"):
        redo(cast.gm.act(), earlier.id)


def test_a_redo_cannot_put_two_gifts_on_one_try(cast, table):
    undoing = undo(cast.gm.act(), table.send().id)
    table.send("A whetstone")
    with refused("clashes with something that has happened since"):
        redo(cast.gm.act(), undoing.id)


def test_an_undo_names_only_whom_the_whole_entry_was_about(cast):
    deed = deeds.record_deed(cast.gm.act(), pc_ids=[cast.bren.id, cast.isaude.id], points={cast.dray.id: 1})
    told = Line.objects.get(entry=undo(cast.gm.act(), deed.id))
    assert (told.pc_id, told.npc_id) == (None, cast.dray.id)
