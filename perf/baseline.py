"""Compares a run with a saved one, in ways that carry across machines."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import median
from typing import Any, Iterator

from debugger import COUNTS, IN_BYTES, INSTRUCTIONS, PEAK, ROWS, SYMBOLS, WHOLE
from findings import Findings, dwarf_of, lost
from inventory import Inventory
from report import Figures, Results, figure
from session import BenchError
from text import printable

FORMAT = 1
PEERS = ("stock", "lldb-cache", "gdb")
# Smaller differences are noise, whatever their ratio.
LEAST_SECONDS, LEAST_BYTES = 0.025, 4 << 20


@dataclass
class Run:
    """An older file has only the results."""
    results: Results = field(default_factory=dict)
    # By program: the times of Bench.calibrate, what it consists of, and what its session found.
    calibration: dict[str, list[float]] = field(default_factory=dict)
    inventory: dict[str, Inventory] = field(default_factory=dict)
    findings: dict[str, Findings] = field(default_factory=dict)


def write(path: Path, run: Run) -> None:
    rounded = json.loads(json.dumps(asdict(run)), parse_float=lambda text: round(float(text), 6))
    path.write_text(json.dumps({"format": FORMAT, **rounded}, indent=1) + "\n")


def read(path: Path) -> Run:
    try:
        saved = json.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as problem:
        raise BenchError(f"{path} is not JSON: {problem}") from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT or "results" not in saved:
        raise BenchError(f"{path} is not a baseline of format {FORMAT}; save one with --json")

    def by_program(part: str) -> dict[str, Any]:
        return {printable(name): each for name, each in saved.get(part, {}).items()}

    try:
        return Run(by_program("results"), by_program("calibration"),
                   {name: Inventory(**each) for name, each in by_program("inventory").items()},
                   by_program("findings"))
    except (AttributeError, TypeError) as problem:
        raise BenchError(f"{path} is damaged: {problem}; save a new one with --json") from None


def saved_median(baseline: Results, program: str, mode: str, metric: str) -> float:
    try:
        return median(baseline[program][mode][metric])
    except KeyError:
        raise BenchError(f"the baseline lacks '{metric}' of {program}, {mode}; "
                         "save a new one with --json") from None


def is_over(ours: list[float], expected: list[float], metric: str, tolerance: float) -> bool:
    """A figure has regressed if it is over its allowance in three rounds out of four."""
    least = 0 if metric in COUNTS else LEAST_BYTES if metric in IN_BYTES else LEAST_SECONDS
    over = sum(value > each * (1 + tolerance) + least for value, each in zip(ours, expected))
    return 4 * over >= 3 * len(ours)


def plugin_modes(results: Results) -> Iterator[tuple[str, Figures, str]]:
    for program, figures in results.items():
        yield from ((program, figures, mode) for mode in figures if mode not in PEERS)


def regressions(results: Results, baseline: Results, tolerance: float) -> list[str]:
    """Where the plugin has lost ground against stock."""
    found = []
    for program, figures, mode in plugin_modes(results):
        for metric, stock in figures.get("stock", {}).items():
            ratio = (saved_median(baseline, program, mode, metric)
                     / max(saved_median(baseline, program, "stock", metric), 1e-6))
            ours = figures[mode][metric]
            if is_over(ours, [peer * ratio for peer in stock], metric, tolerance):
                found.append(f"{program}, {mode}, {metric}: {figure(median(ours), metric)}, "
                             "where the baseline's ratio to stock gives "
                             f"{figure(median(stock) * ratio, metric)}")
    return found


def own_regressions(run: Run, baseline: Run, tolerance: float,
                    instruction_tolerance: float) -> list[str]:
    """Where the program itself has become slower to open, or larger."""
    found = []
    for program, figures, mode in plugin_modes(run.results):
        own = figures[mode]
        if program not in baseline.calibration and INSTRUCTIONS not in own:
            continue
        for metric in INSTRUCTIONS if INSTRUCTIONS in own else WHOLE, PEAK, ROWS, SYMBOLS:
            expected = saved_median(baseline.results, program, mode, metric)
            if metric == WHOLE:
                expected *= median(run.calibration[program]) / median(baseline.calibration[program])
            if is_over(own[metric], [expected] * len(own[metric]), metric,
                       instruction_tolerance if metric == INSTRUCTIONS else tolerance):
                found.append(f"{program}, {mode}, {metric}: {figure(median(own[metric]), metric)}, "
                             f"where the baseline has {figure(expected, metric)}"
                             + " on a machine like this" * (metric == WHOLE))
    return found


def losses(run: Run, baseline: Run) -> list[str]:
    """Where the session no longer finds what it found."""
    found = []
    for program, now in run.findings.items():
        if program not in baseline.inventory and now.get(dwarf_of(program)) == 0:
            raise BenchError(f"{program} has no DWARF, and the baseline does not say whether it "
                             "had; save a new one with --json")
        found += [f"{program}, {line}" for line in lost(
            now, baseline.findings.get(program, {}), run.inventory[program],
            baseline.inventory.get(program, Inventory()))]
    return found
