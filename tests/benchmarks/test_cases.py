from tests.benchmarks.cases import CASES
from tests.benchmarks.stage import routes


def test_every_route_is_in_the_benchmark():
    # /healthz is the yardstick, and is timed beside every row.
    assert {case.route for case in CASES} | {"healthz"} == set(routes())
