from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth import views as auth
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST

from campaign.access import NotFound
from campaign.actions import accounts, members
from campaign.journal import writing
from campaign.models import Role, User
from campaign.queries import members as queries
from campaign.web import guessing
from campaign.web.forms.accounts import DELETION, EMAIL, SignInForm, SignUpForm
from campaign.web.forms.parsing import parse, user_of
from campaign.web.frame import Frame
from campaign.web.gates import for_accounts, for_anyone
from campaign.web.responses import done, page
from campaign.web.signed_in import BACKEND
from campaign.web.templating import url


@for_anyone
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")


@for_anyone
def sign_in(request: HttpRequest) -> HttpResponse:
    context = {
        "ui": Frame(request),
        "notices": [each.message for each in messages.get_messages(request) if not each.extra_tags],
        "open_signup": settings.OPEN_SIGNUP,
        "unclaimed": not User.objects.exists(),
    }
    view = auth.LoginView.as_view(
        template_name="accounts/sign_in.html", form_class=SignInForm, extra_context=context
    )
    return guessing.remember_device(request, view(request))


@for_anyone
def sign_out(request: HttpRequest) -> HttpResponse:
    """Only a POST signs out, so that a link on another site cannot."""
    if request.method != "POST":
        return redirect("home")
    return auth.LogoutView.as_view()(request)


@for_anyone
def setup(request: HttpRequest, token: str) -> HttpResponse:
    expected = accounts.setup_token()
    if expected is None:
        return redirect("home")
    if not constant_time_compare(token, expected):
        raise NotFound
    return _sign_up(request, founder=True)


@for_anyone
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGNUP:
        raise NotFound
    return _sign_up(request, founder=False)


def _sign_up(request: HttpRequest, *, founder: bool) -> HttpResponse:
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        login(request, accounts.register(form.save(commit=False), founder=founder), BACKEND)
        return guessing.remember_device(request, redirect("home"))
    return page(request, None, "accounts/sign_up.html", form=form, founder=founder)


@for_anyone
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST joins, because chat apps fetch a link to preview it."""
    try:
        invitation = queries.invitation(token)
    except NotFound:
        response = page(request, None, "accounts/invitation_gone.html")
        response.status_code = 404
        return response
    form = SignUpForm(request.POST or None)
    if request.method == "POST" and request.user.is_authenticated:
        return redirect("table", members.accept(user_of(request), token).id)
    if form.is_valid():
        user = form.save(commit=False)
        with writing():
            campaign = members.accept(accounts.register(user), token)
        login(request, user, BACKEND)
        return guessing.remember_device(request, redirect("table", campaign.id))
    return page(request, None, "accounts/join.html", invitation=invitation, form=form)


@for_accounts
@guessing.counted("password")
def account(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        accounts.set_email(user_of(request), **parse(request, EMAIL))
        return done(request, "Saved.")
    owned = [each.campaign for each in queries.memberships(user_of(request)) if each.role == Role.OWNER]
    return page(request, None, "accounts/account.html", owned=owned, by_mail=bool(settings.MAILERS))


@for_accounts
@require_POST
@guessing.counted("password")
def delete(request: HttpRequest) -> HttpResponse:
    accounts.delete_account(user_of(request), **parse(request, DELETION))
    logout(request)
    return done(request, "Your account is deleted.", to=url("login"))
