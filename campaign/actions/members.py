"""Invitations, roles and who plays whom. None of it is journaled, so undo never changes anyone's rights."""

from datetime import timedelta
from uuid import UUID

from django.db.models import F
from django.utils import timezone

from campaign import access
from campaign.access import Viewer
from campaign.actions import webhooks
from campaign.journal import Act, locked, writing
from campaign.models import GM_ROLES, PC, Campaign, Companion, Invitation, Member, Role, User
from campaign.queries import members
from rules.refusals import Refusal


def invite(
    act: Act, *, role: Role, days: int, pc_id: UUID | None = None, reusable: bool = False
) -> Invitation:
    with locked(act) as viewer:
        _require_right_to_grant(viewer, role)
        pc = access.pc(viewer, pc_id) if pc_id else None
        if pc and role == Role.SPECTATOR:
            raise Refusal("A spectator plays no PC.", field="pc_id")
        if reusable and (pc or role in GM_ROLES):
            raise Refusal("A link that carries a PC or makes a GM is for one person.", field="reusable")
        details = {
            "role": role,
            "pc": pc,
            "reusable": reusable,
            "expires_at": timezone.now() + timedelta(days),
        }
        own = Invitation.objects.get_or_create(
            details, id=act.key, campaign=viewer.campaign, inviter=viewer.member
        )
        return own[0]


def revoke(act: Act, invitation_id: UUID) -> None:
    with locked(act) as viewer:
        access.one(members.invitations(viewer).filter(id=invitation_id)).delete()


def accept(user: User, token: str) -> Campaign:
    """Join by an invitation. For a member, it can add a PC or raise their role, and never lowers it."""
    with writing():
        Campaign.objects.filter(invitations__token=token).update(revision=F("revision") + 1)
        invitation = members.invitation(token)
        member, joined = Member.objects.get_or_create(
            {"role": invitation.role}, campaign=invitation.campaign, user=user
        )
        if not joined and not members.offers_more(invitation, member):
            return invitation.campaign
        if members.outranks(invitation.role, member.role):
            member.role = invitation.role
            member.save()
        if invitation.pc_id:
            _hand_pc(invitation.pc_id, member)
        if not invitation.reusable:
            invitation.delete()
        return invitation.campaign


def set_role(act: Act, member_id: UUID, *, role: Role) -> None:
    with locked(act) as viewer:
        member = _subordinate(viewer, member_id)
        _require_right_to_grant(viewer, role)
        member.role = role
        member.save()
        if role not in GM_ROLES:
            member.invitations.all().delete()
        if role == Role.SPECTATOR:
            member.pcs.update(player=None)
        webhooks.warn_of_losses(viewer.campaign.id)


def hand_campaign(act: Act, *, member_id: UUID) -> Member:
    """The last owner stays on as a GM."""
    with locked(act) as viewer:
        access.require_owner(viewer)
        heir = _subordinate(viewer, member_id)
        # Only an owner can make a GM, so the links that would are void.
        viewer.member.invitations.filter(role__in=GM_ROLES).delete()
        for member, role in ((viewer.member, Role.GM), (heir, Role.OWNER)):
            Member.objects.filter(id=member.id).update(role=role)
        webhooks.warn_of_losses(viewer.campaign.id)
    return heir


def assign_pc(act: Act, pc_id: UUID, *, member_id: UUID | None) -> None:
    with locked(act) as viewer:
        access.require_gm(viewer)
        pc = access.pc(viewer, pc_id)
        player = access.one(viewer.campaign.members.filter(id=member_id)) if member_id else None
        if player and player.role == Role.SPECTATOR:
            raise Refusal("A spectator plays no PC. Make them a player first.", field="member_id")
        _hand_pc(pc.id, player)


def hand_companion(act: Act, npc_id: UUID, *, member_id: UUID | None) -> None:
    with locked(act) as viewer:
        access.require_gm(viewer)
        companion = access.companion(viewer, npc_id)
        handler = access.one(viewer.campaign.members.filter(id=member_id)) if member_id else None
        Companion.objects.filter(id=companion.id).update(handler=handler)


def remove_member(act: Act, member_id: UUID) -> None:
    with locked(act) as viewer:
        _subordinate(viewer, member_id).delete()
        # They may still hold a link that works more than once.
        viewer.campaign.invitations.filter(reusable=True).delete()


def leave(act: Act) -> None:
    with locked(act) as viewer:
        if viewer.is_owner:
            raise Refusal("The owner cannot leave a campaign. Hand it over first, under Settings.")
        viewer.member.delete()


def _hand_pc(pc_id: UUID, player: Member | None) -> None:
    PC.objects.filter(id=pc_id).update(player=player)
    # A link that is still out must not take the PC away again.
    Invitation.objects.filter(pc=pc_id).update(pc=None)


def _subordinate(viewer: Viewer, member_id: UUID) -> Member:
    access.require_gm(viewer)
    member = access.one(viewer.campaign.members.filter(id=member_id))
    if member.role not in members.roles_in_gift(viewer):
        raise Refusal("Only the owner manages GMs, and nobody manages the owner.")
    return member


def _require_right_to_grant(viewer: Viewer, role: Role) -> None:
    access.require_gm(viewer)
    if role not in members.roles_in_gift(viewer):
        raise Refusal("Only the owner can make a GM, and there is one owner.", field="role")
