"""The rows for companions. The stage's PC leads a cohort and 163 followers."""

from campaign.actions import advancement, companions, leadership, levels, losses, plot_hooks, rests, training
from campaign.actions.advancement import Step
from campaign.actions.losses import Loss
from campaign.models import Companion, Lesson, PlotHook
from campaign.queries.recruiting import Recruit
from rules.advancement import Choices
from rules.companions import Kind
from rules.training import Subject
from tests.benchmarks.case import BULK, PAGE, UNBUDGETED, both, get, post

PREVIEW = {"preview": "on"}
FEAT = {"feat": "Dodge", "skill": "Stealth", "ranks": 2}
CASTING = {"spell": "raise_dead", "remains": 2}


def role(stage, kind):
    return Companion.objects.filter(pc=stage.pc, kind=kind).values_list("npc_id", flat=True)


def the_cohort(stage):
    return {"npc_id": role(stage, Kind.COHORT)[0]}


def a_follower(stage):
    return {"npc_id": role(stage, Kind.FOLLOWER)[0]}


def twenty_followers(stage):
    return {"npc_ids": list(role(stage, Kind.FOLLOWER)[:20])}


def a_wolf(stage):
    companions.add_companion(stage.act(), stage.pc.id, recruit=Recruit(Kind.ANIMAL_COMPANION, name="Ash"))
    return {"npc_id": role(stage, Kind.ANIMAL_COMPANION)[0]}


def a_level(stage):
    wolf = a_wolf(stage)
    levels.level_up(stage.act(), from_levels={stage.pc.id: stage.pc.level})
    return wolf


def a_proposal(stage):
    wolf = a_wolf(stage)
    entry = advancement.advance(stage.act("player"), wolf["npc_id"], step=Step(Choices(["Dodge"])))
    return wolf | {"version": entry.revision}


def a_lesson(by):
    def given(stage):
        wolf = a_wolf(stage)
        trained = stage.pc.numbers | {"Handle Animal": 5}
        type(stage.pc).objects.filter(id=stage.pc.id).update(numbers=trained)
        training.teach(stage.act(by), wolf["npc_id"], subject=Subject.TRICK, name="seek", days=1)
        return wolf | {"lesson_id": Lesson.objects.get(npc=wolf["npc_id"]).id}

    return given


def a_rest(stage):
    wolf = a_wolf(stage)
    rests.call_rest(stage.act(), pc_ids=[stage.pc.id])
    return wolf


def a_resting_wolf(stage):
    wolf = a_rest(stage)
    rests.join_rest(stage.act(), wolf["npc_id"])
    return wolf


def a_loss(how):
    def given(stage):
        cohort = the_cohort(stage)
        losses.record_loss(stage.act(), cohort["npc_id"], loss=Loss(Companion.State(how)))
        return cohort

    return given


def a_hook(stage):
    cohort = the_cohort(stage)
    entry = plot_hooks.add_hook(stage.act(), cohort["npc_id"], text="He has a twin.")
    return cohort | {"hook_id": PlotHook.objects.get(npc=cohort["npc_id"], sequence=entry.revision).id}


def no_leadership(stage):
    leadership.revoke_leadership(stage.act(), stage.pc.id)


def pasted(count):
    return {
        "text": "\n".join(f"Recruit {n}, male human warrior 1, guard, Tower {n % 9}" for n in range(count))
    }


def on_its_page(route, fields=None, *, given, **details):
    return post(route, fields, on="companion", given=given, **details)


CASES = [
    *both("companions"),
    *both("companion", given=a_level),
    get("companion", given=a_follower, note="a follower"),
    *both("leadership"),
    *both("followers"),
    get("followers", {"q": "tower 3"}, note="searched"),
    get("companion_cards"),
    get("add_companion"),
    *both("edit_companion", given=a_wolf),
    get("advance_companion", by="player", on="companion", given=a_level),
    get("handle_animal", by="player", on="companion", given=a_wolf),
    get("teach", by="player", on="companion", given=a_wolf),
    get("companion_rest", by="player", on="companion", given=a_resting_wolf),
    get("record_loss", on="companion", given=the_cohort),
    get("revive", on="companion", given=a_loss("dead")),
    get("edit_hook", on="companion", given=a_hook),
    post("add_companion", {"kind": "familiar", "name": "Soot"}, on="add_companion"),
    post(
        "add_companion",
        {"kind": "cohort", "waiver": "A second."},
        on="add_companion",
        given=a_follower,
        note="promotion",
    ),
    post("add_companion", {"kind": "cohort"} | PREVIEW, on="add_companion", budget=PAGE, note="preview"),
    post("edit_companion", {"biography": "A runt."}, by="player", on="edit_companion", given=a_wolf),
    on_its_page("hand_companion", given=the_cohort),
    on_its_page("advance_companion", FEAT, by="player", given=a_level),
    post("put_off", by="player", on="pc", given=a_level),
    post("approve_proposal", on="table", given=a_proposal),
    post("drop_proposal", on="table", given=a_proposal),
    on_its_page("handle_animal", {"command": "Jump."}, by="player", given=a_wolf),
    on_its_page(
        "teach", {"subject": "trick", "trick": "seek", "by_trainer": "on"}, by="player", given=a_wolf
    ),
    post("allow_lesson", on="table", given=a_lesson("player")),
    on_its_page("roll_lesson", {"die": 20}, by="player", given=a_lesson("gm")),
    on_its_page("drop_lesson", by="player", given=a_lesson("gm")),
    on_its_page("join_rest", by="player", given=a_rest),
    on_its_page(
        "companion_rest", {"max_hp": 30, "current_hp": 9, "bab": 4}, by="player", given=a_resting_wolf
    ),
    on_its_page("record_loss", {"how": "dead", "blamed": "on"}, given=the_cohort),
    on_its_page("revive", CASTING | {"generous": "on"}, given=a_loss("dead")),
    on_its_page("revive", CASTING | PREVIEW, given=a_loss("dead"), budget=PAGE, note="preview"),
    on_its_page("refuse_to_return", given=a_loss("dead")),
    on_its_page("bring_back", given=a_loss("lost")),
    on_its_page("add_hook", {"text": "He owes money."}, given=the_cohort),
    on_its_page("edit_hook", {"text": "He has two twins."}, given=a_hook),
    post("use_hook", {"used": "on"}, on="companions", given=a_hook),
    post("note_appearance", on="companions", given=the_cohort),
    post("grant_leadership", on="leadership", given=no_leadership),
    post("set_modifiers", {"ticks": "cruel"}, on="leadership"),
    post("revoke_leadership", on="leadership"),
    post("followers", pasted(1), on="followers", note="one"),
    post("followers", pasted(20) | PREVIEW, on="followers", budget=PAGE, note="preview of 20"),
    post(
        "move_followers", {"base": "The mill"}, on="followers", given=twenty_followers, budget=BULK, note="20"
    ),
    post("lose_followers", {"how": "dead"}, on="followers", given=twenty_followers, budget=BULK, note="20"),
    *(post("followers", pasted(n), on="followers", budget=UNBUDGETED, note=f"{n} lines") for n in (50, 500)),
]
