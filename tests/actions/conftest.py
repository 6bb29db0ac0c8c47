import pytest

pytest.register_assert_rewrite(
    "tests.actions.scenes", "tests.actions.honor_scenes", "tests.actions.contact_scenes"
)

from tests.actions.companion_scenes import Camp  # noqa: E402
from tests.actions.contact_scenes import Town  # noqa: E402
from tests.actions.honor_scenes import Game  # noqa: E402
from tests.actions.scenes import Table  # noqa: E402


@pytest.fixture
def table(cast):
    return Table(cast)


@pytest.fixture
def game(cast):
    return Game(cast)


@pytest.fixture
def town(cast):
    return Town(cast)


@pytest.fixture
def camp(cast):
    return Camp(cast)
