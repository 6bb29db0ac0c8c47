"""Changing a password, and setting one that has been forgotten."""

import logging
from smtplib import SMTPException
from threading import Thread
from typing import Any

from django.conf import settings
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth import views as auth
from django.contrib.auth.forms import PasswordChangeForm
from django.core.cache import cache
from django.core.mail import send_mail
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaign.actions import accounts
from campaign.queries import members
from campaign.web import guessing
from campaign.web.forms.accounts import FORGOTTEN, ResetForm
from campaign.web.forms.parsing import parse, user_of
from campaign.web.frame import Frame
from campaign.web.gates import for_accounts, for_anyone
from campaign.web.responses import done, page
from campaign.web.signed_in import BACKEND
from campaign.web.templating import absolute

SECONDS_BETWEEN_MAILS = 10 * 60
LETTER = """Someone asked to reset the password of {name} on Troth.
If it was you, choose a new one here within a day:

{link}

If it was not, you need do nothing.
"""
logger = logging.getLogger(__name__)


@for_accounts
@guessing.counted("old_password")
def change(request: HttpRequest) -> HttpResponse:
    form = PasswordChangeForm(user_of(request), request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        return done(request, "Your password is changed.", to="/")
    return page(request, None, "accounts/password.html", form=form)


@for_anyone
def forgotten(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" or not settings.MAILERS:
        return page(request, None, "accounts/forgotten.html", by_mail=bool(settings.MAILERS))
    for user in members.reachable(parse(request, FORGOTTEN)["name"]):
        if cache.add(f"reset:{user.id}", True, SECONDS_BETWEEN_MAILS):
            letter = LETTER.format(name=user.username, link=absolute(request, accounts.reset_path(user)))
            # Waiting for the mail server would show which accounts exist.
            Thread(target=_send, args=(user.email, letter), name="mail").start()
    return done(request, "If that account has an e-mail address, a link is on its way.", to=reverse("login"))


def _send(address: str, letter: str) -> None:
    try:
        send_mail("Your Troth password", letter, None, [address])
    except (OSError, SMTPException) as error:
        logger.error("A password link could not be mailed: %r", error)


@for_anyone
def reset(request: HttpRequest, **link: Any) -> HttpResponse:
    view = auth.PasswordResetConfirmView.as_view(
        template_name="accounts/reset.html",
        form_class=ResetForm,
        extra_context={"ui": Frame(request)},
        post_reset_login=True,
        post_reset_login_backend=BACKEND,
        success_url=reverse("home"),
    )
    return guessing.remember_device(request, view(request, **link))
