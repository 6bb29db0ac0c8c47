"""The secrets about companions that `test_traces.py` plays with and without."""

from campaign.actions import (
    advancement,
    companions,
    fates,
    followers,
    leadership,
    losses,
    plot_hooks,
    rests,
    training,
)
from campaign.actions.followers import NewFollower
from campaign.actions.losses import Loss
from campaign.models import Companion
from tests.guards.roles import OTHER_PLAYER, PLAYER, SPECTATOR


def plot_hooks_and_a_cohorts_secret_betrayal(s, secret):
    if secret:
        for npc in (s.wolf, s.hawk, s.follower):
            plot_hooks.add_hook(s.gm.act(), npc.id, text="A spy.")
            plot_hooks.note_appearance(s.gm.act(), npc.id)
            fates.set_fate(s.gm.act(), npc.id, fate="hostile")
        plot_hooks.use_hook(s.gm.act(), s.hook.id, used=True)


def the_masters_affairs_behind_a_handed_companion(s, secret):
    if secret:
        gm, player, bren = s.gm.act, s.player.act, s.bren.id
        leadership.set_modifiers(gm(), bren, ticks={"cruel": True}, cohort_deaths=3, alignment="CE")
        followers.add_followers(gm(), bren, followers=[NewFollower(f"Spy {n}") for n in range(45)])
        losses.record_loss(gm(), s.follower.id, loss=Loss(Companion.State.DEAD, "Hanged."))
        companions.edit_companion(player(), s.wolf.id, biography="A man-eater.")
        advancement.approve_proposal(gm(), s.wolf.id, version=s.proposal.version)
        advancement.put_off(player(), s.hawk.id)
        training.handle_animal(player(), s.hawk.id, push=True, die=3)
        training.roll_lesson(player(), s.due_lesson.id, die=1)
        rests.interrupt_rest(gm(), call=s.rest.revision)


TRACES = {
    plot_hooks_and_a_cohorts_secret_betrayal: [PLAYER, SPECTATOR],
    the_masters_affairs_behind_a_handed_companion: [OTHER_PLAYER, SPECTATOR],
}
