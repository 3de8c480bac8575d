"""Compares a run with a saved one by the plugin's ratios to stock, which carry across machines."""

import json
import statistics
from pathlib import Path

from debugger import IN_BYTES
from report import Results, amount
from session import BenchError

FORMAT = 1
PEERS = ("stock", "lldb-cache", "gdb")
# Smaller differences are noise, whatever their ratio.
LEAST_SECONDS, LEAST_BYTES = 0.025, 4 << 20


def write(path: Path, results: Results) -> None:
    rounded = json.loads(json.dumps(results), parse_float=lambda text: round(float(text), 6))
    path.write_text(json.dumps({"format": FORMAT, "results": rounded}, indent=1) + "\n")


def read(path: Path) -> Results:
    try:
        saved = json.loads(path.read_text())
    except ValueError as problem:
        raise BenchError(f"{path} is not JSON: {problem}") from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise BenchError(f"{path} is not a baseline of format {FORMAT}; save one with --json")
    results: Results = saved["results"]
    return results


def saved_ratio(baseline: Results, program: str, mode: str, metric: str) -> float:
    try:
        ours, stock = (baseline[program][each][metric] for each in (mode, "stock"))
    except KeyError:
        raise BenchError(f"the baseline lacks '{metric}' of {program}, {mode}; "
                         "save a new one with --json") from None
    return statistics.median(ours) / max(statistics.median(stock), 1e-6)


def regressions(results: Results, baseline: Results, tolerance: float) -> list[str]:
    """A figure has regressed if it is over its allowance in three rounds out of four."""
    found = []
    for program, figures in results.items():
        for mode in (mode for mode in figures if mode not in PEERS):
            for metric, stock in figures["stock"].items():
                ratio = saved_ratio(baseline, program, mode, metric)
                ours, in_bytes = figures[mode][metric], metric in IN_BYTES
                least = LEAST_BYTES if in_bytes else LEAST_SECONDS
                over = sum(value > peer * ratio * (1 + tolerance) + least
                           for value, peer in zip(ours, stock))
                if 4 * over >= 3 * len(ours):
                    found.append(
                        f"{program}, {mode}, {metric}: "
                        f"{amount(statistics.median(ours), in_bytes)}, where the baseline's ratio "
                        f"to stock gives {amount(statistics.median(stock) * ratio, in_bytes)}")
    return found
