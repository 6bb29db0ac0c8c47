import pytest
from hypothesis import settings

from tests.cast import Cast

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture
def cast(db):
    return Cast()
