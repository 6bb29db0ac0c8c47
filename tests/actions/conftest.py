import pytest

pytest.register_assert_rewrite("tests.actions.scenes")

from tests.actions.scenes import Table  # noqa: E402


@pytest.fixture
def table(cast):
    return Table(cast)
