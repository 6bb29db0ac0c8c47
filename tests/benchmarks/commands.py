"""The commands, each timed as a whole process, with the campaigns of this run stored."""

import re
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.benchmarks import server
from tests.benchmarks.browser import Browser
from tests.benchmarks.transfer import blocks

STARTS, START_SECONDS = 5, 2
# From a small process of its own, since a child's peak memory starts at its parent's.
MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _each_campaign(make):
    return lambda demos, folder: {size: make(demo, folder / f"{size}.troth") for size, demo in demos.items()}


def _stat_blocks(demos, folder):
    for size in (100, 1_000):
        (folder / f"{size}.txt").write_text(blocks(size)(None)["text"])
    return {f"{size:,} stat blocks": [folder / f"{size}.txt"] for size in (100, 1_000)}


# Each gives its arguments by a note. Those that add a campaign come last, so as not to swell the backup.
COMMANDS = {
    "reset_link": lambda demos, folder: {"": [next(iter(demos.values()))["gm"]["username"]]},
    "read_characters": _stat_blocks,
    "backup": lambda demos, folder: {"": [folder / "backup.zip"]},
    "restore": lambda demos, folder: {"": [folder / "backup.zip", "--overwrite"]},
    "export_campaign": _each_campaign(lambda demo, file: [demo["campaign_url"].split("/")[2], file]),
    "import_campaign": _each_campaign(lambda demo, file: [file, "--owner", demo["gm"]["username"]]),
    "demo": lambda demos, folder: {"": []},
}


def run(demos, only, budgeted):
    """Print the table, and return whether `serve` starts in time."""
    print("\n| Command | seconds | peak MB | |\n| --- | ---: | ---: | --- |")
    in_time = True
    if re.search(only, "command serve", re.IGNORECASE):
        seconds = median(_start() for _ in range(STARTS))
        in_time = seconds <= START_SECONDS
        print(f"| serve, to the sign-in page | {seconds:.2f} | | {'ok' if in_time else '**over**'} |")
    with TemporaryDirectory() as folder:
        for name, make in COMMANDS.items():
            if not budgeted and re.search(only, f"command {name}", re.IGNORECASE):
                for note, arguments in make(demos, Path(folder)).items():
                    print(f"| {name} {note} | {_measured(name, *arguments)} | |", flush=True)
    return in_time


def _start():
    began = perf_counter()
    with server.serving() as port:
        assert Browser(port).get("/accounts/login/").status == 200
        return perf_counter() - began


def _measured(*arguments):
    printed = subprocess.check_output([sys.executable, "-c", MEASURE, *server.MANAGE, *arguments])
    seconds, kilobytes = map(float, printed.split())
    return f"{seconds:.2f} | {kilobytes / 1024:.0f}"
