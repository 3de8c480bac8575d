#!/usr/bin/env python3
"""Times a debugging session with and without the plugin.

Exits with 1 on a regression or a fallback, and with 2 if the run could not be made.
"""

import argparse
import math
from pathlib import Path

import baseline
import command
import report
import session
from compare import (COLD, GDB, LLDB_CACHE, NO_CACHE, NO_OVERLAP, STOCK, WARM, Bench, Mode,
                     find_program)

MODES = {mode.name: mode for mode in (STOCK, LLDB_CACHE, COLD, WARM, GDB, NO_CACHE, NO_OVERLAP)}


def modes(text: str) -> list[Mode]:
    names = dict.fromkeys(text.lower().replace(",", " ").split())
    if not names or names.keys() - MODES.keys():
        raise argparse.ArgumentTypeError(f"bad value '{text}': expected some of {', '.join(MODES)}")
    return [MODES[name] for name in names]


def percent(text: str) -> float:
    share = float(text.removesuffix("%")) / 100
    if not 0 <= share < math.inf:
        raise ValueError
    return share


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", metavar="PROGRAM",
                        help="a file, or the name of a corpus program")
    parser.add_argument("--session", metavar="FILE",
                        help="LLDB commands, or the name of a script in perf/sessions "
                             "(default: open the program and set a breakpoint on main)")
    parser.add_argument("--modes", type=modes, default="stock,lldb-cache,cold,warm,gdb",
                        help="default: %(default)s; also no-cache and no-overlap")
    Bench.add_flags(parser)
    parser.add_argument("--json", type=Path, metavar="FILE", help="save every measurement")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="save an SVG chart")
    parser.add_argument("--baseline", type=Path, metavar="FILE",
                        help="compare with the --json file of an earlier run")
    parser.add_argument("--tolerance", type=percent, default="25", metavar="PERCENT",
                        help="how far a ratio may worsen (default %(default)s)")
    flags = parser.parse_args()
    if flags.baseline and not (STOCK in flags.modes and any(m.plugin for m in flags.modes)):
        parser.error("--baseline needs the mode stock and a mode with the plugin")
    if len({Path(name).name for name in flags.programs}) < len(flags.programs):
        parser.error("two programs have the same file name; give each a run of its own")
    return flags


def main() -> bool:
    flags = parse_flags()
    bench = Bench.from_flags(flags)
    saved = baseline.read(flags.baseline) if flags.baseline else None
    script = session.load(flags.session) if flags.session else None
    results: report.Results = {}
    for program in [find_program(name) for name in flags.programs]:
        runs = bench.compare(program, script or session.first_breakpoint(program), *flags.modes)
        results[program.name] = {
            mode: {metric: series.values(metric) for metric in series.samples[0].metrics}
            for mode, series in runs.items()}
        print(report.table(program.name, results[program.name]), end="\n\n", flush=True)
    if flags.json:
        baseline.write(flags.json, results)
    if flags.chart:
        flags.chart.write_text(report.chart(results), encoding="utf-8")
    if saved is None:
        return True
    worse = baseline.regressions(results, saved, flags.tolerance)
    print("\n".join(f"regression: {line}" for line in worse) or "no regression")
    return not worse


if __name__ == "__main__":
    command.run(main)
