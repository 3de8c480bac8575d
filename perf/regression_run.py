"""Times a debugging session with and without the plugin.

Exits with 1 on a regression or a fallback, and with 2 if the run could not be made.
"""

import argparse
import math
from pathlib import Path
from typing import Callable

import baseline
import command
import findings
import inventory
import report
import session
from compare import COLD, GDB, LLDB_CACHE, NO_CACHE, NO_OVERLAP, STOCK, WARM, Bench, Mode
from debugger import INSTRUCTIONS
from session import BenchError, Session
from text import printable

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


def parse_flags(name: str, default_modes: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(name, description=__doc__)
    parser.add_argument("programs", nargs="+", metavar="PROGRAM")
    parser.add_argument("--session", metavar="FILE",
                        help="LLDB commands (default: open the program, and break on main)")
    parser.add_argument("--modes", type=modes, default=default_modes,
                        help=f"some of {', '.join(MODES)} (default: %(default)s)")
    Bench.add_flags(parser)
    parser.add_argument("--json", type=Path, metavar="FILE", help="save every measurement")
    parser.add_argument("--chart", "--report", type=Path, metavar="FILE", help="save an SVG chart")
    parser.add_argument("--baseline", type=Path, metavar="FILE",
                        help="compare with the --json file of an earlier run")
    parser.add_argument("--tolerance", type=percent, default="25", metavar="PERCENT",
                        help="how far a figure may worsen (default %(default)s)")
    parser.add_argument("--instructions", action="store_true",
                        help="count instructions under valgrind, and compare those, not times")
    parser.add_argument("--instruction-tolerance", type=percent, default="5", metavar="PERCENT",
                        help="default %(default)s")
    flags = parser.parse_args()
    if flags.baseline and not any(mode.plugin for mode in flags.modes):
        parser.error("--baseline needs a mode with the plugin")
    if len({printable(Path(name).name) for name in flags.programs}) < len(flags.programs):
        parser.error("two programs have the same file name; give each a run of its own")
    for output in flags.json, flags.chart:
        if output and not output.parent.is_dir():
            parser.error(f"no such folder: {output.parent}")
    return flags


def measure(bench: Bench, program: Path, script: Session, flags: argparse.Namespace,
            into: baseline.Run) -> None:
    name = printable(program.name)
    with_plugin = [mode for mode in flags.modes if mode.plugin]
    is_compared = with_plugin and (flags.json or flags.baseline)
    # Before and after, in case the machine's other load changes.
    calibration = [bench.calibrate() for _ in range(2 if is_compared else 0)]
    runs = bench.compare(program, script, *flags.modes)
    figures = into.results[name] = {
        mode: {metric: series.values(metric) for metric in series.samples[0].metrics}
        for mode, series in runs.items()}
    if is_compared:
        into.calibration[name] = [*calibration, bench.calibrate()]
        samples = [sample for mode in with_plugin for sample in runs[mode.name].samples]
        into.findings[name] = findings.take(samples, script)
        into.inventory[name] = inventory.take(samples[0],
                                              bench.plugin.parent.parent / "bin/fastindex")
    for mode in with_plugin if flags.instructions else []:
        figures[mode.name][INSTRUCTIONS] = [bench.count_instructions(mode, script, program)]


def judge(run: baseline.Run, saved: baseline.Run, flags: argparse.Namespace) -> bool:
    if not saved.calibration and STOCK not in flags.modes:
        raise BenchError(f"{flags.baseline} has only ratios to stock: add the mode stock")
    for program in run.results.keys() - saved.results.keys():
        raise BenchError(f"the baseline lacks {program}; save a new one with --json")
    worse = baseline.losses(run, saved)
    worse += baseline.own_regressions(run, saved, flags.tolerance, flags.instruction_tolerance)
    if not flags.instructions:
        worse += baseline.regressions(run.results, saved.results, flags.tolerance)
    print("\n".join(f"regression: {printable(line)}" for line in worse) or "no regression")
    for program in sorted(run.inventory.keys() & saved.inventory.keys()) if worse else []:
        for line in inventory.growth(run.inventory[program], saved.inventory[program]):
            print(f"grew: {line}")
    return not worse


def existing_file(name: str) -> Path:
    if not Path(name).is_file():
        raise BenchError(f"no such file: {printable(name)}")
    return Path(name).absolute()


def main(name: str = "fastindex bench", default_modes: str = "stock,cold,warm",
         find_program: Callable[[str], Path] = existing_file) -> bool:
    flags = parse_flags(name, default_modes)
    bench = Bench.from_flags(flags)
    saved = baseline.read(flags.baseline) if flags.baseline else None
    script = session.load(flags.session) if flags.session else None
    run = baseline.Run()
    for program in [find_program(name) for name in flags.programs]:
        measure(bench, program, script or session.first_breakpoint(program), flags, run)
        print(report.table(program.name, run.results[printable(program.name)]), end="\n\n")
    if flags.json:
        baseline.write(flags.json, run)
    if flags.chart:
        flags.chart.write_text(report.chart(run.results), encoding="utf-8")
    return saved is None or judge(run, saved, flags)


if __name__ == "__main__":
    command.run(main)
