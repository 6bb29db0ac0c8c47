import pytest

from campaign.actions import bonds, story
from campaign.models import RankScript
from campaign.queries import story as queries
from rules.rank_ups import Step
from tests.actions.scenes import not_found, read_by, refused, step


def story_of(cast, pc):
    return queries.of_pairs(cast.gm.look(), pc, [cast.pair(pc, cast.dray)])[0]


def passages(cast, pc):
    return [(each.rank, each.text, each.teller) for each in story_of(cast, pc).passages]


def share(table, rank, *listeners):
    ids = [pc.id for pc in listeners]
    return story.share_passage(table.cast.bren_player.act(), *table.ids, rank=rank, with_ids=ids)


def test_a_rank_reveals_its_own_passage_to_the_pc_who_gained_it(cast, table):
    table.write(1, reveal="He cannot swim.")
    table.write(2, reveal="He sank the Petrel.")
    table.rank_up(20)
    assert (passages(cast, cast.bren), passages(cast, cast.isaude)) == ([(1, "He cannot swim.", "")], [])


def test_a_breakthrough_brings_the_reward_that_the_gm_wrote(cast, table):
    table.write(4, reward_name="Sea legs", reward="+2 on Acrobatics aboard ship.")
    table.stand_at(3, 12)
    assert story_of(cast, cast.bren).rewards == []
    table.rank_up(20, 20, 20)
    assert story_of(cast, cast.bren).rewards == [
        queries.Reward(4, "Skilled Bond", "Sea legs", "+2 on Acrobatics aboard ship.")
    ]


def test_steps_come_back_as_written_and_no_player_hears_of_the_writing(cast, table):
    steps = [Step(step(("Bluff", 14), ("Will", 12)).options, "He pours two cups."), step(("Strength", 9))]
    table.write(1, *steps)
    assert (RankScript.objects.get().written_steps, read_by(cast.bren_player)) == (steps, [])


@pytest.mark.parametrize(
    ("rank", "steps", "words"),
    [
        (11, [step(("Bluff", 10))], "from 1 to 10"),
        (1, [step(("Bluff", 10))] * 13, "at most 12 steps"),
        (1, [step(*[("Bluff", 10)] * 7)], "of 6 checks"),
        (1, [step()], "Every step needs a check"),
    ],
)
def test_a_rank_that_could_not_be_played_is_refused(table, rank, steps, words):
    with refused(words):
        table.write(rank, *steps)


def test_a_shared_passage_is_read_by_the_listener_and_gives_no_rank(cast, table):
    table.write(1, reveal="He cannot swim.")
    table.write(2, reveal="He sank the Petrel.")
    table.stand_at(2, 5)
    share(table, 2, cast.isaude)
    assert passages(cast, cast.isaude) == [(2, "He sank the Petrel.", "Bren")]
    assert (cast.pair(cast.isaude, cast.dray).rank, table.xp(cast.isaude)) == (0, 0)
    with refused("told this already", "with_ids"):
        share(table, 2, cast.isaude)


def test_sharing_needs_an_earned_passage_and_a_listener_who_has_met_the_npc(cast, table):
    table.stand_at(1, 2)
    with not_found():
        share(table, 2, cast.isaude)
    with refused("Choose who hears it", "with_ids"):
        share(table, 1, cast.bren)
    bonds.set_terms(cast.gm.act(), cast.isaude.id, cast.dray.id, met=False)
    with refused("Isaude has not met Captain Dray", "with_ids"):
        share(table, 1, cast.isaude)


def test_a_player_keeps_notes_on_their_own_bonds(cast, table):
    story.write_note(cast.bren_player.act(), *table.ids, text="Ask about the Petrel.")
    assert queries.note(cast.pair(cast.bren, cast.dray)) == "Ask about the Petrel."
    with not_found():
        story.write_note(cast.isaude_player.act(), *table.ids, text="Bren snores.")
    with refused("at most 50000 characters", "text"):
        story.write_note(cast.bren_player.act(), *table.ids, text="a" * 50_001)


def test_the_gm_adds_a_reply_afterwards_and_can_reword_it(cast, table):
    line = table.give(4).lines.get()
    story.reply(cast.gm.act(), line.id, text="Thanks.")
    story.reply(cast.gm.act(), line.id, text="Much obliged.")
    assert [each.reply for each in read_by(cast.bren_player)] == ["Much obliged."]


def test_a_line_about_no_bond_takes_no_reply(cast, table):
    line = table.advance().lines.get()
    with not_found():
        story.reply(cast.gm.act(), line.id, text="Onward.")
