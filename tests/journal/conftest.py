from tests.actions.conftest import game, table, town  # noqa: F401
