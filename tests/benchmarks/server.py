"""The real `demo` and `serve` commands, each in a process of its own."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
ODD = [sys.executable, "-m", "tests.benchmarks.odd"]


def build(sizes, *, kept, copy):
    """What `demo` printed for each size. A run plays on a copy, so the next starts alike."""
    on_sqlite = os.environ | {"TROTH_DATA_DIR": str(kept), "DATABASE_URL": ""}
    demos = {}
    for size in sizes:
        printed = kept / f"{size}.json"
        if not printed.exists():
            print(f"Building the {size} campaign…", file=sys.stderr)
            command = ODD if size == "odd" else [*MANAGE, "demo", "--size", size, "--json"]
            printed.write_bytes(subprocess.check_output(command, env=on_sqlite))
        demos[size] = json.loads(printed.read_text())
    if os.environ.get("DATABASE_URL"):
        backup = copy.with_suffix(".zip")
        subprocess.check_call([*MANAGE, "backup", backup], env=on_sqlite, stdout=subprocess.DEVNULL)
        subprocess.check_call([*MANAGE, "restore", backup], stdout=subprocess.DEVNULL)
    else:
        shutil.copytree(kept, copy)
        # Otherwise the day's backup would be taken during the first rows.
        (copy / "backups").mkdir(exist_ok=True)
        (copy / "backups" / f"daily-{datetime.now(UTC):%Y-%m-%d}-taken.zip").touch()
    return demos


@contextmanager
def serving():
    with subprocess.Popen([*MANAGE, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as process:
        try:
            if not (address := re.search(r":(\d+)/", process.stdout.readline())):
                sys.exit("The server did not start.")
            yield int(address[1])
        finally:
            process.terminate()
