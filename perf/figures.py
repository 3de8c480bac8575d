#!/usr/bin/env python3
"""Measures every figure that the README and the manual show, and writes them and the chart.

It takes a quarter of an hour on two quiet cores. Exits with 1 if a group could not be measured;
a missed target is only written down.
"""

import argparse
import json
import os
import re
import subprocess
import time
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import command
import figure_pages
import session
from compare import CHECKOUT, COLD, LLDB_CACHE, STOCK, WARM, Bench, Mode, Series
from corpus import find_program
from debugger import PEAK, WHOLE
from scoreboard import Scoreboard
from session import BenchError, Session, first_breakpoint
from targets import GROUPS, Targets

# The rows of the README's table and the panels of the chart: a label, a program, and a session
# in place of the launch.
HEADLINE = [
    ("DuckDB, clang -O0: launch", "duckdb", None),
    ("DuckDB, g++ -O0: launch", "duckdb-gcc", None),
    ("ceph-osd, g++ -O2: launch", "ceph-osd", None),
    ("Polars, Rust debug build: launch", "polars", None),
    ("DuckDB, clang -O0: a session", "duckdb", "duckdb-waits"),
]
# The groups of targets.py that are published, in order, and the large programs that each gets.
PUBLISHED: dict[str, list[str]] = {
    "debug-launch": [],
    "launch": ["ceph-osd"],
    "rust": [],
    "extremes": [],
    "warm-launch": ["libjvm"],
    "compressed": ["libjvm"],
    "small": [],
    "bundled": [],
    "debug-index": [],
    "index": ["ceph-osd"],
    "split": [],
    "lines": ["libjvm", "ceph-osd"],
    "waits": [],
    "debug-session": [],
    "broad-session": [],
    "core": [],
    "relink": [],
    "dwz": [],
    "threads": [],
    "symbolizer": [],
}
# Its peers take most of a minute a round, and are far behind.
ONE_ROUND = {"dwz"}


@dataclass
class Recorder(Scoreboard):
    rows: list[dict[str, Any]] = field(default_factory=list)

    def show(self, what: str, figures: str, result: str = "", target: str = "",
             met: bool = True) -> None:
        super().show(what, figures, result, target, met)
        self.rows.append({"what": what, "figures": figures, "result": result, "target": target,
                          "met": met})


@dataclass
class SharedRuns(Targets):
    """Makes each run once, so that a figure is the same wherever it is used."""
    made: dict[str, Series] = field(default_factory=dict)

    def run(self, name: str, *modes: Mode, script: Session | None = None,
            rounds: float = 1) -> dict[str, Series]:
        steps = script or first_breakpoint(find_program(name))
        keys = {mode.name: repr((self.bench.lldb, name, steps, mode)) for mode in modes}
        if new := [mode for mode in modes if keys[mode.name] not in self.made]:
            runs = super().run(name, *new, script=steps, rounds=rounds)
            self.made.update({keys[mode]: series for mode, series in runs.items()})
        return {mode: self.made[key] for mode, key in keys.items()}


def describe_run(bench: Bench) -> dict[str, Any]:
    def first_line(*argv: str | Path) -> str:
        return subprocess.check_output(argv, text=True).partition("\n")[0]

    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return {"fastindex": first_line(bench.plugin.parent.parent / "bin/fastindex", "--version"),
            "lldb": first_line(bench.lldb, "--version").split()[2],
            "cpus": len(os.sched_getaffinity(0)), "rounds": bench.rounds,
            "processor": processor[1] if processor else os.uname().machine}


def measure_headline(targets: SharedRuns) -> list[dict[str, Any]]:
    rows = []
    for label, name, script in HEADLINE:
        runs = targets.run(name, STOCK, LLDB_CACHE, COLD, WARM,
                           script=session.load(script) if script else None)
        figures = {mode: {metric: series.values(metric) for metric in (WHOLE, PEAK)}
                   for mode, series in runs.items()}
        targets.board.gain(label, runs, COLD.name, WHOLE)
        rows.append({"label": label, "bytes": find_program(name).stat().st_size,
                     "figures": figures})
    return rows


def measure_group(targets: SharedRuns, name: str) -> dict[str, Any]:
    print(f"{GROUPS[name].__doc__} [{name}]", flush=True)
    board, error, began = Recorder(), "", time.monotonic()
    bench = replace(targets.bench, rounds=1) if name in ONE_ROUND else targets.bench
    try:
        GROUPS[name](replace(targets, bench=bench, programs=PUBLISHED[name], board=board))
    except (BenchError, OSError, subprocess.CalledProcessError) as problem:
        error = str(problem)  # The other groups are still worth having.
        print(f"  error: {error}")
    print(f"  took {time.monotonic() - began:.0f} s", flush=True)
    return {"name": name, "title": GROUPS[name].__doc__, "rows": board.rows, "error": error}


def measure(bench: Bench, saved: Path) -> None:
    targets = SharedRuns(bench, [], "duckdb", Scoreboard())
    groups: list[dict[str, Any]] = []
    results = {**describe_run(bench), "headline": measure_headline(targets), "groups": groups,
               "left_out": [name for name in GROUPS if name not in PUBLISHED]}
    for name in PUBLISHED:
        groups.append(measure_group(targets, name))
        saved.write_text(json.dumps(results, indent=1))


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=Path, default=CHECKOUT / "build/figures.json",
                        metavar="FILE", help="where the run is kept (default: build/figures.json)")
    parser.add_argument("--no-measure", action="store_true",
                        help="only write the pages again, from that file")
    Bench.add_flags(parser, rounds=3)
    flags = parser.parse_args()
    if not flags.no_measure:
        measure(Bench.from_flags(flags), flags.results)
    results = json.loads(flags.results.read_text())
    figure_pages.write(results, CHECKOUT)
    return not any(group["error"] for group in results["groups"])


if __name__ == "__main__":
    command.run(main)
