from campaign.actions import advancement
from campaign.models import PC, Proposal
from campaign.queries import advancement as queries
from rules.advancement import Room
from tests.actions.scenes import refused


def news(camp):
    viewer = camp.cast.bren_player.look()
    return [each.companion.npc.name for each in queries.news_of(viewer, viewer.own_pcs)]


def test_a_rangers_wolf_is_due_what_its_effective_level_brings(camp):
    camp.add(at=2)
    camp.edit(feats=["Dodge", "Run"], skills={"Swim": 3}, bonus_tricks=["come"])
    assert (news(camp), camp.affairs().due.room) == ([], Room())
    camp.level_up()
    camp.level_up()
    due = camp.affairs().due
    assert (news(camp), due.room) == (["Ash"], Room(skill_ranks=1, increases=1, bonus_tricks=1))
    assert {("Hit Dice", "3", "4"), ("evasion", "", "")} <= set(due.gains)


def test_a_proposal_changes_nothing_until_it_is_approved(camp):
    camp.add(at=3)
    camp.level_up()
    camp.propose(feats=["cleave"], increases=["Intelligence"], skills={"sense motive": 2})
    assert (camp["Ash"].feats, news(camp), camp.waiting.count) == ([], [], 1)
    camp.approve()
    ash = camp["Ash"]
    assert (ash.feats, ash.skills, ash.intelligence, ash.pupil.limit) == (
        ["cleave"],
        {"Sense Motive": 2},
        3,
        9,
    )
    assert (news(camp), camp.waiting.count) == ([], 0)


def test_the_gm_cannot_approve_a_proposal_that_was_changed_after_they_read_it(camp):
    camp.add()
    seen = camp.propose(feats=["Dodge"]).revision
    camp.propose(feats=["Run"])
    with refused("has changed since you saw it"):
        advancement.approve_proposal(camp.gm(), camp.id(), version=seen)


def test_a_declined_proposal_brings_the_reminder_back_until_it_is_put_off(camp):
    camp.add()
    camp.level_up()
    advancement.drop_proposal(camp.gm(), camp.id(), version=camp.propose(feats=["Run"]).revision)
    assert news(camp) == ["Ash"]
    advancement.put_off(camp.player(), camp.id())
    assert news(camp) == []


def test_with_no_player_the_gm_is_reminded_and_their_choices_count_at_once(camp):
    PC.objects.update(player=None)
    camp.add()
    camp.level_up()
    assert [each.companion.npc.name for each in camp.waiting.unattended] == ["Ash"]
    camp.propose(act=camp.gm(), feats=["Run"])
    assert (camp["Ash"].feats, camp.waiting.count, Proposal.objects.count()) == (["Run"], 0, 0)


def test_an_eidolons_evolutions_are_chosen_afresh_within_its_pool(camp):
    camp.add("eidolon", at=1)
    camp.propose(act=camp.gm(), evolutions={"bite": 1, "flight": 2})
    with refused("Choose something first"):
        camp.propose(evolutions={"bite": 1, "flight": 2})
    camp.level_up()
    with refused("1 evolution point too many", "evolution"):
        camp.propose(evolutions={"bite": 1, "large": 4})
    camp.propose(act=camp.gm(), evolutions={"large": 4})
    assert camp["Ash"].evolutions == {"large": 4}


def test_a_familiar_grows_by_itself_and_a_hireling_not_at_all(camp):
    camp.add("familiar", at=2)
    camp.add("hireling", "Birch", level=2)
    camp.level_up()
    assert (camp["Ash"].intelligence, camp["Ash"].abilities[-1], news(camp)) == (
        7,
        "deliver touch spells",
        [],
    )
    with refused("Birch does not advance"):
        camp.propose("Birch", feats=["Dodge"])


def test_a_second_tab_cannot_give_a_cohort_the_same_level_twice(camp):
    camp.lead()
    camp.add("cohort", level=3)
    camp.propose(act=camp.gm(), level=4, increases=["Wisdom"])
    with refused("level has changed since"):
        camp.propose(act=camp.gm(), level=4)
    with refused("every fourth level"):
        camp.propose(level=5, increases=["Wisdom"])
