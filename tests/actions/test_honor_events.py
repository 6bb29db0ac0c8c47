import pytest

from campaign.actions import honor_events
from campaign.models import HonorClaim
from campaign.queries import honor_events as queries
from rules.honor_codes import Reason
from tests.actions.honor_scenes import UNSEEN, in_days
from tests.actions.scenes import not_found, read_by, refused, said, told


def rumors(cast):
    return [(rumor.lands_on, len(rumor.posts)) for rumor in queries.rumors(cast.gm.look())]


def claim(game, event="general_06"):
    honor_events.claim_honor(game.player(), game.cast.bren.id, text="We cleared the mine", event=event)
    return HonorClaim.objects.get().id


def test_the_party_slays_a_hezrou_and_the_paladin_earns_more(cast, game):
    game.follow("chivalric")
    game.record("general_09", "chivalric_08", who=[cast.bren, cast.isaude])
    assert game.scores == (20, 22)
    assert [line.data["applied"] for line in read_by(cast.isaude_player)] == [1]


def test_the_gm_overrules_an_amount_and_adds_points_of_their_own(game):
    game.record(Reason("general_01", points=4), Reason("general_07", gp=90_000), points=-1, text="Gloated")
    assert game.posts() == [(4, 4), (2, 2), (-1, -1)]


@pytest.mark.parametrize(
    ("events", "details", "words"),
    [
        ([], {}, "Tick an event"),
        ([], {"points": 3}, "Say what the points are for"),
        (["tribal_01"], {}, "That is not in Bren’s code."),
        (["general_07"], {}, "Give its value in gp"),
        ([Reason("general_07", gp=500)], {}, "needs at least 40,000 gp"),
    ],
)
def test_a_deed_that_comes_to_nothing_is_refused(game, events, details, words):
    with refused(words):
        game.record(*events, **details)


def test_a_second_great_performance_waits_30_days_unless_the_gm_waives_it(game):
    game.record("general_05")
    game.wait(29)
    with refused("For Bren, “Perform result 30+” counts once a month."):
        game.record("general_05")
    game.wait()
    game.record("general_05")
    game.record("general_05", waive=True)
    assert game.score == 23


def test_one_pcs_limit_does_not_hold_back_the_others(cast, game):
    game.record("general_05")
    entry = game.record("general_05", who=[cast.bren, cast.isaude])
    assert (game.scores, told(entry)) == ((19, 23), ["honor", "honor_skipped"])


def test_a_city_is_the_same_city_however_it_is_capitalized(game):
    game.follow("criminal")
    game.record(Reason("criminal_02", subject="Port Vell"))
    with refused("counts once for each city"):
        game.record(Reason("criminal_02", subject="port vell"))


def test_an_unwitnessed_betrayal_changes_nothing_until_word_gets_out(cast, game):
    deed = game.record("general_14", who=[cast.bren, cast.isaude], news=UNSEEN).revision
    game.wait(400)
    assert (game.scores, rumors(cast)) == ((17, 21), [(None, 2)])
    assert [line.kind for line in read_by(cast.bren_player)] == ["date"]
    honor_events.make_known(game.gm(), deed)
    assert (game.scores, rumors(cast)) == ((7, 11), [])
    with refused("known already"):
        honor_events.make_known(game.gm(), deed)


def test_a_secret_good_deed_counts_unseen_while_the_rest_waits(cast, game):
    game.record("general_02", "general_01", news=UNSEEN)
    assert (game.score, rumors(cast)) == (19, [(None, 1)])


def test_news_travels_for_one_d6_of_days_for_the_whole_party(cast, game):
    game.wait(10)
    game.record("general_09", who=[cast.bren, cast.isaude], news=in_days(), dice=[4])
    game.wait(3)
    assert (game.scores, rumors(cast)) == ((17, 21), [(14, 2)])
    game.wait()
    assert game.scores == (18, 22)


def test_a_secret_starts_to_travel_on_the_day_that_it_gets_out(cast, game):
    deed = game.record("general_14", news=UNSEEN).revision
    game.wait(5)
    honor_events.make_known(game.gm(), deed, news=in_days(20))
    assert rumors(cast) == [(25, 1)]


def test_news_is_clamped_when_it_lands_and_not_when_it_leaves(game):
    game.record("general_15", news=in_days(2))
    game.adjust(10)
    game.wait(2)
    assert game.posts() == [(10, 10), (-20, -20)]


def test_a_deed_holds_its_month_while_unknown_and_frees_it_when_forgotten(game):
    deed = game.record("general_05", news=UNSEEN).revision
    with refused("once a month"):
        game.record("general_05")
    honor_events.forget_deed(game.gm(), deed)
    game.record("general_05")
    assert game.posts() == [(2, 2)]


def test_a_proposal_earns_nothing_until_the_gm_records_it_and_only_once(game):
    claim_id = claim(game)
    assert game.score == 17
    entry = game.record("general_06", claim_id=claim_id)
    assert (game.score, said(entry, "honor_claim_closed")["outcome"]) == (18, "accepted")
    with not_found():
        game.record("general_06", claim_id=claim_id)


def test_a_proposal_is_declined_by_the_gm_or_withdrawn_by_its_own_player(cast, game):
    declined = honor_events.drop_claim(game.gm(), claim(game), note="Not yet")
    assert said(declined, "honor_claim_closed") == {"outcome": "declined", "text": "Not yet"}
    claim_id = claim(game, "")
    with not_found():
        honor_events.drop_claim(cast.isaude_player.act(), claim_id)
    withdrawn = honor_events.drop_claim(game.player(), claim_id)
    assert said(withdrawn, "honor_claim_closed")["outcome"] == "withdrawn"


def test_a_player_proposes_only_under_their_own_code(game):
    with refused("not in Bren’s code", "event"):
        claim(game, "samurai_01")
    game.renounce()
    with refused("no honor to gain"):
        claim(game)


@pytest.mark.parametrize("chosen", [["chivalric_17"], ["chivalric_17", "samurai_15"]])
def test_a_conviction_chosen_in_the_knights_code_counts_once_for_the_samurai_too(cast, game, chosen):
    game.follow("chivalric")
    game.follow("samurai", cast.isaude)
    game.record(*chosen, who=[cast.bren, cast.isaude])
    assert game.scores == (15, 19)


def test_renouncing_drops_brens_waiting_proposal_and_leaves_isaudes(cast, game):
    claim(game)
    honor_events.claim_honor(cast.isaude_player.act(), cast.isaude.id, text="So did I", event="general_06")
    game.renounce()
    assert HonorClaim.objects.get().pc_id == cast.isaude.id
