from copy import copy

import pytest
from django.apps import apps

from campaign import sample
from campaign.actions import tokens
from campaign.actions.campaigns import start_campaign
from tests.guards.database import rolled_back
from tests.guards.world import World


@pytest.fixture(scope="session")
def played(django_db_setup, django_db_blocker):
    """The scene is played once and its rows are kept in memory, since copying them back is far quicker."""
    with django_db_blocker.unblock(), rolled_back():
        empty = [model for model in apps.get_models() if not model.objects.exists()]
        return World(), {model: list(model.objects.all()) for model in empty}


@pytest.fixture(scope="module")
def built(played, django_db_blocker):
    """Stored once for a file. Each test then runs in a savepoint inside this transaction."""
    world, rows = played
    with django_db_blocker.unblock(), rolled_back():
        for model, kept in rows.items():
            model.objects.bulk_create(kept)
        yield copy(world)


@pytest.fixture
def world(built, db, settings, monkeypatch):
    settings.OPEN_SIGNUP = True
    # Reading would otherwise write the day of a token's use.
    monkeypatch.setattr(tokens, "note_use", lambda token: None)
    # Playing the whole sample for every role would take longer than all the guards together.
    monkeypatch.setattr(sample, "build", lambda user, key, **_: start_campaign(user, key, name="Sample"))
    return built
