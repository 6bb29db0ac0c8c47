"""Guard 2, for secrets that no marker fits: two campaigns that differ only in one must read the same."""

import re
from difflib import unified_diff

import pytest

from campaign.actions import (
    bonds,
    calendar,
    fates,
    gifts,
    honor,
    honor_codes,
    honor_events,
    honor_spending,
    npc_ties,
    npcs,
    rank_ups,
    rests,
    story,
)
from campaign.actions.gifts import Rating
from campaign.actions.honor_spending import Pricing
from campaign.actions.rank_ups import Ruling
from campaign.actions.rests import Condition
from campaign.actions.tasks import Parley
from campaign.models import NPC, PC, Campaign, Spend
from campaign.queries.honor_codes import Codes
from campaign.queries.honor_events import Deed
from rules.gifts import Quality
from rules.honor_codes import GENERAL, Event, Reason
from rules.honor_spending import Purchase
from tests.guards import crawl, errands, traces_companions, traces_contacts
from tests.guards.database import rolled_back
from tests.guards.roles import OTHER_PLAYER, OWNER, PLAYER, SPECTATOR
from tests.guards.routes import get
from tests.guards.scene import EVENT, TODAY, TRAVELING, UNWITNESSED, steps

# What differs between any two plays: new ids, form keys, the time, and the revision, which is no secret.
NOISE = re.compile(
    r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|<time .*?</time>|(Content-Length|Expires): .*"
    r'|name="(csrfmiddlewaretoken|seen|version)" value="\w+"|revision="?\d+|\d{4}-\d\d-\d\d \d\d:\d\d'
    r'|troth_[\w-]{43}|"(at|next|start)":"[^"]*"|"(revision|version|call)":\d+'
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
        npc_ties.add_tie(s.gm.act(), s.orrin.id, other_id=s.tam.id, label="", secret_label="lover")
        npc_ties.add_tie(s.gm.act(), s.orrin.id, other_id=s.hesk.id, label="father", secret_label="")


def another_pcs_bond(s, secret):
    if secret:
        give(s, s.dray, Quality.PERFECT, die=20)
        rank_ups.start_rank_up(s.gm.act(), s.bren.id, s.dray.id, ruling=Ruling(dice=[20, 20]))
        bonds.set_terms(s.gm.act(), s.bren.id, s.hesk.id, affinity=5, met=True)


def honor_that_has_not_landed(s, secret):
    if secret:
        # More than a page of the ledger, and enough to shame them.
        deed = Deed([s.bren.id, s.pip.id], [Reason(EVENT)], points=-90, text="The arson.")
        for news in (UNWITNESSED, TRAVELING) * 4:
            honor_events.record_honor(s.gm.act(), deed=deed, news=news)
        dropped = honor_events.record_honor(s.gm.act(), deed=deed, news=UNWITNESSED)
        honor_events.forget_deed(s.gm.act(), dropped.revision)
        honor_events.make_known(s.gm.act(), s.rumor.revision, news=TRAVELING)
    honor.adjust_honor(s.gm.act(), s.bren.id, points=1, reason="A kindness.")
    calendar.move_date(s.gm.act(), from_day=TODAY, to_day=TODAY + 1)
    rests.call_rest(s.gm.act(), pc_ids=[s.bren.id])


def npcs_honor_and_the_codes_of_others(s, secret):
    Campaign.objects.update(party_sees_ranks=True, players_see_dcs=True)
    if secret:
        for npc in (s.dray, s.maelis, s.hesk):
            honor.set_honor_terms(s.gm.act(), npc.id, code=s.code.key, institution="The Watch", cr="9")
        honor.adjust_honor(s.gm.act(), s.dray.id, score=0, reason="Took a bribe.")
        honor_codes.start_code(s.gm.act(), name="The Knife", copy_of=s.code.key)
        for key in Codes.of(s.gm.look()).by_key.keys() - {GENERAL, s.code.key}:
            honor_codes.write_code(
                s.gm.act(), key, name=f"Hush {key}", tenets="Hush.", events=[Event("", "Hush", 1)]
            )


def another_pcs_honor_and_rest(s, secret):
    if secret:
        gm, bren = s.gm.act, s.bren.id
        honor.set_honor_terms(gm(), bren, code=GENERAL, institution="The Guild")
        honor_events.record_honor(gm(), deed=Deed([bren], [Reason(EVENT)]))
        honor_events.claim_honor(s.player.act(), bren, text="Told the truth.")
        honor_spending.ask_to_spend(s.player.act(), bren, purchase=Purchase.SKILL, skill="Bluff")
        honor_spending.grant_purchase(gm(), Spend.objects.get(pc=bren).id, pricing=Pricing(cost=3))
        honor_spending.grant_purchase(gm(), s.spend.id, pricing=Pricing(cost=99))
        rests.finish_rest(s.player.act(), bren, condition=Condition(30, 9, 2))
        rests.drop_rest(gm(), s.pip.id)


def all_but_the_score_when_the_party_sees_scores(s, secret):
    Campaign.objects.update(party_sees_ranks=True)
    another_pcs_honor_and_rest(s, secret)
    for pc in (s.bren, s.pip):
        honor.adjust_honor(s.gm.act(), pc.id, score=33, reason="From my notes.")


# Each plays the scene on, with its secret or without, and names those who must not be able to tell.
TRACES = {
    an_npcs_unannounced_fate: [PLAYER],
    a_pcs_unannounced_fate: [PLAYER, SPECTATOR],
    a_hidden_affinity: [PLAYER],
    a_dc_or_a_rating: [PLAYER],
    what_the_gm_is_preparing: [PLAYER],
    another_pcs_bond: [OTHER_PLAYER, SPECTATOR],
    honor_that_has_not_landed: [PLAYER],
    npcs_honor_and_the_codes_of_others: [PLAYER],
    another_pcs_honor_and_rest: [OTHER_PLAYER, SPECTATOR],
    all_but_the_score_when_the_party_sees_scores: [OTHER_PLAYER, SPECTATOR],
    **traces_contacts.TRACES,
    **traces_companions.TRACES,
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
            seen[who] += lines(crawl.api_reads(world, who, everyone=False))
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


@pytest.mark.parametrize("who", [OTHER_PLAYER, SPECTATOR], ids=lambda who: who.name)
def test_the_party_setting_does_show_another_pcs_score(world, who):
    Campaign.objects.update(party_sees_ranks=True)
    honor.adjust_honor(world.scene.gm.act(), world.scene.bren.id, score=87, reason="From my notes.")
    assert "honor 87" in world.send(who, get("party", who)).text


@pytest.mark.parametrize("who", [OTHER_PLAYER, SPECTATOR], ids=lambda who: who.name)
def test_the_party_setting_does_show_another_pcs_trust(world, who):
    Campaign.objects.update(party_sees_ranks=True)
    assert "Trust 3 Reliable" in world.send(who, get("pc", who)).text


def test_the_odds_setting_does_show_the_npcs_side_of_an_opposed_roll(world):
    def read_after(their_die):
        with rolled_back():
            errands.agree(world.scene, world.scene.bren, world.scene.dray, parley=Parley(20, their_die))
            return NOISE.sub("", world.send(PLAYER, get("contact", PLAYER)).text)

    Campaign.objects.update(players_see_dcs=True)
    assert read_after(3) == read_after(3) != read_after(4)
