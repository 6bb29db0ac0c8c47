from campaign.actions import clock, npcs, requests
from campaign.models import Request
from campaign.queries.clock import unused_tries
from tests.actions.scenes import not_found, refused


def now(cast):
    present = cast.gm.look().clock
    return present.chapter, present.position, present.name


def unused(cast):
    found = unused_tries(cast.gm.look(), [cast.bren])[cast.bren]
    return sorted((npc.name, kind, milestone) for kind, some in found.items() for npc, milestone in some)


def gifts_left(table):
    return [
        milestone for name, kind, milestone in unused(table.cast) if (name, kind) == ("Captain Dray", "gift")
    ]


def test_five_milestones_make_a_chapter_and_a_name_lasts_for_one(cast, table):
    for _ in range(4):
        table.advance(name="The ford")
    assert now(cast) == (1, 5, "The ford")
    table.advance()
    assert now(cast) == (2, 1, "")


def test_a_chapter_shortened_midway_ends_at_the_next_advance(cast, table):
    clock.set_milestone(cast.gm.act(), chapter=3, position=4)
    cast.house_rule(milestones_per_chapter=3)
    table.advance()
    assert now(cast) == (4, 1, "")


def test_only_a_gm_advances_and_two_who_both_do_move_it_once(cast, table):
    with not_found():
        clock.advance_milestone(cast.bren_player.act(), from_number=1)
    table.advance()
    with refused("already moved on"):
        clock.advance_milestone(cast.gm.act(), from_number=1)


def test_saying_where_the_story_stands_gives_no_try_back(cast, table):
    table.give(1)
    clock.set_milestone(cast.gm.act(), chapter=4, position=2, name="The siege")
    assert now(cast) == (4, 2, "The siege")
    with refused("has been tried"):
        table.send()


def test_a_milestone_outside_the_story_is_refused(cast):
    with refused("A chapter has 5 milestones", "position"):
        clock.set_milestone(cast.gm.act(), chapter=1, position=6)
    with refused("from 1 to 999", "chapter"):
        clock.set_milestone(cast.gm.act(), chapter=0, position=1)


def test_the_gm_sees_the_tries_that_could_still_be_made(cast, table):
    npcs.edit_npc(cast.gm.act(), cast.maelis.id, track="reserved")
    table.send()
    assert unused(cast) == [("Captain Dray", "rank_up", 1), ("Maelis Orn", "gift", 1)]


def test_unused_tries_lapse_and_waiting_requests_are_kept(cast, table):
    table.ask()
    table.advance()
    assert (gifts_left(table), table.request.status, table.request.milestone) == ([2], "waiting", 1)


def test_an_absent_player_returns_to_two_gifts_and_two_rank_ups(cast, table):
    table.advance(cast.bren)
    for _ in range(2):
        table.give(1)
        table.rank_up(1)
    assert list(Request.objects.order_by("sequence").values_list("milestone", flat=True)) == [1, 1, 2, 2]
    with refused("has been tried"):
        table.send()
    with refused("has been tried"):
        table.ask()


def test_only_the_absent_players_unused_tries_are_carried(cast, table):
    table.give(1)
    table.advance(cast.isaude)
    assert {milestone for *_, milestone in unused(cast)} == {2}
    table.give(1)
    table.advance(cast.bren)
    assert gifts_left(table) == [3]


def test_carried_tries_pile_up_over_a_long_absence_and_lapse_when_not_carried_again(cast, table):
    table.advance(cast.bren)
    table.advance(cast.bren)
    assert gifts_left(table) == [1, 2, 3]
    table.advance()
    assert gifts_left(table) == [4]


def test_withdrawing_gives_a_carried_try_back(cast, table):
    table.advance(cast.bren)
    table.send()
    assert gifts_left(table) == [2]
    table.on_request(requests.withdraw_request, cast.bren_player.act())
    assert gifts_left(table) == [1, 2]
