"""Put a real server under faults and load, on loopback, and print what was seen. It needs Linux."""

import argparse
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from tests.trials import rig

TRIALS = ("races", "kills", "restarts", "full_disk", "crowd", "backup", "limits")
DATABASES = ("sqlite", "postgresql")
DISK = "size=200m"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.trials", description=__doc__)
    parser.add_argument("--only", choices=TRIALS)
    parser.add_argument("--database", choices=DATABASES)
    parser.add_argument("--inside", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.inside:
        return run(options.only, options.database, options.inside)
    chosen = [
        (name, database)
        for name in TRIALS
        for database in DATABASES
        if options.only in (None, name) and options.database in (None, database)
    ]
    return max(apart(*each) for each in chosen if each != ("restarts", "sqlite"))


def apart(name, database):
    """In a process of its own, since Django is set up for one database."""
    with TemporaryDirectory(prefix="troth-trial-") as folder:
        command = [
            sys.executable,
            "-m",
            "tests.trials",
            "--only",
            name,
            "--database",
            database,
            "--inside",
            folder,
        ]
        return subprocess.call(
            ["unshare", "--map-root-user", "--mount", *command] if name == "full_disk" else command
        )


def run(name, database, folder):
    if name == "full_disk":
        subprocess.check_call(["mount", "-t", "tmpfs", "-o", DISK, "tmpfs", folder])
    with rig.Rig(folder, database) as own:
        os.environ.clear()
        os.environ.update(own.env)
        django.setup()
        import_module("campaign.management.setup").migrate()
        print(f"| {name} | {database} | {import_module(f'tests.trials.{name}').run(own)} |", flush=True)


if __name__ == "__main__":
    sys.exit(main())
