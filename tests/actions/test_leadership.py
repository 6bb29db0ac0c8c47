from campaign import access
from campaign.actions import contacts, followers, leadership
from campaign.actions.companions import add_companion
from campaign.models import NPC, PC, Companion, Contact, Relationship
from campaign.queries import bonds, contact_grid, grid, inbox, npcs
from campaign.queries import contacts as contact_queries
from campaign.queries import followers as queries
from campaign.queries.npcs import Search
from campaign.queries.recruiting import Recruit
from rules.companions import Kind
from tests.actions.scenes import not_found, refused, said, told
from tests.factories import RelationshipFactory

EVERYDAY = ["Captain Dray", "Hesk", "Maelis Orn"]


def roll(camp, q="", gone=False):
    return queries.roll(camp.cast.gm.look(), camp.retinue, q=q, gone=gone, page=1)


def flagged(camp):
    return [each.name for each in roll(camp).page.items if each.too_many]


def test_leadership_takes_level_7_unless_the_gm_gives_a_reason(cast, camp):
    with refused("takes level 7, and Isaude is level 3", "waiver"):
        leadership.grant_leadership(camp.gm(), cast.isaude.id)
    granted = leadership.grant_leadership(camp.gm(), cast.isaude.id, waiver="Born to it.")
    assert said(granted, "rule_waived")["text"] == "Born to it."


def test_troth_fills_in_an_animal_and_an_alignment_and_the_gm_can_overrule_either(camp):
    camp.lead("renown", "stronghold", alignment="LG")
    assert camp.scores == (13, 15)
    camp.add("bought_animal", "Plod")
    camp.add("familiar", "Soot")
    camp.add("cohort", level=3, alignment="NG")
    assert camp.scores == (10, 15)
    camp.lead("renown", "stronghold", alignment="LG", other_alignment=False)
    assert camp.scores == (11, 15)
    camp.lose("Soot")
    assert camp.scores == (13, 15)


def test_a_cohort_is_held_to_the_cap_that_their_own_alignment_gives(camp):
    with refused("Bren does not have Leadership"):
        camp.add("cohort", level=1)
    camp.lead("aloof", alignment="LG")
    with refused("level 7 is the most"):
        camp.add("cohort", level=8, alignment="LG")
    with refused("A Leadership score of 9 allows a cohort of level 6 at most"):
        camp.add("cohort", level=7, alignment="NG")
    camp.add("cohort", level=7, alignment="LG")
    with refused("Ash is Bren’s cohort already"):
        camp.add("cohort", "Birch", level=1)


def test_a_cohort_brings_the_alignment_that_they_were_imported_with(cast, camp):
    camp.lead("aloof", alignment="LG")
    NPC.objects.filter(id=cast.dray.id).update(imported_notes=[["Alignment", "chaotic evil"]])
    with refused("allows a cohort of level 6 at most"):
        add_companion(
            cast.gm.act(), cast.bren.id, recruit=Recruit(Kind.COHORT, cast.dray.id, details={"level": 7})
        )
    add_companion(
        cast.gm.act(), cast.bren.id, recruit=Recruit(Kind.COHORT, cast.dray.id, details={"level": 6})
    )
    assert Companion.objects.get(npc=cast.dray).alignment == "CE"


def test_a_falling_score_takes_no_level_away_and_blocks_the_next(camp):
    camp.lead()
    camp.add("cohort", level=6)
    camp.propose(level=7)
    camp.lead("cruel", "aloof")
    with refused("A Leadership score of 8 allows a cohort of level 5 at most"):
        camp.approve()
    assert camp["Ash"].level == 6
    camp.lead()
    camp.approve()
    assert (camp["Ash"].level, camp["Ash"].npc.level) == (7, 7)
    with refused("level 7 is the most"):
        camp.propose(level=8)


def test_a_player_fills_free_slots_and_the_gm_may_go_over(camp):
    camp.lead()
    camp.enlist(*"ABCDEF", act=camp.player())
    with refused("That makes 7 of level 1, and a follower score of 11 allows 6", "text"):
        camp.enlist("G", act=camp.player())
    camp.enlist("G", level=2)
    assert (roll(camp).slots[:2], flagged(camp)) == ([(1, 6, 6), (2, 1, 0)], ["G"])
    camp.lead("cruel")
    assert (len(roll(camp).page.items), flagged(camp)) == (7, [*"ABCDEFG"])


def test_followers_are_grouped_by_base_however_it_is_spelled(camp):
    camp.lead()
    camp.enlist("Zed", "Abe", base="Élan")
    camp.enlist("Mo", base="elan", profession="cook")
    camp.enlist("Kit")
    camp.enlist("Lu", base="Docks")
    followers.move_followers(camp.player(), camp.bren, npc_ids=[camp.id("Zed")], base="Docks")
    grouped = [(base.name, [each.name for each in base.followers]) for base in roll(camp).bases]
    assert grouped == [("Docks", ["Lu", "Zed"]), ("Élan", ["Abe", "Mo"]), ("", ["Kit"])]
    assert [each.name for each in roll(camp, "ELAN cook").page.items] == ["Mo"]


def test_a_crowd_of_followers_are_trusted_contacts_and_swamp_no_list(cast, camp):
    camp.lead()
    assert told(camp.enlist(*(f"Guard {n}" for n in range(163)))) == ["followers_joined"]
    assert set(Contact.objects.values_list("state", "trust", "cadence")) == {("current", 4, "never")}
    camp.wait(400)
    gm, player = cast.gm.look(), cast.bren_player.look()
    for rows in (npcs.for_gm(gm, Search()), grid.table(gm, Search()).rows, contact_grid.table(gm, Search())):
        assert sorted(row.face.name for row in rows.items) == EVERYDAY
    for overview in (bonds.overview, contact_queries.overview):
        assert len(overview(player, player.own_pcs[0], Search()).standings.items) == 2
    assert inbox.inbox(gm, 10).empty
    assert [face.name for face in npcs.known(player, Search(q="guard 162")).items] == ["Guard 162"]
    assert npcs.known(cast.isaude_player.look(), Search(q="guard")).items == []


def test_a_follower_who_is_sent_on_a_task_joins_the_players_contacts(cast, camp, town):
    camp.lead()
    camp.enlist("Lars", "Mira")
    town.ask(camp["Lars"].npc)
    player = cast.bren_player.look()
    listed = contact_queries.overview(player, player.own_pcs[0], Search()).standings.items
    assert [each.face.name for each in listed] == ["Lars", "Captain Dray", "Maelis Orn"]


def test_a_contact_left_in_trouble_costs_followers_too_in_one_line_and_lowers_new_ones(camp, town):
    camp.lead()
    camp.enlist("Lars", "Mira")
    town.grant(3)
    town.botch(2)
    assert said(town.end(), "trusts_moved") == {"count": 2, "before": 4, "trust": 3}
    camp.enlist("Kit")
    assert town.trust(camp["Kit"].npc) == 3


def test_a_known_npc_who_becomes_a_follower_keeps_their_place_and_a_higher_trust(cast, camp, town):
    camp.lead()
    town.grant(5)
    camp.add("follower", npc=cast.dray)
    assert (town.trust(), town.contact().cadence, camp["Captain Dray"].npc.background) == (5, "never", False)


def test_a_promoted_follower_keeps_their_bond_trust_and_details_and_comes_into_view(cast, camp):
    camp.lead()
    camp.enlist("Lars", race="human", classes="expert")
    lars = camp["Lars"].npc
    Relationship.objects.filter(npc=lars).update(rank=3)
    RelationshipFactory(pc=cast.isaude, npc=lars, rank=1)
    contacts.set_trusts(camp.gm(), trusts={(camp.bren, lars.id): 5})
    with not_found():
        access.npc(cast.spectator.look(), lars.id)
    assert said(camp.add("cohort", npc=lars, level=4), "companion_joined")["was"] == "follower"
    assert (camp["Lars"].summary, Contact.objects.get().trust) == ("human expert 4", 5)
    assert sorted(Relationship.objects.values_list("rank", flat=True)) == [1, 3]
    assert "Lars" in npcs.names(cast.spectator.look()).values()
    assert roll(camp).slots[0].used == 0


def test_without_the_feat_followers_are_flagged_and_a_reputation_is_kept(camp):
    camp.lead("cruel")
    camp.enlist("Lars")
    leadership.revoke_leadership(camp.gm(), camp.bren)
    PC.objects.update(level=20)
    assert flagged(camp) == ["Lars"]
    with refused("Bren does not have Leadership"):
        camp.enlist("Mira")
    leadership.grant_leadership(camp.gm(), camp.bren)
    assert camp.scores == (20, 20)


def test_a_follower_who_is_sent_away_can_stop_being_a_contact(camp, town):
    camp.lead()
    camp.enlist("Lars", "Mira")
    camp.lose("Lars", "dismissed", ends_contact=True)
    camp.lose("Mira", "released")
    assert [town.contact(camp[name].npc).state for name in ("Lars", "Mira")] == ["ended", "current"]
