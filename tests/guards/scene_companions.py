"""The scene's companions. All are Bren's but Isaude's eidolon, and the spectator has been handed the hawk."""

from campaign.actions import (
    advancement,
    companions,
    followers,
    leadership,
    losses,
    members,
    plot_hooks,
    rests,
    training,
)
from campaign.actions.advancement import Step
from campaign.actions.followers import NewFollower
from campaign.actions.losses import Loss
from campaign.models import NPC, Companion, Lesson, PlotHook, Proposal
from campaign.queries.recruiting import Recruit
from rules.advancement import Choices
from rules.companions import Kind
from rules.training import Subject
from tests.guards.roles import SPECTATOR

HANDLE_ANIMAL = {"Handle Animal": 5}


def _add(scene, pc, kind, name, **details):
    recruit = Recruit(kind, name=name, details=details)
    companions.add_companion(scene.gm.act(), pc.id, recruit=recruit, waiver="For the story.")
    return NPC.objects.get(campaign=scene.campaign, name=name)


def gather(scene):
    """Before the party gains a level, so that something is due."""
    gm, bren = scene.gm.act, scene.bren
    leadership.grant_leadership(gm(), bren.id, alignment="NG", waiver="An heir.")
    famous = dict.fromkeys(("renown", "generous", "power", "stronghold"), True)
    leadership.set_modifiers(gm(), bren.id, ticks=famous, cohort_deaths=0, alignment="NG")
    scene.wolf = _add(scene, bren, Kind.ANIMAL_COMPANION, "Ash", race="wolf")
    scene.hawk = _add(scene, bren, Kind.ANIMAL_COMPANION, "Talon", race="hawk")
    scene.cat = _add(scene, bren, Kind.FAMILIAR, "Soot", race="cat")
    scene.squire = _add(scene, bren, Kind.COHORT, "Edda", level=1, alignment="LG")
    scene.eidolon = _add(scene, scene.isaude, Kind.EIDOLON, "Echo")
    followers.add_followers(gm(), bren.id, followers=[NewFollower("Lars", base="The docks")])
    scene.follower = NPC.objects.get(campaign=scene.campaign, name="Lars")
    members.hand_companion(gm(), scene.hawk.id, member_id=scene.seats[SPECTATOR].member.id)
    # Only its handler and its master know of it.
    NPC.objects.filter(id=scene.hawk.id).update(met=False)
    for npc in (scene.wolf, scene.hawk):
        companions.edit_companion(gm(), npc.id, biography="Found in a snare.", tricks=["come"])
        plot_hooks.add_hook(gm(), npc.id, text="It knows the way to the lair.")
    scene.hook = PlotHook.objects.get(npc=scene.wolf)


def play(scene):
    gm, player, wolf, hawk = scene.gm.act, scene.player.act, scene.wolf.id, scene.hawk.id
    losses.record_loss(gm(), scene.squire.id, loss=Loss(Companion.State.DEAD, "An arrow.", blamed=True))
    losses.record_loss(gm(), scene.cat.id, loss=Loss(Companion.State.LOST, "Overboard."))
    step = Step(Choices(feats=["Dodge"], skills={"Stealth": 1}))
    for npc in (wolf, hawk):
        advancement.advance(player(), npc, step=step, text="It is quick.")
    training.teach(player(), wolf, subject=Subject.TRICK, name="fetch", numbers=HANDLE_ANIMAL)
    training.teach(gm(), hawk, subject=Subject.TRICK, name="seek", days=1)
    training.handle_animal(player(), hawk, command="come", die=11)
    rests.call_rest(gm(), pc_ids=[], npc_ids=[hawk])
    scene.proposal = Proposal.objects.get(npc=wolf)
    scene.lesson, scene.due_lesson = Lesson.objects.get(npc=wolf), Lesson.objects.get(npc=hawk)
    scene.mule = _add(scene, scene.bren, Kind.BOUGHT_ANIMAL, "Plod")
