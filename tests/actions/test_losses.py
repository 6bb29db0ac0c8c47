import pytest

from campaign.actions import losses
from campaign.actions.losses import Loss
from campaign.models import Companion, Lesson
from rules.losses import Manner, Remains
from tests.actions.scenes import refused, said, told


def test_a_cohorts_death_offers_its_penalty_each_time_and_a_revival_the_bonus_once(camp):
    camp.lead(alignment="LG")
    camp.add("cohort", level=5, alignment="NG")
    moved = said(camp.lose(blamed=True), "leadership_moved")
    assert (moved["cohort"], moved["followers"]) == camp.scores == (9, 11)
    assert camp["Ash"].npc.known_fate(to_gm=False) == "dead"
    revived = said(camp.revive("raise_dead", generous=True), "revived")
    assert (revived["gp"], camp["Ash"].negative_levels, camp["Ash"].npc.fate) == (5_000, 2, "")
    camp.lose(blamed=True)
    camp.revive("resurrection", generous=True)
    assert (camp.scores, camp["Ash"].negative_levels) == ((7, 12), 3)
    camp.lose()
    assert camp.scores == (8, 12)


def test_many_followers_deaths_cost_one_point(camp):
    camp.lead()
    camp.enlist("Lars", "Mira", "Kit")
    loss = Loss(Companion.State.DEAD, blamed=True)
    losses.lose_followers(camp.gm(), camp.bren, npc_ids=[camp.id("Lars"), camp.id("Mira")], loss=loss)
    camp.lose("Kit", blamed=True)
    assert camp.scores == (11, 10)


def test_an_animal_is_drained_each_time_until_it_would_not_survive(camp):
    camp.add()
    camp.teach("come")
    camp.lose()
    assert not Lesson.objects.exists()
    camp.revive("raise_animal_companion", constitution=4)
    assert (camp["Ash"].constitution_drain, camp["Ash"].negative_levels) == (2, 0)
    camp.lose()
    with refused("With Constitution 2, they would not survive"):
        camp.revive("raise_dead")
    camp.revive("true_resurrection")
    assert (camp["Ash"].state, camp["Ash"].constitution_drain) == ("serving", 2)


@pytest.mark.parametrize(
    ("spell", "manner", "days", "details", "words"),
    [
        ("raise_dead", Manner.ORDINARY, 10, {}, "takes caster level 10"),
        ("raise_dead", Manner.ORDINARY, 13, {"caster_level": 12}, "takes caster level 13"),
        ("raise_dead", Manner.DEATH_EFFECT, 1, {}, "killed by a death effect"),
        ("reincarnate", Manner.OLD_AGE, 8, {}, "reaches back 7 days"),
        ("resurrection", Manner.ORDINARY, 1, {"remains": Remains.NONE}, "needs part of the body"),
        ("true_resurrection", Manner.OLD_AGE, 1, {}, "died of old age"),
        ("raise_animal_companion", Manner.ORDINARY, 1, {}, "is for an animal companion"),
    ],
)
def test_a_spell_that_cannot_work_says_why_and_the_gm_can_waive_it(camp, spell, manner, days, details, words):
    camp.add("hireling", level=3)
    camp.lose(manner=manner)
    camp.wait(days)
    with refused(words, "waiver"):
        camp.revive(spell, **details)
    assert "rule_waived" in told(camp.revive(spell, 1, waiver="A miracle.", **details))


@pytest.mark.parametrize(
    ("face", "form", "adjustments"),
    [(1, "bugbear", [["Str", 4], ["Dex", 2], ["Con", 2]]), (89, "human", [["Con", 2]]), (100, "", [])],
)
def test_reincarnation_rolls_a_new_form(camp, face, form, adjustments):
    camp.add("hireling", race="elf", level=2)
    camp.lose()
    line = said(camp.revive("reincarnate", face), "reincarnated")
    assert (camp["Ash"].race, camp["Ash"].npc.title, line["adjustments"]) == (form, form.title(), adjustments)


def test_an_animal_reincarnates_from_the_gms_list(camp):
    camp.add(race="lion")
    camp.lose()
    with refused("List a few creatures", "forms"):
        camp.revive("reincarnate")
    with refused("A d3 shows 1 to 3", "die"):
        camp.revive("reincarnate", forms=["leopard", "cheetah", "tiger"], die=4)
    camp.revive("reincarnate", 3, forms=["leopard", "cheetah", "tiger"])
    assert camp["Ash"].race == "tiger"


def test_a_slain_eidolon_is_back_the_next_day(camp):
    camp.add("eidolon")
    camp.lose()
    assert (camp["Ash"].state, camp["Ash"].npc.fate) == ("banished", "")
    assert (told(camp.wait(1)), camp["Ash"].state) == (["date", "companion_back"], "serving")


@pytest.mark.parametrize(
    ("kind", "days", "hours", "gp"),
    [
        ("familiar", 7, 8, 1_800),
        ("witch_familiar", 1, 8, 4_500),
        ("animal_companion", 1, 24, 0),
        ("paladin_mount", 30, 0, 0),
        ("cavalier_mount", 7, 0, 0),
    ],
)
def test_a_replacement_takes_its_wait_ritual_and_cost(camp, kind, days, hours, gp):
    camp.add(kind)
    camp.lose(how="lost")
    if days > 1:
        camp.wait(days - 1)
    with refused("Ash cannot be replaced until"):
        camp.add(kind, "Birch")
    assert told(camp.wait(1)) == ["date", "wait_over"]
    assert said(camp.add(kind, "Birch"), "replacement") == {"hours": hours, "gp": gp}
    assert camp.affairs().vacancy is None


def test_a_new_level_ends_a_paladins_wait_and_bonds_a_cavaliers_new_mount(camp):
    for kind, name in (("paladin_mount", "Ash"), ("cavalier_mount", "Birch")):
        camp.add(kind, name)
        camp.lose(name)
    camp.wait(7)
    camp.add("cavalier_mount", "Cedar")
    assert (camp["Cedar"].is_linked, camp["Cedar"].abilities) == (False, ["share spells", "multiattack"])
    assert camp.affairs().vacancy.days_left == 23
    camp.level_up()
    assert (camp["Cedar"].is_linked, camp.affairs().vacancy.days_left) == (True, 0)


def test_one_who_returns_after_being_replaced_is_alive_but_not_in_service(camp):
    camp.lead()
    camp.add("cohort", level=3)
    camp.lose()
    camp.add("cohort", "Birch", level=3)
    camp.revive("raise_dead")
    assert (camp["Ash"].state, camp["Ash"].npc.fate, camp.retinue.cohort.npc.name) == (
        "released",
        "",
        "Birch",
    )


def test_one_who_was_lost_can_be_found_alive_or_dead(camp):
    camp.add()
    camp.lose(how="lost")
    losses.bring_back(camp.gm(), camp.id())
    assert (camp["Ash"].state, camp["Ash"].npc.fate) == ("serving", "")
    camp.lose(how="lost")
    with refused("no longer with Bren"):
        camp.lose(how="dismissed")
    camp.lose(cause="Wolves.")
    assert (camp["Ash"].state, camp["Ash"].npc.fate) == ("dead", "dead")


def test_a_new_familiar_of_either_sort_waits_and_is_priced_by_the_last_ones_effective_level(camp):
    camp.add("familiar", at=3)
    with refused("Ash is Bren’s familiar already"):
        camp.add("familiar", "Birch")
    camp.lose()
    with refused("Ash cannot be replaced until"):
        camp.add("witch_familiar", "Birch")
    camp.wait(7)
    assert said(camp.add("familiar", "Birch"), "replacement")["gp"] == 600
    assert camp["Birch"].effective_level == 3


def test_an_animal_that_has_refused_to_return_takes_a_waiver(camp):
    camp.add()
    camp.lose(blamed=True)
    losses.refuse_to_return(camp.gm(), camp.id())
    with refused("refused to return", "waiver"):
        camp.revive("true_resurrection")
