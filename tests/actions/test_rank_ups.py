import pytest

from campaign.actions import bonds, npcs, rank_ups, requests
from campaign.actions.rank_ups import Ruling
from campaign.models import Reply
from rules.refusals import MissingNumbers
from tests.actions.scenes import fresh, not_found, read_by, refused, said, step, told


def steps_of(entry):
    lines = entry.lines.filter(kind="step").order_by("position")
    return [(line.data["step"], line.data["roll"]["total"], line.secret["rating"]["dc"]) for line in lines]


def test_a_new_pair_is_ready_and_meeting_the_dc_gains_the_rank(table):
    table.ask()
    entry = table.answer(4, reply="Call me Ansel.")
    assert (told(entry), steps_of(entry)) == (["step", "rank_gained", "xp"], [(1, 12, 12)])
    assert (table.bond.rank, table.bond.points, table.xp()) == (1, 2, 135)
    assert Reply.objects.get().line.kind == "rank_gained"


def test_a_reserved_npc_must_be_won_over_first(cast, table):
    npcs.edit_npc(cast.gm.act(), cast.dray.id, track="reserved")
    with refused("Rank 1 needs 2 more camaraderie"):
        table.ask()
    table.deed(2)
    table.rank_up(4)
    assert table.bond.rank == 1


def test_surplus_affinity_and_retries_all_count_and_only_affinity_outlasts_the_rank(table):
    table.stand_at(1, 8, affinity=-2, failures=2)
    roll = said(table.rank_up(1), "step")["roll"]
    assert roll["modifiers"] == [["Diplomacy", 8], ["surplus", 3], ["affinity", -2], ["retry", 4]]
    bond = table.bond
    assert (bond.rank, bond.points, bond.failures, bond.affinity) == (2, 5, 0, -2)


def test_there_is_one_attempt_a_milestone_whether_it_passes_or_fails(table):
    table.rank_up(20)
    table.deed(3)
    with refused("This milestone’s rank-up has been tried"):
        table.ask()
    table.advance()
    table.rank_up(1)
    with refused("This milestone’s rank-up has been tried"):
        table.rank_up(20)


def test_a_waiting_rank_up_blocks_another_even_in_a_later_milestone(table):
    table.ask()
    table.advance()
    with refused("already under way"):
        table.ask()


def test_a_failed_breakthrough_resumes_at_the_failed_step_with_a_bonus(table):
    table.stand_at(3, 12)
    failed = table.rank_up(10, 9)
    assert steps_of(failed) == [(1, 18, 18), (2, 17, 18)]
    assert said(failed, "rank_missed") == {"rank": 4, "retry": 2, "resumes_at": 2}
    table.advance()
    assert steps_of(table.rank_up(8, 8)) == [(2, 18, 18), (3, 18, 18)]
    assert (table.bond.rank, table.bond.passed, table.bond.failures, table.xp()) == (4, 0, 0, 1_200)


def test_a_rank_up_marked_as_starting_over_goes_back_to_its_first_step(table):
    table.write(1, step(("Diplomacy", 10)), step(("Diplomacy", 20)), starts_over=True)
    table.rank_up(2, 2)
    table.advance()
    assert steps_of(table.rank_up(1, 10)) == [(1, 11, 10), (2, 20, 20)]


def test_the_house_sets_the_dc_of_an_unwritten_rank(cast, table):
    cast.house_rule(default_dc_base=5, default_dc_per_rank=3)
    table.stand_at(2, 9)
    assert steps_of(table.rank_up(6)) == [(1, 14, 14)]


@pytest.mark.parametrize(("options", "rolled"), [([], ["Diplomacy", 8]), ([0], ["Charisma", 2])])
def test_the_likeliest_check_is_rolled_unless_the_gm_picks_another(table, options, rolled):
    table.write(1, step(("Charisma", 12), ("Diplomacy", 15)))
    assert said(table.rank_up(10, options=options), "step")["roll"]["modifiers"] == [rolled]


def test_a_check_that_the_step_does_not_offer_is_refused(table):
    with refused("does not offer that check"):
        table.rank_up(10, options=[1])


def test_every_lacking_number_is_asked_for_before_any_die_is_rolled(table):
    table.write(1, step(("Will", 10)), step(("Swim", 10)))
    with refused("Will and Swim and Strength", kind=MissingNumbers):
        table.rank_up()
    entry = table.rank_up(7, 6, numbers={"Will": 3, "Swim": 4, "Strength": 10})
    assert steps_of(entry) == [(1, 10, 10), (2, 10, 10)]


def test_real_dice_can_be_typed_a_step_at_a_time_within_one_try(table):
    table.stand_at(3, 12)
    table.rank_up(dice=[10])
    assert (table.request.status, table.bond.passed, table.bond.failures) == ("waiting", 1, 0)
    with refused("That is 3 dice, with 2 to roll", "dice"):
        table.answer(dice=[10, 10, 10])
    assert steps_of(table.answer(dice=[11, 12])) == [(2, 19, 18), (3, 20, 18)]
    assert table.bond.rank == 4


def test_dice_typed_beyond_a_failed_step_do_not_count(table):
    table.stand_at(3, 12)
    assert steps_of(table.rank_up(dice=[1, 20, 20])) == [(1, 9, 18)]
    assert (table.bond.rank, table.bond.passed, table.bond.failures) == (3, 0, 1)


def test_a_pair_that_lost_points_while_waiting_is_no_longer_ready(table):
    table.ask()
    table.deed(-1)
    with refused("rank 1 needs 1 more camaraderie"):
        table.answer(20)


def test_a_shortened_script_still_takes_one_roll(table):
    table.stand_at(3, 12, passed=2)
    table.write(4, step(("Diplomacy", 15)))
    assert steps_of(table.rank_up(7)) == [(1, 15, 15)]
    assert table.bond.rank == 4


def test_the_player_rolls_a_handed_breakthrough_with_the_gms_modifier_on_every_step(table):
    table.stand_at(3, 12)
    table.rank_up(hand_over=True, modifier=2, reason="a quiet night")
    assert steps_of(table.roll(8)) == [(1, 18, 18)]
    assert said(table.roll(die=9), "step")["roll"]["typed"] is True
    assert (table.request.status, table.bond.rank) == ("handed", 3)
    assert told(table.roll(8)) == ["step", "rank_gained", "xp"]
    assert (table.bond.rank, table.xp()) == (4, 1_200)


def test_a_failed_step_ends_the_players_turn(cast, table):
    table.rank_up(hand_over=True)
    request = table.request
    table.roll(3)
    with refused("already been answered"):
        table.on_request(
            rank_ups.roll_step, cast.bren_player.act(20), fresh(request), option=0, seen_check="Diplomacy"
        )
    assert (table.bond.rank, table.bond.failures) == (0, 1)


def test_the_gm_takes_the_dice_back_and_finishes_from_where_the_player_stopped(cast, table):
    table.stand_at(3, 12)
    table.rank_up(hand_over=True)
    table.roll(10)
    table.on_request(rank_ups.take_back, cast.gm.act())
    with refused("has changed since you saw it"):
        table.roll(20)
    with refused("only the GM can withdraw it"):
        table.on_request(requests.withdraw_request, cast.bren_player.act())
    assert steps_of(table.answer(10, 10)) == [(2, 18, 18), (3, 18, 18)]


def test_only_the_pcs_player_rolls_and_only_once_handed_the_dice(cast, table):
    table.ask()
    with refused("has changed since you saw it"):
        table.roll(20)
    with not_found():
        table.on_request(rank_ups.answer_rank_up, cast.bren_player.act(20), ruling=Ruling())
    table.answer(hand_over=True)
    with not_found():
        table.on_request(rank_ups.roll_step, cast.isaude_player.act(20), option=0, seen_check="Diplomacy")


def test_a_handed_step_obeys_the_ban_on_typed_dice(cast, table):
    cast.house_rule(players_type_dice=False)
    table.rank_up(hand_over=True)
    with refused("Troth or the GM rolls the dice", "die"):
        table.roll(die=20)


def test_a_step_rewritten_under_the_players_thumb_is_not_rolled(table):
    table.rank_up(hand_over=True)
    table.write(1, step(("Charisma", 10)))
    with refused("This step has changed"):
        table.roll(20)


def test_a_hidden_affinity_leaves_the_player_the_die_and_the_outcome(cast, table):
    bonds.set_terms(cast.gm.act(), *table.ids, affinity=-5, affinity_hidden=True)
    table.rank_up(8)
    lines = read_by(cast.bren_player)
    assert [line.kind for line in lines] == ["step", "rank_missed"]
    roll = lines[0].data["roll"]
    assert (roll["die"], roll["passed"], roll["total"], roll["modifiers"]) == (8, False, None, None)


def test_the_party_hears_of_a_new_rank_only_by_house_rule(cast, table):
    table.rank_up(4)
    assert read_by(cast.isaude_player) == []
    cast.house_rule(party_sees_ranks=True)
    assert [line.kind for line in read_by(cast.isaude_player)] == ["rank_gained"]
