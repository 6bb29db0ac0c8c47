from tests.actions.conftest import camp, table, town  # noqa: F401
