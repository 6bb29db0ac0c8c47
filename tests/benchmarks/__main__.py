"""Time every page, action, API call and command, and print the table of budgets."""

import argparse
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.db import connections

from tests.benchmarks import server

SIZES = ("usual", "large")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--size", choices=(*SIZES, "odd"), action="append", help="only these campaigns")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the rows whose name matches")
    parser.add_argument("--data", type=Path, metavar="DIR", help="keep the built campaigns here, for reuse")
    parser.add_argument("--budgeted", action="store_true", help="leave out the slow rows that have no budget")
    options = parser.parse_args()

    with TemporaryDirectory(prefix="troth-benchmark-") as scratch:
        folder = Path(scratch) / "data"
        os.environ.pop("TROTH_PUBLIC_URL", None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="campaign.config.settings",
            TROTH_DATA_DIR=str(folder),
            TROTH_OPEN_SIGNUP="1",
            TROTH_API_RATE="1000000",
            TROTH_DISCORD="false",
        )
        demos = server.build(options.size or SIZES, kept=options.data or Path(scratch) / "built", copy=folder)
        django.setup()
        from tests.benchmarks import commands, report  # They import models, so they wait for the settings.

        with server.serving() as port:
            within = report.run(port, demos, options.only, options.budgeted)
        connections.close_all()
        return 0 if commands.run(demos, options.only, options.budgeted) and within else 1


if __name__ == "__main__":
    sys.exit(main())
