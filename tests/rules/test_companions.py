import pytest

from rules import advancement, training
from rules.advancement import Build, Choices, Room
from rules.companions import Growth, opposed
from rules.leadership import Leader
from rules.refusals import Refusal
from rules.training import Pupil, Subject

PUP, WOLF = Build(Growth.ANIMAL, 1, 2), Build(Growth.ANIMAL, 4, 2, Choices(["Dodge"], {"Swim": 3}), ["come"])


@pytest.mark.parametrize(
    ("one", "other", "clash"),
    [("LG", "CG", True), ("NE", "NG", True), ("LG", "N", False), ("LN", "NE", False), ("", "CE", False)],
)
def test_alignments_oppose_on_either_axis(one, other, clash):
    assert opposed(one, other) == opposed(other, one) == clash


def test_the_leadership_table_is_read_between_1_and_25():
    hated, adored = Leader(7, 1, {"cohort_deaths": 3}), Leader(20, 40, {})
    assert (hated.cohort_score.total, hated.cohort_cap) == (-4, 0)
    assert (adored.cohort_cap, sum(adored.slots.values())) == (17, 163)


@pytest.mark.parametrize(
    ("build", "room"),
    [
        (PUP, Room(1, 2, 0, 1, 0)),
        (Build(Growth.ANIMAL, 20, 12, learns_tricks=False), Room(8, 32, 4, 0, 0)),
        (Build(Growth.EIDOLON, 5, 7), Room(2, 16, 1, 0, 8)),
        (Build(Growth.EIDOLON, 5, 10), Room(2, 24, 1, 0, 8)),
    ],
)
def test_what_is_due_follows_the_table_and_intelligence(build, room):
    assert build.room == room


@pytest.mark.parametrize(
    ("build", "choices", "words"),
    [
        (WOLF, Choices(["Cleave"]), "Cleave is not an animal feat"),
        (WOLF, Choices(["dodge"]), "has been taken already"),
        (WOLF, Choices(["Run", "Toughness"]), "1 feat too many"),
        (PUP, Choices(["Weapon Focus (bite)"]), "has to wait for 3 Hit Dice"),
        (WOLF, Choices(skills={"Bluff": 1}), "Bluff is not an animal skill"),
        (WOLF, Choices(skills={"Sniffing": 1}), "not a skill"),
        (WOLF, Choices(skills={"swim": 2}), "Swim can have 4 ranks in all"),
        (WOLF, Choices(skills={"Climb": 1, "Fly": 2}), "2 skill ranks too many"),
        (PUP, Choices(increases=["Intelligence"], feats=["Cleave"]), "1 ability increase too many"),
        (WOLF, Choices(bonus_tricks=["Come"]), "knows “come” already"),
        (WOLF, Choices(bonus_tricks=["seek", "seek"]), "knows “seek” already"),
        (WOLF, Choices(bonus_tricks=["attack anything"]), "learn “attack” first"),
    ],
)
def test_a_choice_that_an_animal_cannot_make_says_why(build, choices, words):
    with pytest.raises(Refusal, match=words):
        advancement.allowed(build, choices)


def test_choices_are_given_their_proper_names():
    typed = Choices(
        ["skill focus (Stealth)"], {"escape  artist": 1}, ["Strength"], ["Attack", "attack anything"]
    )
    proper = Choices(
        ["Skill Focus (Stealth)"], {"Escape Artist": 1}, ["Strength"], ["attack", "attack anything"]
    )
    assert advancement.allowed(WOLF, typed) == proper


def test_feats_that_the_gm_gave_beyond_the_table_block_only_more_feats():
    gifted = Build(Growth.ANIMAL, 1, 2, Choices(["Dodge", "Run", "Toughness"]))
    assert advancement.allowed(gifted, Choices(skills={"Swim": 1})).skills == {"Swim": 1}
    with pytest.raises(Refusal, match="1 feat too many"):
        advancement.allowed(gifted, Choices(["Endurance"]))


def test_combat_training_takes_six_weeks_or_three_in_place_of_riding():
    fresh = training.course(Pupil(2), Subject.PURPOSE, "combat")
    ridden = training.course(Pupil(2, ["come", "heel", "stay"]), Subject.PURPOSE, "combat")
    assert (fresh.days, ridden.days, ridden.dc) == (42, 21, 20)
    assert (
        sorted(ridden.tricks) == sorted(fresh.tricks) == ["attack", "come", "defend", "down", "guard", "heel"]
    )
