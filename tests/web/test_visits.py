from datetime import timedelta

from django.utils import timezone

from campaign.actions import deeds, gifts, levels, rank_ups, story
from campaign.actions.rank_ups import Ruling
from campaign.models import Member

BANNER = "Since your last visit"


def deed(cast, text, pc=None):
    deeds.record_deed(cast.gm.act(), pc_ids=[(pc or cast.bren).id], points={cast.dray.id: 1}, text=text)


def leave(seat):
    seat.post("mark_read", shown=seat.look().campaign.revision)


def waiting(seat, shown=None):
    return seat.get("pulse", shown=seat.look().campaign.revision if shown is None else shown).json()[
        "waiting"
    ]


def test_a_returning_player_is_told_what_others_did_that_they_may_see(cast):
    player = cast.bren_player
    deed(cast, "Before")
    assert BANNER not in player.get("party").text
    leave(player)
    deed(cast, "Hers", cast.isaude)
    story.write_note(player.act(), cast.bren.id, cast.dray.id, text="My own.")
    assert BANNER not in player.get("party").text
    deed(cast, "After")
    page = player.get("party").text
    assert [word in page for word in (BANNER, "After", "Before", "Hers")] == [True, True, False, False]
    leave(player)
    assert BANNER not in player.get("party").text


def test_moving_between_pages_is_no_return_unless_they_have_been_away(cast):
    player = cast.bren_player
    leave(player)
    deed(cast, "Seen live")
    within = {"Referer": f"http://testserver{player.url('npcs')}"}
    assert BANNER not in player.client.get(player.url("party"), headers=within).text
    Member.objects.update(read_at=timezone.now() - timedelta(hours=1))
    assert BANNER in player.client.get(player.url("party"), headers=within).text


def test_a_mark_never_moves_back_or_ahead_of_the_campaign_and_wakes_nobody(cast):
    deed(cast, "One")
    for shown in (999, 0):
        cast.bren_player.post("mark_read", shown=shown)
        viewer = cast.bren_player.look()
        assert (viewer.member.read_to, viewer.campaign.revision) == (1, 1)


def test_the_title_counts_what_waits_for_each_and_a_players_unseen_news(cast):
    gifts.send_gift(cast.bren_player.act(), cast.bren.id, cast.maelis.id, text="A map", check="Diplomacy")
    rank_ups.start_rank_up(cast.gm.act(), cast.bren.id, cast.dray.id, ruling=Ruling(hand_over=True))
    levels.level_up(cast.gm.act(), from_levels={cast.bren.id: 3})
    assert [waiting(seat) for seat in (cast.gm, cast.bren_player, cast.isaude_player)] == [1, 2, 0]
    assert waiting(cast.bren_player, shown=0) == 4
