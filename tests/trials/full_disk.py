"""The database is on a small tmpfs, which another file fills."""

from contextlib import suppress

from tests.trials.table import Table
from tests.trials.writers import Writers

TIMES = 3


def run(rig):
    table, server, ballast = Table(), rig.serve(), rig.folder / "ballast"
    with Writers(table, server.port).writing() as writers:
        for _ in range(TIMES):
            writers.until(200, times=20)
            with suppress(OSError), ballast.open("wb", buffering=0) as file:
                while True:
                    file.write(bytes(4_096))
            writers.until(503, times=20)
            ballast.unlink()
            if rig.postgres:
                # It shuts itself down if it cannot write its log.
                rig.postgres.control("start", check=False)
        writers.until(200, times=20)
    return f"filled {TIMES} times: actions got 503, and resumed once there was room; {writers.verify()}"
