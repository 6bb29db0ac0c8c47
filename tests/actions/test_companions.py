import pytest

from campaign import access
from campaign.actions import companions, fates, journal, members, plot_hooks, rests, sessions
from campaign.actions.rests import Condition
from campaign.models import Companion, PlotHook, ShortRest
from campaign.queries import companions as queries
from campaign.queries import plot_hooks as hook_queries
from tests.actions.scenes import fresh, not_found, read_by, refused, said, told

BY_THE_PLAYER = {"familiar", "witch_familiar", "paladin_mount", "eidolon", "cohort", "dominated"}


def hand(camp, seat, name="Ash"):
    members.hand_companion(camp.gm(), camp.id(name), member_id=seat and seat.member.id)


@pytest.mark.parametrize("kind", dict(Companion._meta.get_field("kind").choices))
def test_each_kind_starts_under_its_usual_control(camp, kind):
    camp.lead()
    camp.add(kind, days=1, level=1)
    assert camp["Ash"].control == ("player" if kind in BY_THE_PLAYER else "gm")


def test_a_charm_needs_its_length_and_runs_out_on_its_day(cast, camp):
    with refused("how many days", "days"):
        camp.add("charmed", npc=cast.hesk)
    camp.add("charmed", npc=cast.hesk, days=3)
    assert told(camp.wait(2)) == ["date"]
    assert told(camp.wait(30)) == ["date", "companion_expired"]
    assert (camp["Hesk"].state, camp["Hesk"].left_on) == ("expired", 3)


def test_charming_a_stranger_introduces_them_to_the_caster_alone_and_tells_no_statistic(cast, camp):
    type(cast.hesk).objects.update(level=11)
    camp.add("dominated", npc=cast.hesk, days=3)
    assert access.companion(cast.bren_player.look(), cast.hesk.id).level == 0
    with not_found():
        access.npc(cast.isaude_player.look(), cast.hesk.id)


def test_nobody_serves_two_masters_and_a_new_master_gets_nothing_private_of_the_last(cast, camp):
    camp.add("hireling")
    camp.edit(biography="He knows where I hid it.")
    hand(camp, cast.spectator)
    with refused("Ash is Bren’s hireling already", "npc_id"):
        camp.add("minion", npc=camp.id(), pc=cast.isaude)
    camp.lose(how="dismissed", cause="He talked.")
    camp.add("minion", npc=camp.id(), pc=cast.isaude)
    assert (camp["Ash"].biography, camp["Ash"].cause, camp["Ash"].handler) == ("", "", None)
    assert camp["Ash"].npc.notes == "From their time with Bren: He knows where I hid it."
    assert [line.kind for line in read_by(cast.isaude_player)] == ["companion_joined"]


def test_a_player_writes_who_it_is_but_not_its_numbers_nor_a_strangers_name(cast, camp):
    camp.add(race="wolf")
    camp.add("charmed", npc=cast.dray, days=1)
    camp.edit(act=camp.player(), name="Cinder", race="dire wolf", level=5, control="player")
    camp.edit("Captain Dray", act=camp.player(), name="Pet", biography="A dupe.")
    wolf = camp["Cinder"]
    assert (wolf.npc.title, wolf.level, wolf.control) == ("Dire wolf", 0, "gm")
    assert camp["Captain Dray"].biography == "A dupe."


def test_whoever_is_handed_a_companion_reads_it_but_decides_nothing_until_it_is_taken_back(cast, camp):
    camp.add()
    camp.add("familiar", "Soot")
    hand(camp, cast.spectator)
    assert [each.npc.name for each in queries.roster(cast.spectator.look()).handed] == ["Ash"]
    assert [line.npc for line in read_by(cast.spectator)] == ["Ash"]
    with not_found():
        camp.edit(act=cast.spectator.act(), biography="Mine now.")
    hand(camp, None)
    assert read_by(cast.spectator) == []
    with not_found():
        access.companion(cast.spectator.look(), camp.id())


def test_a_companion_joins_its_masters_rest_once_a_day_and_loses_it_if_that_is_interrupted(camp):
    camp.add()
    with refused("Bren is not resting now"):
        rests.join_rest(camp.player(), camp.id())
    call = rests.call_rest(camp.gm(), pc_ids=[camp.bren])
    rests.join_rest(camp.player(), camp.id())
    done = rests.finish_companions_rest(camp.player(), camp.id(), condition=Condition(40, 10, 6))
    assert said(done, "rested")["temporary_hp"] == 16
    assert ShortRest.objects.get(npc=None).state == "resting"
    with refused("Ash has had today’s short rest"):
        rests.join_rest(camp.player(), camp.id())
    rests.interrupt_rest(camp.gm(), call=call.revision)
    assert not ShortRest.objects.exists()


def test_a_cohort_who_casts_regains_slots_by_their_own_ability(camp):
    camp.lead()
    camp.add("cohort", level=5)
    rests.call_rest(camp.gm(), pc_ids=[], npc_ids=[camp.id()])
    condition = Condition(30, 30, 3, ["Wisdom"], {2: 2})
    with refused("this rest gives back 3"):
        rests.finish_companions_rest(camp.player(), camp.id(), condition=condition, numbers={"Wisdom": 16})
    rests.finish_companions_rest(camp.player(), camp.id(), condition=condition, numbers={"Wisdom": 18})
    assert camp["Ash"].numbers == {"Wisdom": 18}


def test_one_who_misses_a_whole_session_is_listed_with_their_first_unused_hook(cast, camp):
    def forgotten():
        found = hook_queries.forgotten(cast.gm.look())
        return [(each.face.name, each.last_seen, each.hook and each.hook.text) for each in found]

    camp.lead()
    camp.add()
    camp.enlist("Lars", "Mira")
    for name, text in [("Ash", "A scar."), ("Ash", "A twin."), ("Mira", "A debt.")]:
        plot_hooks.add_hook(camp.gm(), camp.id(name), text=text)
    sessions.start_session(camp.gm(), after=1)
    assert forgotten() == [("Mira", None, "A debt.")]
    sessions.start_session(camp.gm(), after=2)
    assert forgotten() == [("Mira", None, "A debt."), ("Ash", 1, "A scar.")]

    for text in ("A scar.", "A debt."):
        plot_hooks.use_hook(camp.gm(), PlotHook.objects.get(text=text).id, used=True)
    for after in (3, 4):
        sessions.start_session(camp.gm(), after=after)
    seen = plot_hooks.note_appearance(camp.gm(), camp.id())
    assert forgotten() == []
    journal.undo(camp.gm(), seen.id)
    assert forgotten() == [("Ash", 3, "A twin.")]


def test_undoing_a_companions_arrival_takes_along_a_note_that_changed_no_row(camp):
    added = camp.add()
    seen = plot_hooks.note_appearance(camp.gm(), camp.id())
    journal.undo(camp.gm(), added.id, seen=seen.revision)
    assert fresh(seen).undone_by_id


def test_an_announced_fate_ends_their_service_and_a_secret_one_does_not(camp):
    camp.add()
    camp.propose(feats=["Dodge"])
    fates.set_fate(camp.gm(), camp.id(), fate="dead")
    assert (camp["Ash"].state, camp.waiting.count) == ("serving", 1)
    fates.set_fate(camp.gm(), camp.id(), fate="dead", announced=True)
    assert (camp["Ash"].state, camp.waiting.count) == ("dead", 0)
    fates.set_fate(camp.gm(), camp.id(), fate="")
    assert camp["Ash"].state == "serving"


def test_archiving_a_companion_frees_their_place_for_good(camp):
    camp.add()
    for archived in (True, False):
        fates.set_archived(camp.gm(), camp.id(), archived=archived)
    assert camp["Ash"].state == "released"


def test_someone_made_up_for_a_charm_is_known_to_the_caster_alone(cast, camp):
    camp.add("charmed", days=1)
    assert camp["Ash"].npc.background
    with not_found():
        access.npc(cast.isaude_player.look(), camp.id())


def test_an_ability_increase_may_be_shortened_and_has_to_be_an_ability(camp):
    camp.add("animal_companion")
    with refused("not an ability", "increases"):
        companions.edit_companion(camp.gm(), camp.id(), increases=["Luck"])
    companions.edit_companion(camp.gm(), camp.id(), increases=["dex", "Wisdom"])
    assert Companion.objects.get().increases == ["Dexterity", "Wisdom"]
