from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import sample
from campaign.access import Viewer
from campaign.actions import campaigns
from campaign.actions.members import hand_campaign
from campaign.models import Campaign, Part
from campaign.queries import members
from campaign.web.forms.fields import Figures, Number, Tick, Words, one_of
from campaign.web.forms.parsing import act, basis, key, parse, user_of
from campaign.web.gates import for_accounts, for_gm
from campaign.web.responses import done, go, page
from campaign.web.templating import url
from rules.bonds import PRINTED_FIGURES, SHIFTED_FIGURES

NAME = {"name": Words(asking="Give the campaign a name.")}
HEIR = {"member_id": forms.UUIDField(error_messages={"required": "Choose the new owner."})}
SWITCHES = (
    *Part,
    "milestone_is_session",
    "real_dice",
    "players_type_dice",
    "players_see_dcs",
    "party_sees_ranks",
    "picks_stack",
    "affinity_on_gifts",
)
SETTINGS = {
    **NAME,
    **{str(name): Tick() for name in SWITCHES},
    "milestones_per_chapter": Number(1, 99),
    "figures": Figures(),
    "least_picks": Number(0, 1, blank=0),
    "default_dc_base": Number(0, 99),
    "default_dc_per_rank": Number(0, 10),
    "xp_mode": one_of(Campaign.XP_MODES),
}


@for_accounts
def home(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        campaign = campaigns.start_campaign(user_of(request), key(request), **parse(request, NAME))
        return go(request, url("table", campaign.id))
    return page(request, None, "campaigns/home.html", memberships=members.memberships(user_of(request)))


@for_accounts
@require_POST
def open_sample(request: HttpRequest) -> HttpResponse:
    return go(request, url("table", sample.build(user_of(request), key=key(request)).id))


@for_gm
def settings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        values = parse(request, SETTINGS)
        return done(request, campaigns.change_settings(act(request, viewer), basis=basis(request), **values))
    heirs = members.roster(viewer)[1:] if viewer.is_owner else []
    presets = {"As printed": PRINTED_FIGURES, "The other reading": SHIFTED_FIGURES}
    return page(request, viewer, "campaigns/settings.html", presets=presets, heirs=heirs)


@for_gm
@require_POST
def hand_over(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    heir = hand_campaign(act(request, viewer), **parse(request, HEIR))
    return done(request, f"{heir.user.username} owns the campaign now. You are one of its GMs.")


@for_gm
@require_POST
def delete(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaigns.delete_campaign(act(request, viewer), **parse(request, {"typed_name": Words()}))
    return done(request, "The campaign is deleted.", to=url("home"))
