"""PostgreSQL is restarted under a server that keeps running, by turns cleanly and as if it had crashed."""

import time

from tests.trials.table import Table
from tests.trials.writers import NO_ANSWER, Writers

RESTARTS = 10


def run(rig):
    table, server, recoveries = Table(), rig.serve(), []
    with Writers(table, server.port).writing() as writers:
        for number in range(RESTARTS):
            writers.until(200, times=20)
            rig.postgres.control("restart", "-m", "immediate" if number % 2 else "fast")
            began = time.monotonic()
            writers.until(200)
            recoveries.append(time.monotonic() - began)
    assert NO_ANSWER not in writers.statuses
    return (
        f"{RESTARTS} restarts: 503 meanwhile, play resumed within {max(recoveries):.1f} s; {writers.verify()}"
    )
