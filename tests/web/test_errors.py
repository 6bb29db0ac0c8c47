import logging

import pytest
from django.db import OperationalError

from campaign.config.logs import WithoutSecrets
from campaign.queries import members, pcs
from tests.web.pages import problems

HTMX = {"HX-Request": "true"}


def breaking(error):
    def broken(*_):
        raise error

    return broken


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (KeyError("inner"), 500, "Something broke"),
        (OperationalError("inner"), 503, "cannot use its database"),
    ],
)
def test_a_failure_is_explained_on_a_page_and_in_a_form_without_its_details(
    cast, monkeypatch, error, status, words
):
    monkeypatch.setattr(pcs, "party", breaking(error))
    cast.gm.client.raise_request_exception = False
    page = cast.gm.get("party")
    assert (page.status_code, words in page.text, "inner" in page.text) == (status, True, False)
    assert words in problems(cast.gm.client.get(cast.gm.url("party"), headers=HTMX), status)[""]


def test_an_expired_sign_in_keeps_a_form_and_sends_a_page_to_sign_in(cast):
    cast.gm.client.logout()
    assert "signed out" in problems(cast.gm.post("add_npc", name="Wren"))[""]
    assert cast.gm.get("party").url.startswith("/accounts/login/?next=")
    assert cast.gm.client.get(cast.gm.url("party"), headers=HTMX)["HX-Refresh"] == "true"


def test_the_log_of_a_failure_leaves_out_links_and_tokens(client, db, monkeypatch, caplog):
    secrets = ["troth_" + "k" * 43, "https://discord.com/api/v10/webhooks/1/kkk", "/accounts/reset/MQ/kk-kk/"]
    monkeypatch.setattr(members, "invitation", breaking(KeyError(secrets)))
    client.raise_request_exception = False
    client.get("/join/kkk_kk-k/")
    [formatter] = (
        each.formatter for each in logging.root.handlers if isinstance(each.formatter, WithoutSecrets)
    )
    logged = formatter.format(caplog.records[-1])
    assert ("Error: /join/…" in logged, "Traceback" in logged, "kk" in logged) == (True, True, False)


def test_a_refusal_without_scripts_never_shows_the_password_that_was_typed(cast):
    typed = "a long phrase of many words that nobody else should read"
    answer = cast.gm.client.post("/accounts/", {"email": "not an address", "password": typed})
    assert (answer.status_code, typed in answer.text) == (422, False)
