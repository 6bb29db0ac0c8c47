"""Guard 2, for secrets that no marker fits: two campaigns that differ only in one must read the same."""

import re
from difflib import unified_diff

import pytest

from campaign.actions import bonds, fates, gifts, npcs, rank_ups, story
from campaign.actions.gifts import Rating
from campaign.actions.rank_ups import Ruling
from campaign.models import NPC, PC, Campaign
from rules.gifts import Quality
from tests.guards import crawl
from tests.guards.database import rolled_back
from tests.guards.roles import OTHER_PLAYER, OWNER, PLAYER, SPECTATOR
from tests.guards.scene import steps

# What differs between any two plays: new ids, form keys, the time, and the revision, which is no secret.
NOISE = re.compile(
    r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|<time .*?</time>|(Content-Length|Expires): .*"
    r'|name="(csrfmiddlewaretoken|seen|version)" value="\w+"|revision="?\d+'
)


def give(s, npc, quality, die):
    gifts.give_gift(s.gm.act(), s.bren.id, npc.id, check="Diplomacy", rating=Rating(quality, die=die))


def an_npcs_unannounced_fate(s, secret):
    # A fate takes back any dice that are out, which the player sees, as if the GM had done it by hand.
    rank_ups.take_back(s.gm.act(), s.handed.id, version=s.handed.version)
    for npc in NPC.objects.filter(fate="") if secret else ():
        fates.set_fate(s.gm.act(), npc.id, fate="dead")


def a_pcs_unannounced_fate(s, secret):
    if not secret:
        rank_ups.take_back(s.gm.act(), s.handed.id, version=s.handed.version)
    for pc in PC.objects.all() if secret else ():
        fates.set_fate(s.gm.act(), pc.id, fate="hostile")


def a_hidden_affinity(s, secret):
    Campaign.objects.update(players_see_dcs=True, affinity_on_gifts=True)
    for npc in (s.dray, s.tam):
        bonds.set_terms(s.gm.act(), s.bren.id, npc.id, affinity=-2 if secret else 5, affinity_hidden=True)
    rank_ups.start_rank_up(s.gm.act(), s.bren.id, s.dray.id, ruling=Ruling(dice=[20, 1]))
    give(s, s.dray, Quality.TERRIBLE, die=2)


def a_dc_or_a_rating(s, secret):
    for npc, rank in ((s.dray, 2), (s.tam, 1)):
        story.write_rank(s.gm.act(), npc.id, rank, steps=steps(18, 19) if secret else steps(17, 22))
    rank_ups.start_rank_up(s.gm.act(), s.bren.id, s.dray.id, ruling=Ruling(dice=[20, 1]))
    give(s, s.dray, Quality.POOR if secret else Quality.TERRIBLE, die=2)


def what_the_gm_is_preparing(s, secret):
    if secret:
        npcs.add_npcs(s.gm.act(), names=[(f"Aaron {n}", "") for n in range(45)], met=False)
        story.write_rank(s.gm.act(), s.dray.id, 9, steps=steps(30), reveal="A twin.", reward_name="A ship")
        npcs.edit_npc(s.gm.act(), s.maelis.id, notes="A spy.", tags=["spy"], likes="Ciphers.")
        fates.set_fate(s.gm.act(), s.hesk.id, fate="dead", announced=True)


def another_pcs_bond(s, secret):
    if secret:
        give(s, s.dray, Quality.PERFECT, die=20)
        rank_ups.start_rank_up(s.gm.act(), s.bren.id, s.dray.id, ruling=Ruling(dice=[20, 20]))
        bonds.set_terms(s.gm.act(), s.bren.id, s.hesk.id, affinity=5, met=True)


# Each plays the scene on, with its secret or without, and names those who must not be able to tell.
TRACES = {
    an_npcs_unannounced_fate: [PLAYER],
    a_pcs_unannounced_fate: [PLAYER, SPECTATOR],
    a_hidden_affinity: [PLAYER],
    a_dc_or_a_rating: [PLAYER],
    what_the_gm_is_preparing: [PLAYER],
    another_pcs_bond: [OTHER_PLAYER, SPECTATOR],
}


def read(world, play, secret):
    def lines(replies):
        return [
            f"{call}: {line}" for call, reply in replies for line in NOISE.sub("", reply.text).splitlines()
        ]

    journal = next(page for page in crawl.PAGES if page.name == "journal")
    with rolled_back():
        play(world.scene, secret)
        Campaign.objects.update(revision=1000)
        seen = {OWNER: lines([(journal, world.send(OWNER, journal))])}
        for who in TRACES[play]:
            seen[who] = lines(crawl.pages(world, who, everyone=False))
            if who is PLAYER:
                seen[who] += lines(crawl.posts(world, who, mistakes=False))
        return seen


@pytest.mark.parametrize("play", TRACES, ids=lambda play: play.__name__)
def test_a_secret_leaves_no_trace_in_what_others_read(world, play):
    without, with_it = read(world, play, secret=False), read(world, play, secret=True)
    assert without[OWNER] != with_it[OWNER], "The GM sees no difference either, so this proves nothing."
    for who in TRACES[play]:
        difference = "\n".join(unified_diff(without[who], with_it[who], n=0, lineterm=""))
        assert not difference, f"{who.name} can tell:\n{difference}"
