import re
import threading
from datetime import timedelta
from io import StringIO
from uuid import uuid4

import pytest
from axes.models import AccessAttempt
from django.core.cache import cache
from django.core.management import call_command
from django.db.models import F
from django.test import Client

from campaign.actions import accounts, tokens
from campaign.models import Token
from tests.factories import UserFactory
from tests.password import PASSWORD
from tests.web.pages import problems

NEW = {"new_password1": "seven gulls at dawn", "new_password2": "seven gulls at dawn"}


@pytest.fixture
def wren(db):
    cache.clear()
    return UserFactory(username="wren")


def sign_in(client, password=PASSWORD, name="wren", address="192.0.2.1", **headers):
    fields = {"username": name, "password": password}
    return client.post("/accounts/login/", fields, REMOTE_ADDR=address, headers=headers).status_code


def guess(address):
    names = ("wren", "Wren", " WREN", "ｗren", "wren")
    return [
        sign_in(Client(), "a guess", name, address, x_forwarded_for=f"203.0.113.{n}")
        for n, name in enumerate(names)
    ]


def test_five_wrong_passwords_bring_a_wait_that_more_guesses_do_not_lengthen(wren):
    assert guess("192.0.2.1") == [200, 200, 200, 200, 429]
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=4))
    assert sign_in(Client()) == 429
    assert "wren" not in str(list(AccessAttempt.objects.values())).lower()
    assert "a guess" not in str(list(AccessAttempt.objects.values()))
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=1))
    assert sign_in(Client()) == 302


def test_a_stranger_locks_out_neither_another_address_nor_a_known_browser_at_their_own(wren):
    known, other = Client(), UserFactory(username="ash")
    assert sign_in(known) == 302
    known.post("/accounts/logout/")
    guess("192.0.2.1")
    assert [sign_in(known), sign_in(Client(), address="192.0.2.2")] == [302, 302]
    # Having an account of one's own is no way round it.
    assert [sign_in(theirs := Client(), name=other.username), sign_in(theirs)] == [302, 429]


def test_the_addresses_of_one_ipv6_network_count_as_one(wren):
    guess("2001:db8::1")
    assert [sign_in(Client(), address=each) for each in ("2001:db8::2", "2001:db8:1::1")] == [429, 302]


@pytest.mark.parametrize("path", ["/accounts/", "/accounts/password/", "/accounts/delete/"])
def test_a_browser_left_signed_in_is_no_way_round_the_wait(wren, client, path):
    client.force_login(wren)
    fields = {"email": "thief@example.org", "typed_name": "wren", "username": "another", **NEW}
    for password in ["a guess"] * 5 + [PASSWORD]:
        answer = client.post(path, fields | {"password": password, "old_password": password})
    wren.refresh_from_db()
    assert (answer.status_code, wren.email, wren.check_password(PASSWORD)) == (429, "", True)


def follow(link):
    browser = Client()
    opened = browser.get(link, follow=True)
    if "no longer works" not in opened.text:
        return "Your campaigns" in browser.post(opened.request["PATH_INFO"], NEW, follow=True).text
    return False


def test_the_operators_link_sets_a_password_once_and_signs_other_devices_out(wren, client, settings):
    settings.PUBLIC_URL = "http://testserver"
    client.force_login(wren)
    call_command("reset_link", "Wren", stdout=(printed := StringIO()), stderr=StringIO())
    link = printed.getvalue().strip()
    assert Client().get(link, follow=True).status_code == 200, "A chat app's preview must not use it up."
    assert [follow(link), follow(link)] == [True, False]
    assert (client.get("/").status_code, sign_in(Client(), NEW["new_password1"])) == (302, 302)


def test_a_link_is_mailed_to_a_saved_address_once_and_nobody_learns_who_has_one(
    wren, client, settings, mailoutbox
):
    assert "<form" not in client.get("/accounts/forgotten/").text
    settings.MAILERS = {"default": {"BACKEND": "django.core.mail.backends.locmem.EmailBackend"}}
    client.force_login(wren)
    saving = {"email": "wren@example.org", "password": "wrong"}
    assert problems(client.post("/accounts/", saving, headers={"HX-Request": "true"})).keys() == {"password"}
    client.post("/accounts/", saving | {"password": PASSWORD})

    names = ("Wren@example.org", "wren", "nobody")
    answers = [
        Client().post("/accounts/forgotten/", {"name": name, "key": uuid4()}, follow=True) for name in names
    ]
    assert all("a link is on its way" in each.text for each in answers)
    for thread in threading.enumerate():
        if thread.name == "mail":
            thread.join()
    [letter] = mailoutbox
    assert (letter.to, follow(re.search(r"http\S+", letter.body)[0])) == (["wren@example.org"], True)


def test_a_link_revokes_that_accounts_tokens_and_nobody_elses(cast):
    for seat, name in ((cast.gm, "The GM’s"), (cast.bren_player, "Bren’s")):
        tokens.make_token(seat.act(), name=name, read_only=True)
    link = accounts.reset_path(Token.objects.get(name="Bren’s").member.user)
    Client().get(link, follow=True)
    assert Token.objects.count() == 2
    assert follow(link)
    assert Token.objects.get().name == "The GM’s"
