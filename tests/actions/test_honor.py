import pytest

from campaign.actions import honor
from campaign.actions.honor import HonorPosition
from campaign.journal import Basis, Clash
from campaign.queries import honor as queries
from tests.actions.honor_scenes import in_days
from tests.actions.scenes import fresh, not_found, read_by, refused, said, told


def test_the_ledger_keeps_what_was_asked_and_what_there_was_room_for(game):
    for points in (90, -5, -200, 3):
        game.adjust(points)
    assert (game.score, game.posts()) == (3, [(90, 83), (-5, -5), (-200, -95), (3, 3)])
    assert queries.course(game.ledger()) == [(0, 17), (0, 100), (0, 95), (0, 0), (0, 3)]


@pytest.mark.parametrize("values", [{}, {"points": 0}, {"points": 2, "score": 40}])
def test_an_adjustment_is_either_points_or_a_score(game, values):
    with refused("either the points or the new score", "points"):
        game.adjust(**values)


def test_an_npc_starts_at_five_times_their_cr_and_keeps_their_deeds_when_it_changes(cast, game):
    with refused("Give them a CR first"):
        game.adjust(4, cast.dray)
    game.follow("chivalric", cast.dray, cr="8")
    game.adjust(70, cast.dray)
    game.follow("chivalric", cast.dray, cr="1/2")
    assert game.ledger(cast.dray).score == 72
    assert read_by(cast.bren_player) == []
    with refused("A CR is", "cr"):
        game.follow("chivalric", cast.dray, cr="1/5")


def test_the_grid_sets_pcs_and_npcs_at_once(cast, game):
    positions = [
        HonorPosition(cast.bren.id, 55),
        HonorPosition(cast.isaude.id, 21),
        HonorPosition(cast.dray.id, cr="6"),
        HonorPosition(cast.maelis.id, 12, cr="6"),
        HonorPosition(cast.hesk.id, 0),
    ]
    honor.set_honor_positions(game.gm(), positions=positions)
    assert (game.scores, game.posts(cast.isaude)) == ((55, 21), [])
    assert [game.ledger(npc).score for npc in (cast.dray, cast.maelis, cast.hesk)] == [30, 12, 0]


def test_a_stale_grid_does_not_wipe_out_a_new_deed(cast, game):
    basis = Basis(cast.gm.look().campaign.revision)
    game.adjust(5)
    with refused("Someone else changed this", kind=Clash):
        honor.set_honor_positions(game.gm(), positions=[HonorPosition(cast.bren.id, 30)], basis=basis)


def test_a_change_of_code_keeps_the_score(game):
    entry = game.follow("samurai", institution="House Oda")
    assert said(entry, "honor_terms") == {"code": "Samurai code", "institution": "House Oda"}
    assert (game.score, game.follow("samurai", institution="House Oda")) == (17, None)
    with refused("no such code", "code"):
        game.follow("pirate")


def test_shame_prompts_the_gm_only_for_a_member_of_an_institution(cast, game):
    game.follow("chivalric", institution="The Watch")
    game.record(who=[cast.bren, cast.isaude], points=-40, text="Fled the siege")
    assert queries.waiting(cast.gm.look()).notices == [cast.bren]
    honor.settle_notice(game.gm(), cast.bren.id, text="A month of night duty")
    assert read_by(cast.bren_player)[0].data == {"text": "A month of night duty"}
    with refused("ruled on already"):
        honor.settle_notice(game.gm(), cast.bren.id)


def test_the_prompt_goes_when_the_shame_does(cast, game):
    game.follow("general", institution="The Watch")
    game.adjust(-17)
    game.adjust(1)
    assert queries.waiting(cast.gm.look()).count == 0


def test_renouncing_takes_the_score_the_bonus_and_a_waiting_request_but_brings_no_shame(game):
    game.buy(3)
    game.allow_spend()
    game.ask(skill="Bluff")
    assert told(game.renounce()) == ["honor", "spend_dropped"]
    assert (game.score, game.sheet.shamed, game.sheet.honor_skill) == (0, False, None)


def test_renouncing_ends_shame(game):
    game.adjust(-17)
    game.renounce()
    assert not game.sheet.shamed


def test_with_no_code_nothing_is_gained_or_spent(cast, game):
    game.record("general_01", news=in_days(1))
    game.renounce()
    for move in (game.renounce, lambda: game.adjust(5), lambda: game.record("general_01")):
        with refused("Bren has renounced their code."):
            move()
    with refused("no honor to spend"):
        game.ask()
    assert told(game.wait()) == ["date", "honor_forgotten"]
    game.record("general_09", who=[cast.bren, cast.isaude])
    assert game.scores == (0, 22)


def test_a_code_taken_up_again_starts_from_todays_sheet(game, table):
    game.adjust(50)
    game.renounce()
    table.level_up()
    assert told(game.follow("tribal")) == ["honor_terms", "honor"]
    assert (game.score, game.ledger().renounced, game.ledger().notice) == (18, False, "")


def test_the_gm_sees_whom_a_renunciation_touches_and_has_some_avoid_the_pc(cast, game, table):
    table.stand_at(2, 12)
    game.follow("chivalric", institution="The Watch")
    game.follow("chivalric", cast.maelis)
    game.follow("criminal", cast.hesk, institution="the watch")
    game.renounce()

    def affected():
        viewer = cast.gm.look()
        return {each.name: each[2:] for each in queries.affected(viewer, viewer.pcs[cast.bren.id])}

    assert affected() == {
        "Captain Dray": (False, True, False),
        "Hesk": (False, False, True),
        "Maelis Orn": (True, False, False),
    }
    honor.settle_notice(game.gm(), cast.bren.id, avoiding=[cast.dray.id])
    assert [cast.pair(pc, cast.dray).available for pc in (cast.bren, cast.isaude)] == [False, None]
    cast.house_rule(uses_bonds=False)
    assert list(affected()) == ["Hesk", "Maelis Orn"]


def test_a_player_renounces_only_their_own_code_and_sets_nothing(cast, game):
    with not_found():
        honor.renounce_code(game.player(), cast.isaude.id)
    with not_found():
        honor.adjust_honor(game.player(), cast.bren.id, reason="I deserve it", points=5)
    with not_found():
        honor.set_honor_terms(game.player(), cast.bren.id, code="tribal", institution="")


def test_with_honor_switched_off_its_actions_and_lines_vanish_and_the_score_stays(cast, game):
    game.adjust(5)
    cast.house_rule(uses_honor=False)
    for move in (game.renounce, game.ask, lambda: game.adjust(1), lambda: game.record("general_01")):
        with not_found():
            move()
    assert (read_by(cast.gm), fresh(game.ledger()).score) == ([], 22)
