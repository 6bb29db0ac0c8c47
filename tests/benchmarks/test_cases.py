from tests.benchmarks import api
from tests.benchmarks.cases import CASES
from tests.benchmarks.stage import routes
from tests.guards.table_api import READS


def test_every_route_is_in_the_benchmark():
    # /healthz is the yardstick, and is timed beside every row.
    assert {case.route for case in CASES if case not in api.CASES} | {"healthz"} == set(routes())


def test_every_read_of_the_api_is_in_the_benchmark():
    assert {case.route for case in api.CASES if case.method == "GET"} == {call.name for call in READS}
