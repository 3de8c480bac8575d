#!/usr/bin/env python3
"""Measures the project's speed, size and memory targets on the corpus. Exits with 1 on a miss.

A figure is a median, with half of the range. A ratio is the peer's figure over the plugin's.
"""

import argparse
import re
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import median

import command
import generate
import session
import symbolize
from compare import COLD, LLDB_CACHE, NO_CACHE, NO_OVERLAP, STOCK, WARM, Bench, Mode, Series
from corpus import find_program
from debugger import EXIT, INDEX, PEAK, POOL, RESIDENT, WAITED, WHOLE
from line_targets import LineTargets
from report import amount
from scoreboard import Scoreboard
from session import BenchError, Step, entry_point, first_breakpoint, labels
from size_targets import SizeTargets

LARGE = ["ceph-osd", "wb_view", "libjvm"]
OPEN = Step("target create -d {program}")
LOOKUPS = 20000
SCALE = 10
MANY_CORES = 64


def sums(series: Series, metrics: list[str]) -> list[float]:
    return [sum(values) for values in zip(*map(series.values, metrics))]


def rows(series: Series) -> int:
    return sum(module["rows"] for module in series.samples[0].modules)


class Targets(SizeTargets, LineTargets):
    def free_index(self, name: str) -> Mode:
        """Stock loads the symbol table and sets the same breakpoint by address, with no index."""
        script = [*first_breakpoint(Path(name)), Step("breakpoint list")]
        listing = self.run(name, NO_CACHE, script=script, rounds=0)[NO_CACHE.name]
        found = listing.samples[0].outputs[-1]
        if not (addresses := re.findall(r"address = \S*?(0x\w+)", found)):
            raise BenchError(f"the first breakpoint in {name} has no address: {found}")
        steps = [f"image lookup -s {entry_point(Path(name))}",
                 *(f"{verb} -a {address}" for address in addresses
                   for verb in ("image lookup", "b"))]
        return Mode("free-index", setup=("settings set target.preload-symbols false",),
                    session=[OPEN, *map(Step, steps)])

    def index(self) -> None:
        """Index time, with no cache"""
        for name in self.programs:
            runs = self.run(name, STOCK, NO_OVERLAP, NO_CACHE)
            self.board.gain(f"{name}: overlap off", runs, NO_OVERLAP.name, INDEX, 12)
            self.board.gain(f"{name}: overlap on", runs, NO_CACHE.name, INDEX, 8)
            self.board.ratio(f"{name}: overlap on, what LLDB waited", "stock",
                             runs["stock"].values(INDEX), runs[NO_CACHE.name].values(WAITED))

    def launch(self) -> None:
        """Launch to first breakpoint set, and memory at that point"""
        for name in self.programs:
            free = self.free_index(name)
            runs = self.run(name, STOCK, COLD, WARM, free)
            if any(runs[free.name].values(INDEX)):
                raise BenchError(f"stock built an index of {name} where it should need none")
            self.board.gain(f"{name}: cold", runs, "cold", WHOLE, 5)
            self.board.gain(f"{name}: warm", runs, "warm", WHOLE)
            self.board.overhead(f"{name}: warm", runs, "warm", WHOLE, free.name, 0.15)
            self.board.gain(f"{name}: peak memory, cold", runs, "cold", PEAK, 2)
            self.board.gain(f"{name}: resident memory, cold", runs, "cold", RESIDENT)
            self.board.gain(f"{name}: string pool", runs, "cold", POOL)
            # The margin is for the plugin's commands and its self-check.
            self.board.overhead(f"{name}: string pool", runs, "cold", POOL, free.name, 0.01)

    def compressed(self) -> None:
        """Launch to first breakpoint set, with zlib sections"""
        for name in self.programs:
            runs = self.run(f"{name}.zlib", STOCK, COLD, WARM, rounds=0.6)
            self.board.gain(f"{name}.zlib: cold", runs, "cold", WHOLE, 2)
            self.board.gain(f"{name}.zlib: warm", runs, "warm", WHOLE)
            self.board.gain(f"{name}.zlib: peak memory, cold", runs, "cold", PEAK)

    def lookup(self) -> None:
        """One SBModule.FindFunctions call, Python's share included"""
        name = self.programs[0]
        kinds = {"hit": entry_point(Path(name)), "miss": "no_such_function",
                 "miss, 200 characters": "n" * 200}
        script = [*first_breakpoint(Path(name)),
                  Step("script find = lldb.target.module[0].FindFunctions"),
                  *(Step(f"script for _ in range({LOOKUPS}): "
                         f"assert bool(find('{text}').GetSize()) == {kind == 'hit'}")
                    for kind, text in kinds.items())]
        runs = self.run(name, STOCK, NO_CACHE, script=script, rounds=0.6)
        for kind, label in zip(kinds, labels(script)[-len(kinds):]):
            stock, ours = ([seconds / LOOKUPS for seconds in series.values(label)]
                           for series in runs.values())
            self.board.ratio(f"{name}: {kind}", "stock", stock, ours)

    def split(self) -> None:
        """Split DWARF, with no cache and overlap off"""
        for name, target in ("split-dwp", 8), ("split-dwo", 4):
            runs = self.run(name, STOCK, NO_OVERLAP, rounds=0.6)
            self.board.gain(f"{name}: index time", runs, NO_OVERLAP.name, INDEX, target)
            self.board.gain(f"{name}: launch to first breakpoint", runs, NO_OVERLAP.name, WHOLE)

    def cache(self) -> None:
        """The cache, against LLDB's own and against none"""
        warm = replace(WARM, settings={"FASTINDEX_OVERLAP": "off"})
        copied = replace(WARM, name="copied", copied=True)
        # Names that are absent, so that the time is the index's and not the parser's.
        script = [OPEN, *(Step(f"b no_such_function{n}") for n in range(5))]
        for name in self.programs:
            runs = self.run(name, LLDB_CACHE, warm, script=script)
            theirs, ours = (sums(series, [INDEX, *labels(script)[1:]]) for series in runs.values())
            self.board.ratio(f"{name}: warm index time and 5 lookups", "lldb-cache", theirs, ours,
                             20)
            index_files = [size for file, size in runs["lldb-cache"].cache_files.items()
                           if "dwarf-index" in file]
            self.board.ratio(f"{name}: file size", "lldb-cache", [sum(index_files)],
                             [sum(runs["warm"].cache_files.values())], 1, in_bytes=True)
            runs = self.run(name, NO_CACHE, COLD, script=[OPEN], rounds=2)
            self.board.overhead(f"{name}: cold, to the prompt", runs, "cold", WHOLE, "no-cache",
                                0.10)
            self.board.overhead(f"{name}: cold, to exit", runs, "cold", EXIT, "no-cache")
            runs = self.run(name, WARM, copied, rounds=0.6)
            self.board.overhead(f"{name}: first open of a copy", runs, "copied", WHOLE, "warm")
            self.board.gain(f"{name}: its index time", runs, "copied", INDEX, peer="warm")

    def whole_session(self, name: str, target: float, loading_steps: int,
                      afterwards: float | None) -> None:
        script = session.load(name)
        runs = self.run(name, STOCK, COLD, script=script, rounds=0.6)
        self.board.gain("whole", runs, "cold", WHOLE, target)
        stock, ours = (sums(series, labels(script)[loading_steps:]) for series in runs.values())
        self.board.ratio("the commands after load", "stock", stock, ours, afterwards)
        for label in labels(script):
            self.board.gain(f"  {label[:44]}", runs, "cold", label)
        self.board.gain("peak memory", runs, "cold", PEAK)

    def ceph_session(self) -> None:
        """The ceph-osd session, cold"""
        self.whole_session("ceph-osd", 2, loading_steps=1, afterwards=1)

    def jvm_session(self) -> None:
        """The libjvm session, cold"""
        self.whole_session("libjvm", 3, loading_steps=4, afterwards=None)

    def qualified(self) -> None:
        """A qualified breakpoint on a common base name in ceph-osd"""
        script = [OPEN, Step("b PastIntervals::size")]
        runs = self.run("ceph-osd", STOCK, COLD, script=script, rounds=0.6)
        self.board.gain(script[1].command, runs, "cold", labels(script)[1], 20)

    def small(self) -> None:
        """Small programs, from launch until they stop in main"""
        script = session.parse("b main\nrun")
        # Where libc has debug info, the gain on it would hide what the plugin costs.
        modes = [replace(mode, setup=("settings set symbols.enable-external-lookup false",))
                 for mode in (STOCK, COLD)]
        for name, rounds in ("hello", 5), ("many-libraries", 3):
            runs = self.run(name, *modes, script=script, rounds=rounds)
            if any(each["debug_file"] != each["path"] for each in runs["cold"].samples[0].modules):
                raise BenchError(f"{name}: LLDB read a separate debug file")
            self.board.overhead(name, runs, "cold", WHOLE, "stock", 0.03, or_seconds=0.025)

    def symbolizer(self) -> None:
        """The symbolizer on 10,000 addresses of a C program and of the debug build"""
        for name in "python", self.debug_program:
            symbolize.show_targets(name, self.bench.rounds, self.board)

    def scale(self) -> None:
        """Growth with ten times the units, with no cache and overlap off"""
        name = self.programs[0]
        program, script = find_program(name), [OPEN]
        once = self.run(name, NO_OVERLAP, script=script)[NO_OVERLAP.name]
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(scratch, name)
            generate.repeat_units(program, copy, SCALE)
            large = self.run(str(copy), NO_OVERLAP, script=script, rounds=0.6)[NO_OVERLAP.name]
        if rows(large) != SCALE * rows(once):
            raise BenchError(f"{rows(large)} rows are not {SCALE} times {rows(once)}")
        for metric in INDEX, PEAK:
            after, before = large.median(metric), once.median(metric)
            self.board.show(f"{name}: {metric}",
                            f"{amount(after, metric == PEAK)}; {amount(before, metric == PEAK)}",
                            f"{after / before:.2f}x", f"at most {SCALE}x", after <= SCALE * before)

    def serial(self) -> None:
        """The serial share of a build's CPU time, and a projection for more cores"""
        # With that many threads, so that each has its own memory to fill and to free.
        many = replace(NO_OVERLAP, name="many-threads",
                       settings={**NO_OVERLAP.settings, "FASTINDEX_THREADS": str(MANY_CORES)})
        for name in self.programs:
            runs = self.run(name, NO_OVERLAP, many, script=[OPEN])
            for mode, series in runs.items():
                serial, parallel, longest = (
                    median(sample.modules[0]["cpu_seconds"][part] for sample in series.samples)
                    for part in ("serial", "parallel", "longest_items"))
                self.board.show(f"{name}: {mode}", f"serial {amount(serial)}; parallel "
                                f"{amount(parallel)}; longest items {amount(longest)}",
                                f"{serial / (serial + parallel):.1%}")
            # Brent's bound, which holds for any order of the items.
            projected = serial + longest + (parallel - longest) / MANY_CORES
            self.board.show(f"{name}: projected for {MANY_CORES} cores",
                            f"{amount(projected)}; peak memory "
                            f"{amount(runs[many.name].median(PEAK), True)}",
                            f"{runs[NO_OVERLAP.name].median(INDEX) / projected:.1f}x")


GROUPS = {group.__name__.replace("_", "-"): group for group in (
    Targets.debug_launch, Targets.bundled, Targets.debug_index, Targets.debug_session,
    Targets.broad_session, Targets.relink, Targets.threads, Targets.dwz, Targets.index,
    Targets.launch, Targets.compressed, Targets.lookup, Targets.split,
    Targets.cache, Targets.ceph_session, Targets.jvm_session, Targets.qualified, Targets.small,
    Targets.lines, Targets.waits, Targets.warm_launch, Targets.core, Targets.symbolizer,
    Targets.rust, Targets.extremes, Targets.scale, Targets.serial)}


def main() -> bool:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="groups:\n" + "\n".join(f"  {name:<15}{group.__doc__}"
                                       for name, group in GROUPS.items()))
    parser.add_argument("groups", nargs="*", metavar="GROUP", help="default: all")
    parser.add_argument("--program", action="append", metavar="NAME",
                        help=f"in place of {', '.join(LARGE)}; may be repeated")
    parser.add_argument("--debug-program", default="duckdb", metavar="NAME",
                        help="the -O0 build, such as duckdb-gcc (default: %(default)s)")
    Bench.add_flags(parser)
    flags = parser.parse_args()
    for name in set(flags.groups) - GROUPS.keys():
        parser.error(f"no group is named '{name}'; see --help")
    targets = Targets(Bench.from_flags(flags), flags.program or LARGE, flags.debug_program,
                      Scoreboard())
    for name in flags.groups or GROUPS:
        print(f"{GROUPS[name].__doc__} [{name}]", flush=True)
        GROUPS[name](targets)
    print(f"\nTargets missed: {len(targets.board.missed)}", *targets.board.missed, sep="\n")
    return not targets.board.missed


if __name__ == "__main__":
    command.run(main)
