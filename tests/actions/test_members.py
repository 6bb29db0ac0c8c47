from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.actions import members
from campaign.models import Invitation, Member, Role
from tests.actions.scenes import fresh, not_found, refused
from tests.cast import Seat
from tests.factories import MemberFactory, UserFactory


@pytest.fixture
def co_gm(cast):
    return Seat(MemberFactory(campaign=cast.campaign, role=Role.GM))


def invite(seat, role=Role.PLAYER, **details):
    return members.invite(seat.act(), role=role, days=7, **details)


def join(invitation, user=None):
    user = user or UserFactory()
    return Member.objects.get(user=user, campaign=members.accept(user, invitation.token))


def test_a_link_brings_one_player_in_with_their_pc(cast):
    link = invite(cast.gm, pc_id=cast.bren.id)
    newcomer, latecomer = join(link), UserFactory()
    assert (newcomer.role, fresh(cast.bren).player) == ("player", newcomer)
    with not_found():
        join(link, latecomer)


def test_a_second_link_for_the_same_pc_does_not_take_it_from_whoever_came_first(cast):
    mislaid, resent = invite(cast.gm, pc_id=cast.bren.id), invite(cast.gm, pc_id=cast.bren.id)
    first = join(resent)
    join(mislaid)
    assert fresh(cast.bren).player == first


def test_a_reusable_link_brings_in_the_whole_table(cast):
    link = invite(cast.gm, Role.SPECTATOR, reusable=True)
    assert [join(link).role for _ in range(2)] == ["spectator", "spectator"]


def test_an_expired_or_revoked_link_lets_nobody_in(cast):
    old, revoked, user = invite(cast.gm), invite(cast.gm), UserFactory()
    Invitation.objects.filter(id=old.id).update(expires_at=timezone.now() - timedelta(seconds=1))
    members.revoke(cast.gm.act(), revoked.id)
    for link in (old, revoked):
        with not_found():
            join(link, user)


def test_a_double_click_makes_one_link(cast):
    act = cast.gm.act()
    assert members.invite(act, role=Role.PLAYER, days=7) == members.invite(act, role=Role.PLAYER, days=7)


def test_a_gm_who_tries_a_players_link_neither_uses_it_up_nor_steps_down(cast):
    link = invite(cast.gm, pc_id=cast.bren.id)
    assert join(link, cast.gm.user).role == "owner"
    assert (fresh(link).pc, fresh(cast.bren).player) == (cast.bren, cast.bren_player.member)


def test_a_link_makes_a_spectator_a_player(cast):
    assert join(invite(cast.gm), cast.spectator.user).role == "player"


def test_one_account_can_run_one_campaign_and_play_in_another(cast):
    elsewhere = MemberFactory(role=Role.OWNER)
    assert (join(invite(cast.gm), elsewhere.user).role, fresh(elsewhere).role) == ("player", "owner")


def test_links_that_would_give_too_much_are_refused(cast, co_gm):
    with refused("A spectator plays no PC", "pc_id"):
        invite(cast.gm, Role.SPECTATOR, pc_id=cast.bren.id)
    with refused("for one person", "reusable"):
        invite(cast.gm, Role.GM, reusable=True)
    with refused("for one person", "reusable"):
        invite(cast.gm, pc_id=cast.bren.id, reusable=True)
    with refused("Only the owner can make a GM", "role"):
        invite(co_gm, Role.GM)
    with refused("there is one owner", "role"):
        invite(cast.gm, Role.OWNER)
    with not_found():
        invite(cast.bren_player)


def test_a_gm_who_steps_down_leaves_no_links_behind(cast, co_gm):
    invite(co_gm)
    members.set_role(cast.gm.act(), co_gm.member.id, role=Role.PLAYER)
    assert (fresh(co_gm.member).role, Invitation.objects.count()) == ("player", 0)


def test_a_player_made_a_spectator_gives_up_their_pc(cast):
    members.set_role(cast.gm.act(), cast.bren_player.member.id, role=Role.SPECTATOR)
    assert fresh(cast.bren).player is None
    with refused("A spectator plays no PC", "member_id"):
        members.assign_pc(cast.gm.act(), cast.bren.id, member_id=cast.bren_player.member.id)


def test_a_reassigned_pc_answers_to_the_new_player_alone(cast, table):
    members.assign_pc(cast.gm.act(), cast.bren.id, member_id=cast.isaude_player.member.id)
    assert cast.isaude_player.look().own_pcs == [cast.bren, cast.isaude]
    with not_found():
        table.send()


def test_a_removed_player_leaves_their_pcs_bonds_behind_and_has_no_way_back(cast, table):
    link = invite(cast.gm, reusable=True)
    table.send()
    members.remove_member(cast.gm.act(), cast.bren_player.member.id)
    with not_found():
        join(link, cast.bren_player.user)
    table.rate(4)
    assert (fresh(cast.bren).player, table.bond.points) == (None, 3)


def test_anyone_but_the_owner_can_leave_and_nobody_removes_the_owner(cast, co_gm):
    with refused("nobody manages the owner"):
        members.remove_member(co_gm.act(), cast.gm.member.id)
    with refused("The owner cannot leave"):
        members.leave(cast.gm.act())
    members.leave(co_gm.act())
    assert cast.campaign.members.count() == 4
