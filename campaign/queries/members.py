from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign import access
from campaign.access import Viewer
from campaign.models import Invitation, Member, Role, User


def memberships(user: User) -> list[Member]:
    rows = Member.objects.filter(user=user).select_related("campaign__clock")
    return sorted(rows, key=lambda member: member.campaign.name.casefold())


def reachable(name: str) -> QuerySet[User]:
    """The accounts with this name or address that can be sent a mail."""
    return User.objects.filter(Q(username__iexact=name) | Q(email__iexact=name), is_active=True).exclude(
        email=""
    )


def roster(viewer: Viewer) -> list[Member]:
    rows = viewer.campaign.members.select_related("user")
    return sorted(rows, key=lambda member: (Role.values.index(member.role), member.user.username.casefold()))


def roles_in_gift(viewer: Viewer) -> list[Role]:
    """The roles that the viewer may hand out and take away."""
    return [Role.PLAYER, Role.SPECTATOR, *([Role.GM] if viewer.is_owner else [])]


def invitations(viewer: Viewer) -> QuerySet[Invitation]:
    access.require_gm(viewer)
    live = viewer.campaign.invitations.filter(expires_at__gt=timezone.now(), role__in=roles_in_gift(viewer))
    return live.order_by("-expires_at")


def invitation(token: str) -> Invitation:
    live = Invitation.objects.filter(token=token, expires_at__gt=timezone.now())
    return access.one(live.select_related("campaign", "pc", "inviter__user"))


def outranks(role: str, other: str) -> bool:
    return Role.values.index(role) < Role.values.index(other)


def offers_more(invitation: Invitation, member: Member) -> bool:
    """Whether a member gains by a link. A GM who tries out a player's link must not use it up."""
    takes_pc = invitation.pc_id is not None and not outranks(member.role, invitation.role)
    return takes_pc or outranks(invitation.role, member.role)
