from campaign.actions import bonds
from campaign.actions.positions import Position, set_positions
from campaign.journal import Basis, Clash
from campaign.queries import story
from rules.bonds import Affinity
from tests.actions.scenes import not_found, refused, said
from tests.factories import NPCFactory


def place(table, basis=None, **values):
    return set_positions(table.cast.gm.act(), positions=[Position(*table.ids, **values)], basis=basis)


def test_a_rank_alone_starts_at_its_figure_reveals_its_story_and_pays_nothing(cast, table):
    for rank in (1, 3, 4):
        table.write(rank, reveal=f"Secret {rank}")
    place(table, rank=3)
    learned = story.of_pairs(cast.gm.look(), cast.bren, [cast.pair(cast.bren, cast.dray)])[0]
    assert (table.bond.points, [each.rank for each in learned.passages], table.xp()) == (9, [3, 1], 0)


def test_a_breakthrough_half_played_on_paper_is_finished_here(table):
    place(table, rank=3, points=13, affinity=Affinity.GOOD, failures=1, passed=2)
    rolled = said(table.rank_up(5), "step")
    assert (rolled["step"], rolled["roll"]["total"], table.bond.rank, table.xp()) == (3, 18, 4, 1_200)


def test_a_rank_earned_on_paper_pays_nothing_when_it_is_lost_and_won_again(cast, table):
    place(table, rank=2)
    bonds.correct_bond(cast.gm.act(), *table.ids, rank=1, points=5, failures=0, passed=0, reason="A quarrel")
    table.rank_up(20)
    assert (table.bond.rank, table.xp()) == (2, 0)


def test_a_mistyped_position_put_right_costs_no_xp(table):
    place(table, rank=10)
    place(table, rank=1, points=5)
    table.rank_up(20)
    assert table.xp() == 200


def test_blanks_keep_what_is_there_unless_the_rank_changes(table):
    table.stand_at(3, 13, failures=2, passed=1, affinity=5)
    place(table, rank=3, points=14)
    assert (table.bond.points, table.bond.failures, table.bond.passed) == (14, 2, 1)
    place(table, rank=4)
    assert (table.bond.points, table.bond.failures, table.bond.passed, table.bond.affinity) == (12, 0, 0, 5)


def test_a_rank_with_a_stranger_means_that_this_pc_has_met_them(cast):
    set_positions(cast.gm.act(), positions=[Position(cast.bren.id, cast.hesk.id, rank=2)])
    assert [cast.pair(pc, cast.hesk).has_met for pc in (cast.bren, cast.isaude)] == [True, False]


def test_one_bad_cell_refuses_the_whole_grid(cast, table):
    good, foreigner = Position(*table.ids, rank=2), NPCFactory()
    with refused("A rank runs from 0 to 10"):
        set_positions(cast.gm.act(), positions=[good, Position(cast.bren.id, cast.maelis.id, rank=11)])
    with not_found():
        set_positions(cast.gm.act(), positions=[good, Position(cast.bren.id, foreigner.id, rank=1)])


def test_a_grid_left_open_does_not_wipe_out_a_roll_made_meanwhile(table):
    table.give(9)
    with refused("Someone else changed this", kind=Clash):
        place(table, Basis(0), rank=2)


def test_the_same_grid_saved_twice_is_one_entry(table):
    place(table, rank=2, points=6)
    assert place(table, rank=2, points=6) is None
