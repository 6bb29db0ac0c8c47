import pytest

from campaign import sample
from campaign.actions.campaigns import start_campaign
from tests.guards.database import rolled_back
from tests.guards.world import World


@pytest.fixture(scope="module")
def built(django_db_setup, django_db_blocker):
    """Built once for a file. Each test then runs in a savepoint inside this transaction."""
    with django_db_blocker.unblock(), rolled_back():
        yield World()


@pytest.fixture
def world(built, db, settings, monkeypatch):
    settings.OPEN_SIGNUP = True
    # Playing the whole sample for every role would take longer than all the guards together.
    monkeypatch.setattr(sample, "build", lambda user, key, **_: start_campaign(user, key, name="Sample"))
    return built
