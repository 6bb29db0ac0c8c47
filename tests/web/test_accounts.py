import pytest
from django.contrib.auth import get_user
from django.test import Client

from campaign.actions import accounts
from campaign.models import User
from tests.factories import UserFactory
from tests.password import PASSWORD
from tests.web.pages import account_problems

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "a kettle on the hob"


def new_account(name, password=PASSWORD, again=None):
    return {"username": name, "password1": password, "password2": again or password}


def sign_in(client, name, password=PASSWORD, **more):
    return client.post("/accounts/login/", {"username": name, "password": password, **more})


def change_password(client, old=PASSWORD, new=NEW_PASSWORD):
    return client.post(
        "/accounts/password/", {"old_password": old, "new_password1": new, "new_password2": new}
    )


@pytest.fixture
def link():
    return f"/setup/{accounts.setup_token()}/"


def test_the_first_account_link_makes_an_account_and_signs_it_in(client, link):
    assert client.post(link, new_account("wren")).url == "/"
    assert (get_user(client).username, get_user(client).is_founder) == ("wren", True)


def test_opening_the_first_account_link_does_not_use_it_up(client, link):
    assert ["Welcome to Troth" in client.get(link).text for _ in range(2)] == [True, True]


def test_the_first_account_link_works_once(client, link):
    client.post(link, new_account("wren"))
    assert (latecomer := Client()).post(link, new_account("hesk")).url == "/"
    assert get_user(latecomer).is_anonymous
    assert [user.username for user in User.objects.all()] == ["wren"]


def test_a_mistyped_first_account_link_makes_nothing(client):
    assert client.post(f"/setup/{'0' * 32}/", new_account("wren")).status_code == 404
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        (new_account(""), {"username": "This field is required."}),
        (new_account("Wren Oakes"), {"username": "Use letters, digits and @ . + - _ only, with no spaces."}),
        (new_account("wr\x00en"), {"username": "Null characters are not allowed."}),
        (new_account("HESK"), {"username": "A user with that username already exists."}),
        (new_account("wren", again=NEW_PASSWORD), {"password2": "The two password fields didn’t match."}),
        (new_account("wren", "password"), {"password2": "This password is too common."}),
    ],
)
def test_a_bad_new_account_is_explained_beside_its_field(client, link, fields, problem):
    UserFactory(username="hesk")
    response = client.post(link, fields)
    assert account_problems(response) == problem
    assert f'value="{fields["username"]}"' in response.text
    assert User.objects.count() == 1


def test_open_sign_up_is_off_by_default(client):
    assert client.get("/accounts/new/").status_code == 404
    assert client.post("/accounts/new/", new_account("wren")).status_code == 404
    assert "/accounts/new/" not in client.get("/accounts/login/").text
    assert not User.objects.exists()


def test_the_operator_can_open_sign_up(client, settings):
    settings.OPEN_SIGNUP = True
    assert "/accounts/new/" in client.get("/accounts/login/").text
    client.post("/accounts/new/", new_account("wren"))
    assert (get_user(client).username, get_user(client).is_founder) == ("wren", False)


@pytest.mark.parametrize("typed", ["wren", "Wren", " wren "])
def test_a_name_signs_in_however_a_phone_types_it(client, typed):
    wren = UserFactory(username="wren")
    assert sign_in(client, typed).url == "/"
    assert get_user(client) == wren


@pytest.mark.parametrize(("name", "password"), [("wren", NEW_PASSWORD), ("nobody", PASSWORD)])
def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(client, name, password):
    UserFactory(username="wren")
    assert "That name and password do not match." in sign_in(client, name, password).text
    assert get_user(client).is_anonymous


def test_a_nul_in_the_name_is_refused_at_sign_in(client):
    assert account_problems(sign_in(client, "wr\x00en")) == {"username": "Null characters are not allowed."}


def test_signing_in_returns_to_the_page_that_was_asked_for(client, cast):
    page = cast.gm.url("journal")
    assert client.get(page).url == f"/accounts/login/?next={page}"
    assert sign_in(client, cast.gm.user.username, next=page).url == page


def test_signing_in_never_leads_to_another_site(client):
    assert sign_in(client, UserFactory().username, next="https://elsewhere.example/").url == "/"


def test_signing_out_takes_a_post(client):
    client.force_login(wren := UserFactory())
    assert client.get("/accounts/logout/").url == "/"
    assert get_user(client) == wren
    assert client.post("/accounts/logout/").url == "/accounts/login/"
    assert get_user(client).is_anonymous


def test_a_new_password_keeps_this_device_signed_in_and_signs_the_others_out(client):
    wren, phone = UserFactory(username="wren"), Client()
    client.force_login(wren)
    phone.force_login(wren)
    assert change_password(client).url == "/"
    assert (client.get("/").status_code, phone.get("/").status_code) == (200, 302)
    assert sign_in(phone, "wren").status_code == 200
    assert sign_in(phone, "wren", NEW_PASSWORD).url == "/"


def test_changing_a_password_needs_the_present_one(client):
    client.force_login(wren := UserFactory())
    assert account_problems(change_password(client, old="a guess")) == {
        "old_password": "Your old password was entered incorrectly. Please enter it again."
    }
    wren.refresh_from_db()
    assert wren.check_password(PASSWORD)
