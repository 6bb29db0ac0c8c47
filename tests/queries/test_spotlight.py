from campaign.actions import journal
from campaign.models import PC
from campaign.queries import spotlight
from rules.gifts import Quality


def look(cast):
    return spotlight.spotlight(cast.gm.look())


def test_those_with_the_fewest_recent_scenes_come_first(cast, table):
    table.deed(1)
    for _ in range(5):
        table.advance()
    table.give(15)
    journal.undo(cast.gm.act(), table.deed(1).id)
    assert [(pc.name, count) for pc, count in look(cast).scenes] == [("Isaude", 0), ("Bren", 2)]
    table.advance()
    assert [(face.name, count) for face, count, _ in look(cast).idle] == [
        ("Maelis Orn", 0),
        ("Captain Dray", 1),
    ]


def test_a_rank_within_two_points_is_listed_until_it_is_written(cast, table):
    table.stand_at(3, 8)
    table.deed(1)
    assert look(cast).unwritten == []
    table.deed(1)
    assert [(each.face.name, each.rank) for each in look(cast).unwritten] == [("Captain Dray", 4)]
    table.write(4, reveal="He cannot swim.")
    assert look(cast).unwritten == []


def test_a_bond_stalls_after_four_gifts_with_no_rank_or_two_failed_tries(cast, table):
    table.stand_at(3, 9)
    stalled = []
    for _ in range(4):
        table.give(1, quality=Quality.POOR)
        table.advance()
        stalled.append(len(look(cast).stalled))
    assert stalled == [0, 0, 0, 1]
    for _ in range(6):
        table.advance()
    table.deed(3)
    for _ in range(2):
        assert look(cast).stalled == []
        table.rank_up(1)
        table.advance()
    assert [each.bond.failures for each in look(cast).stalled] == [2]


def test_a_pc_with_no_picks_is_pointed_out_until_a_setting_helps(cast):
    PC.objects.filter(id=cast.bren.id).update(charisma=8)
    assert look(cast).without_picks == [cast.bren]
    cast.house_rule(least_picks=1)
    assert look(cast).without_picks == []
