import pytest

pytest.register_assert_rewrite("tests.actions.scenes", "tests.actions.honor_scenes")

from tests.actions.honor_scenes import Game  # noqa: E402
from tests.actions.scenes import Table  # noqa: E402


@pytest.fixture
def table(cast):
    return Table(cast)


@pytest.fixture
def game(cast):
    return Game(cast)
