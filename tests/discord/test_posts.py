"""What reaches the party's channel and a member's own."""

import re
from html import unescape

import pytest

from campaign.actions import clock, deeds, journal, live, members, npcs, recaps, webhooks
from campaign.models import Line, Webhook
from tests.actions.scenes import not_found, refused
from tests.discord.mock import LINK, OWN, PARTY
from tests.factories import RelationshipFactory

NUDGE = f"Something awaits you in **The Salt Road**: <{LINK}>"


def advance(cast, name=""):
    return clock.advance_milestone(cast.gm.act(), from_number=cast.gm.look().clock.number, name=name)


def rank_up(cast, pc, npc):
    deeds.record_deed(cast.gm.act(), pc_ids=[pc.id], points={npc.id: 2}, text="A secret kindness")
    cast.gm.post("start_rank_up", pc, npc, dice=20)
    assert cast.pair(pc, npc).rank == 1


def own_channel(seat):
    webhooks.save_webhook(seat.act(), party=False, address=OWN, link=LINK)


def test_posts_wait_a_minute_are_gathered_and_leave_out_what_was_undone(cast, channel):
    advance(cast, "The gate")
    advance(cast, "The keep")
    journal.undo(cast.gm.act(), advance(cast, "A mistake").id)
    assert channel.after(55) == []
    assert channel.after(6) == [
        "Chapter 1, milestone 2 began: The gate.\nChapter 1, milestone 3 began: The keep."
    ]
    assert channel.after(3_600) == []


def test_rank_ups_are_posted_only_if_shared_and_every_pc_has_met_the_npc(cast, channel):
    rank_up(cast, cast.bren, cast.dray)
    assert channel.after(61) == []
    cast.house_rule(party_sees_ranks=True)
    RelationshipFactory(pc=cast.bren, npc=cast.maelis, met=False)
    rank_up(cast, cast.isaude, cast.maelis)
    rank_up(cast, cast.isaude, cast.dray)
    assert channel.after(61) == ["Isaude reached rank 1 with Captain Dray!"]


def test_only_what_is_ticked_is_posted_and_ticking_it_later_digs_nothing_up(cast, channel):
    webhooks.save_webhook(cast.gm.act(), party=True, address="", link=LINK, milestones=False)
    advance(cast)
    assert channel.after(61) == []
    webhooks.save_webhook(cast.gm.act(), party=True, address="", link=LINK, milestones=True)
    assert channel.after(61) == []


def test_a_long_recap_is_split_with_every_line_once(cast, channel):
    with refused("nothing in it"):
        recaps.share_recap(cast.gm.act(), clock="session", number=1)
    for _ in range(40):
        npcs.edit_npc(cast.gm.act(), cast.hesk.id, met=False)
        npcs.edit_npc(cast.gm.act(), cast.hesk.id, met=True, name="🐉" * 90)
    recaps.share_recap(cast.gm.act(), clock="session", number=1)
    posts = [post for seconds in (61, *[0] * 9) for post in channel.after(seconds)]
    lines = "\n".join(posts).splitlines()
    assert (len(posts), lines[:2], len(lines)) == (5, ["**Recap: Game session 1**", "__The party__"], 42)


def test_what_a_user_typed_stays_text(cast, channel):
    advance(cast, "@everyone <@1> **x** ||y|| [a](https://b.c) `z`")
    [post] = channel.after(61)
    assert post.endswith(
        "\\@\u200beveryone \\<\\@\u200b1\\> \\*\\*x\\*\\* \\|\\|y\\|\\| \\[a\\](https\\://b.c) \\`z\\`."
    )


def test_the_gm_is_nudged_by_a_waiting_request_and_then_left_in_peace(cast, discord):
    own_channel(cast.gm)
    advance(cast)
    assert discord.after(61) == []
    for npc in (cast.dray, cast.maelis):
        cast.bren_player.post("send_gift", cast.bren, npc, text="A compass.", check="Diplomacy")
        discord.after(61)
    assert discord.posts == [NUDGE]
    assert discord.after(900) == [NUDGE]


def test_a_player_is_nudged_only_by_their_own_unread_news(cast, discord):
    own_channel(cast.bren_player)
    cast.bren_player.post("send_gift", cast.bren, cast.dray, text="A compass.", check="Diplomacy")
    for pc, npc in ((cast.isaude, cast.dray), (cast.bren, cast.hesk)):
        deeds.record_deed(cast.gm.act(), pc_ids=[pc.id], points={npc.id: 1}, text="Unseen")
    assert discord.after(61) == []

    live.mark_read(cast.bren_player.look(), shown=0)
    entry = advance(cast)
    live.mark_read(cast.bren_player.look(), shown=entry.revision)
    assert discord.after(61) == []
    deeds.record_deed(cast.gm.act(), pc_ids=[cast.bren.id], points={cast.dray.id: 1}, text="Seen")
    assert discord.after(61) == [NUDGE]


def test_a_removed_member_takes_their_webhook_along(cast):
    own_channel(cast.bren_player)
    members.remove_member(cast.gm.act(), cast.bren_player.member.id)
    assert not Webhook.objects.exists()
    with not_found():
        webhooks.save_webhook(cast.isaude_player.act(), party=True, address=PARTY, link=LINK)


@pytest.mark.parametrize(
    "address",
    [
        "",
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example/api/webhooks/1/a",
        "https://discord.com@example.com/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/a/../../../users",
        "https://discord.com/channels/1/2",
    ],
)
def test_only_discords_own_addresses_are_accepted(cast, address):
    with refused("Copy Webhook URL", "address"):
        webhooks.save_webhook(cast.gm.act(), party=True, address=address, link=LINK)


def test_an_old_or_test_clients_address_goes_to_the_main_host_with_its_thread():
    assert (
        webhooks.checked_address("https://canary.discordapp.com/api/v9/webhooks/1/a-b?thread_id=7")
        == "https://discord.com/api/v10/webhooks/1/a-b?wait=true&thread_id=7"
    )


def test_a_result_is_copied_as_its_player_reads_it(cast):
    cast.gm.post("give_gift", cast.bren, cast.dray, text="*Rum*", check="Diplomacy", quality=4, die=15)
    page = cast.gm.get("discord_text", Line.objects.get(kind="gift")).text
    said, roll = unescape(re.search(r'name="discord_text".*?>\n(.*?)</textarea>', page, re.S)[1]).splitlines()
    assert re.fullmatch(r"Bren’s gift to Captain Dray: .* “\\\*Rum\\\*”", said)
    assert roll == "-# 15 + 8 Diplomacy = 23 · real die"


def test_what_is_redone_after_its_minute_is_posted_then(cast, channel):
    undoing = journal.undo(cast.gm.act(), advance(cast, "The gate").id)
    assert channel.after(61) == []
    journal.redo(cast.gm.act(), undoing.id)
    assert channel.after(61) == ["Chapter 1, milestone 2 began: The gate."]


def test_a_gm_with_an_old_request_waiting_is_not_nudged_by_a_players_notes(cast, channel):
    deeds.claim_deed(cast.bren_player.act(), cast.bren.id, cast.dray.id, text="Held the gate.")
    own_channel(cast.gm)
    cast.bren_player.post("note", cast.bren, cast.dray, text="Likes maps.")
    assert channel.after(61) == []
