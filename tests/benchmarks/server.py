"""The real `demo` and `serve` commands, each in a process of its own."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


def build(sizes, *, kept, copy):
    """What `demo` printed for each size. A run plays on a copy of the folder, so the next starts alike."""
    demos = {}
    for size in sizes:
        printed = kept / f"{size}.json"
        if not printed.exists():
            print(f"Building the {size} campaign…", file=sys.stderr)
            command = [*MANAGE, "demo", "--size", size, "--json"]
            printed.write_bytes(
                subprocess.check_output(command, env=os.environ | {"TROTH_DATA_DIR": str(kept)})
            )
        demos[size] = json.loads(printed.read_text())
    shutil.copytree(kept, copy)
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
