"""SIGKILL at a random moment under writes."""

import time
from random import Random

from tests.trials.table import Table
from tests.trials.writers import Writers

KILLS = 50


def run(rig):
    table, server, random = Table(), rig.serve(), Random(0)
    with Writers(table, server.port).writing() as writers:
        for _ in range(KILLS):
            writers.until(200, times=2)
            time.sleep(random.uniform(0, 0.3))
            server.kill()
            server.start()
        writers.until(200, times=8)
    assert not rig.log
    return f"after {KILLS} kills, {writers.verify()}"
