import pytest

from campaign.actions import fates, npc_ties
from campaign.queries import graph
from campaign.queries.graph import Filter
from tests.factories import RelationshipFactory


def edges(seat, **wanted):
    found = graph.graph(seat.look(), Filter(**wanted))
    names = {face.id: face.name.split()[-1] for face in (*found.pcs, *found.npcs)}
    names |= {each: f"{count} followers" for each, (_, count) in found.crowds.items()}
    return {(names[edge.source], names[edge.target], edge.label, edge.secret_label) for edge in found.edges}


@pytest.fixture
def web(cast, town):
    RelationshipFactory(pc=cast.bren, npc=cast.dray, rank=5)
    RelationshipFactory(pc=cast.isaude, npc=cast.maelis, rank=2)
    town.grant(3)
    for other, label, secret in (
        (cast.maelis, "uncle", "father"),
        (cast.hesk, "rival", ""),
        (cast.maelis, "", "spy"),
    ):
        npc_ties.add_tie(cast.gm.act(), cast.dray.id, other_id=other.id, label=label, secret_label=secret)


BRENS = {("Bren", "Dray", "rank 5", ""), ("Bren", "Dray", "trust 3", "")}
HERS, UNCLE = ("Isaude", "Orn", "rank 2", ""), ("Dray", "Orn", "uncle", "")
TIES = {("Dray", "Orn", "uncle", "father"), ("Dray", "Hesk", "rival", ""), ("Dray", "Orn", "", "spy")}


def test_each_viewer_has_only_what_they_may_see(cast, web):
    assert edges(cast.gm) == {*BRENS, HERS, *TIES}
    assert edges(cast.bren_player) == {*BRENS, UNCLE}
    assert edges(cast.spectator) == {UNCLE}
    cast.house_rule(party_sees_ranks=True)
    assert edges(cast.spectator) == {*BRENS, HERS, UNCLE}


def test_it_is_filtered_by_pc_kind_rank_or_name(cast, web):
    assert edges(cast.gm, only="tie") == TIES
    assert edges(cast.gm, only="bond", least_rank=3) == {("Bren", "Dray", "rank 5", "")}
    assert edges(cast.gm, pc=cast.isaude.id) == {HERS} | {tie for tie in TIES if tie[1] == "Orn"}
    assert edges(cast.gm, q="hesk") == {("Dray", "Hesk", "rival", "")}


def test_the_archived_and_a_part_that_is_off_are_left_out(cast, web):
    fates.set_archived(cast.gm.act(), cast.maelis.id, archived=True)
    cast.house_rule(uses_bonds=False)
    assert edges(cast.gm) == {("Bren", "Dray", "trust 3", ""), ("Dray", "Hesk", "rival", "")}


def test_followers_stand_as_one_unless_they_are_searched_for(cast, camp):
    camp.lead()
    camp.add()
    camp.enlist("Lars", "Mira", "Kit")
    assert edges(cast.bren_player) == {
        ("Bren", "Ash", "animal companion", ""),
        ("Bren", "3 followers", "", ""),
    }
    assert edges(cast.bren_player, q="kit") == {
        ("Bren", "Kit", "follower", ""),
        ("Bren", "Kit", "trust 4", ""),
    }
    assert edges(cast.isaude_player) == set()
