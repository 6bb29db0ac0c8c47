from uuid import uuid4

import pytest
from django.test import Client

from campaign.actions import tokens
from tests.browser.conftest import running, server  # noqa: F401


class Script:
    def __init__(self, seat, *, read_only=False):
        self.token = tokens.make_token(seat.act(), name="A script", read_only=read_only)
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"})

    def get(self, path, **query):
        return self.client.get(f"/api/v1{path}", query)

    def post(self, path, body=None, /, *, key=None, **fields):
        headers = {"Idempotency-Key": key or uuid4().hex}
        return self.client.post(
            f"/api/v1{path}", fields if body is None else body, "application/json", headers=headers
        )


@pytest.fixture
def script():
    return Script


@pytest.fixture
def gm(cast):
    return Script(cast.gm)


@pytest.fixture
def player(cast):
    return Script(cast.bren_player)
