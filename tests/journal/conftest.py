from tests.actions.conftest import table  # noqa: F401
