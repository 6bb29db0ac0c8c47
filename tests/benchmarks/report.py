"""The timing, and its table in Markdown."""

import os
import platform
import re
from statistics import median
from time import perf_counter
from typing import NamedTuple

from django.db import connection

from tests.benchmarks.case import UNBUDGETED
from tests.benchmarks.cases import CASES, FIRST_VISITS, LIVE
from tests.benchmarks.stage import Stage

SAMPLES, FEWEST_SAMPLES, SECONDS_PER_ROW = 15, 3, 1.5
PROBES = 3
FIRST_VISIT_BYTES = 100_000
LIVE_SECONDS = 0.25


class Result(NamedTuple):
    figures: list[str]
    over: bool


def run(port, demos, only, budgeted):
    """Print the table, and return whether every row is within its budget."""
    stages = {size: Stage(port, demo) for size, demo in demos.items()}
    machine = f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"
    print(f"Medians over HTTP, on {connection.display_name} ({machine}).\n")
    columns = ("ms", "× /healthz", "budget", "")
    _row(["Request", *(f"{size} {name}" if name == "ms" else name for size in stages for name in columns)])
    _row(["---", *["---:"] * len(columns) * len(stages)])
    rows = [(f"First visit: {case.name}", _weigh, case) for case in FIRST_VISITS]
    rows += [(f"Live: from {LIVE.name} to a player's page", _follow, LIVE)]
    rows += [(case.name, _time, case) for case in CASES if case.budget != UNBUDGETED or not budgeted]
    over = []
    for name, measure, case in rows:
        if re.search(only, name, re.IGNORECASE):
            results = [measure(case, stage, size) for size, stage in stages.items()]
            _row([name, *(figure for result in results for figure in result.figures)])
            over.append(any(result.over for result in results))
    print(f"\n{sum(over)} of {len(over)} rows are over budget.")
    return not any(over)


def _time(case, stage, size):
    times, probes, deadline = [], [], perf_counter() + SECONDS_PER_ROW
    while len(times) <= (SAMPLES if perf_counter() < deadline else FEWEST_SAMPLES):
        with stage.rewinding():
            send = case.prepare(stage)
            probes += [stage.browser("gm").get("/healthz").seconds for _ in range(PROBES)]
            case.check(response := send())
            times.append(response.seconds)
    # The first request compiled the templates.
    seconds, budget = median(times[1:]), case.budget_at(size)
    multiple = seconds / median(probes)
    figures = [f"{seconds * 1000:,.1f}", f"{multiple:,.1f}"]
    return (
        _judged([*figures, f"{budget}"], multiple > budget) if budget else Result([*figures, "", ""], False)
    )


def _follow(case, stage, size):
    """The slowest of the samples, from sending the action to holding the other browser's new page."""
    player, times = stage.browser("player"), []
    with player.listening(stage.path("stream", {})) as revisions:
        for _ in range(SAMPLES + 1):
            with stage.rewinding():
                send, before = case.prepare(stage), stage.look().campaign.revision
                began = perf_counter()
                case.check(send())
                next(revision for revision in revisions if revision > before)
                player.get(stage.path("pc", {}))
                times.append(perf_counter() - began)
    slowest = max(times[1:])
    return _judged([f"{slowest * 1000:.0f}", "", f"{LIVE_SECONDS * 1000:.0f} ms"], slowest > LIVE_SECONDS)


def _weigh(case, stage, size):
    weight = stage.browser(case.by).weigh(stage.path(case.route, {}))
    figures = [f"{weight / 1000:.0f} kB", "", f"{FIRST_VISIT_BYTES // 1000} kB"]
    return _judged(figures, weight >= FIRST_VISIT_BYTES)


def _judged(figures, over):
    return Result([*figures, "**over**" if over else "ok"], over)


def _row(cells):
    print("|", " | ".join(cells), "|", flush=True)
