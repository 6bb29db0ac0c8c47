from tests.actions.conftest import game, table  # noqa: F401
