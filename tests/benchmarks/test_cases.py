from pkgutil import iter_modules

from campaign.management import commands
from tests.benchmarks.api import ApiCase
from tests.benchmarks.cases import CASES
from tests.benchmarks.commands import COMMANDS
from tests.benchmarks.stage import routes
from tests.guards.table_api import API


def test_every_route_is_in_the_benchmark():
    # /healthz is the yardstick, and is timed beside every row.
    assert {case.route for case in CASES if not isinstance(case, ApiCase)} | {"healthz"} == set(routes())


def test_every_call_of_the_api_is_in_the_benchmark():
    assert {case.route for case in CASES if isinstance(case, ApiCase)} == {call.name for call in API}


def test_every_command_is_in_the_benchmark():
    assert {"serve", *COMMANDS} == {each.name for each in iter_modules(commands.__path__)}
