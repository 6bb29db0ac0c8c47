from ipaddress import ip_address
from urllib.parse import urlsplit
from uuid import UUID

import segno
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign import access
from campaign.access import Viewer
from campaign.actions import members
from campaign.models import Role
from campaign.queries import members as queries
from campaign.web.forms.fields import Number, Tick, one_of, optional_id
from campaign.web.forms.parsing import act, parse
from campaign.web.gates import for_gm, for_members
from campaign.web.responses import done, go, page
from campaign.web.templating import absolute, url

ROLE = {"role": one_of(Role.values, coerce=Role)}
INVITATION = {**ROLE, "pc_id": optional_id(), "days": Number(1, 90), "reusable": Tick()}


@for_gm
def roster(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        made = members.invite(act(request, viewer), **parse(request, INVITATION))
        return go(request, url("invitation", viewer.campaign.id, made.id))
    return page(
        request,
        viewer,
        "members/roster.html",
        members=queries.roster(viewer),
        invitations=list(queries.invitations(viewer)),
        roles=queries.roles_in_gift(viewer),
    )


@for_gm
@require_safe
def invitation(request: HttpRequest, viewer: Viewer, invitation_id: UUID) -> HttpResponse:
    found = access.one(queries.invitations(viewer).filter(id=invitation_id))
    link = absolute(request, url("join", found.token))
    code = segno.make_qr(link).svg_data_uri(scale=6, light="white")
    return page(
        request, viewer, "members/invitation.html", invitation=found, link=link, code=code, local=_local(link)
    )


def _local(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.endswith("localhost")


@for_gm
@require_POST
def revoke(request: HttpRequest, viewer: Viewer, invitation_id: UUID) -> HttpResponse:
    members.revoke(act(request, viewer), invitation_id)
    return done(request, "That link no longer works.", to=url("members", viewer.campaign.id))


@for_gm
@require_POST
def set_role(request: HttpRequest, viewer: Viewer, member_id: UUID) -> HttpResponse:
    members.set_role(act(request, viewer), member_id, **parse(request, ROLE))
    return done(request, "The role is changed.")


@for_gm
@require_POST
def remove(request: HttpRequest, viewer: Viewer, member_id: UUID) -> HttpResponse:
    members.remove_member(act(request, viewer), member_id)
    return done(request, "They are out of the campaign. Their PCs stay.")


@for_gm
@require_POST
def assign(request: HttpRequest, viewer: Viewer, pc_id: UUID) -> HttpResponse:
    members.assign_pc(act(request, viewer), pc_id, **parse(request, {"member_id": optional_id()}))
    return done(request, "The PC has changed hands.")


@for_members
@require_POST
def leave(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    members.leave(act(request, viewer))
    return done(request, "You have left the campaign.", to=url("home"))
