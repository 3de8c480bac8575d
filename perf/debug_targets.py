"""The groups of targets.py for debug builds and for packages after dwz."""

import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import session
from compare import (COLD, GDB, LLDB_CACHE, NO_OVERLAP, STOCK, WARM, Bench, Mode, PeerEnded, Series,
                     find_lldb)
from corpus import find_program
from debugger import INDEX, PEAK, RESIDENT, START, WHOLE
from report import amount, summary
from scoreboard import Scoreboard
from session import BenchError, Session, Step, first_breakpoint, labels

# How much faster than stock a command must be, by how it begins.
COMMAND_TARGETS = {"tab b ": 5, "b vector.hpp": 2}
# Stands in for the linker. LLDB reads a program again only if it has another build id.
RELINK = r"""
import os, shutil, sys
with open(shutil.copy(sys.argv[1], sys.argv[2] + ".new"), "r+b") as new:
    new.seek(new.read(4096).index(b"\3\0\0\0GNU\0") + 8)
    new.write(os.urandom(4))
os.rename(new.name, sys.argv[2])
"""


@dataclass
class DebugTargets:
    bench: Bench
    programs: list[str]
    debug_program: str
    board: Scoreboard

    def run(self, name: str, *modes: Mode, script: Session | None = None,
            rounds: float = 1) -> dict[str, Series]:
        """`rounds` scales the number of rounds, for work that is very long or very short."""
        program = find_program(name)
        bench = replace(self.bench, rounds=max(1, round(self.bench.rounds * rounds)))
        runs = bench.compare(program, script or first_breakpoint(program), *modes)
        for mode in modes:
            if mode.warm and not runs[mode.name].cache_files:
                raise BenchError(f"{name}: the mode {mode.name} wrote no cache")
        return runs

    def debug_launch(self) -> None:
        """A debug build, from launch to the first breakpoint set"""
        runs = self.run(self.debug_program, STOCK, LLDB_CACHE, COLD, WARM)
        self.board.gain("cold", runs, "cold", WHOLE, 6)
        self.board.gain("warm", runs, "warm", WHOLE, 6)
        self.board.gain("cold, against LLDB's own cache", runs, "cold", WHOLE, 1, LLDB_CACHE.name)
        self.board.gain("peak memory, cold", runs, "cold", PEAK, 1)
        self.board.gain("resident memory, cold", runs, "cold", RESIDENT, 1)
        self.board.show("an empty LLDB", amount(runs["stock"].median(START)))

    def bundled(self) -> None:
        """The same launch in an LLDB like an editor's, beside Debian's"""
        gains = {}
        for name in ("22", "pwndbg-22"):
            host = replace(self, bench=replace(self.bench, lldb=find_lldb(name)))
            runs = host.run(self.debug_program, STOCK, COLD)
            gains[name] = runs["stock"].median(WHOLE) / runs["cold"].median(WHOLE)
            self.board.gain(f"{name}: cold", runs, "cold", WHOLE, None if name == "22" else 4)
            self.board.overhead(f"{name}: plugin load", runs, "cold", START, "stock", 0,
                                plus_seconds=0.02)
        share = gains["pwndbg-22"] / gains["22"]
        self.board.show("its gain, of that in Debian's", "", f"{share:.0%}", "80%", share >= 0.8)

    def debug_index(self) -> None:
        """Its index alone, with no cache and overlap off"""
        runs = self.run(self.debug_program, STOCK, NO_OVERLAP)
        self.board.gain("index time", runs, NO_OVERLAP.name, INDEX, 10)

    def each_command(self, runs: dict[str, Series], script: Session, mode: str) -> None:
        for step, label in zip(script, labels(script)):
            target = next((times for start, times in COMMAND_TARGETS.items()
                           if step.command.startswith(start)), None)
            # Only the first search makes LLDB demangle all symbols.
            if step.command.startswith("br set -r") and step is script[1]:
                target = 5
            if target:
                self.board.gain(f"  {label[:44]}", runs, mode, label, target)
            else:
                self.board.overhead(f"  {label[:44]}", runs, mode, label, "stock", 0.1,
                                    plus_seconds=0.025)

    def beside_stock(self, script: Session, *modes: Mode,
                     rounds: float = 1) -> dict[str, Series] | None:
        """None if stock ends early, as LLDB 22 does on g++'s templates. Ours is then shown here."""
        try:
            return self.run(self.debug_program, STOCK, *modes, script=script, rounds=rounds)
        except PeerEnded as ended:
            self.board.show("no figures for stock", str(ended).partition(":\n")[0])
        for mode, runs in self.run(self.debug_program, *modes, script=script,
                                   rounds=rounds).items():
            self.board.show(f"whole, {mode}", summary(runs.values(WHOLE), False))
            for label in labels(script):
                self.board.show(f"  {label[:44]}", summary(runs.values(label), False))
            self.board.show(f"peak memory, {mode}", summary(runs.values(PEAK), True))
        return None

    def debug_session(self) -> None:
        """A live session on DuckDB"""
        script = session.load("duckdb")
        if not (runs := self.beside_stock(script, COLD, WARM)):
            return
        for mode, target in ("cold", 2.5), ("warm", 4):
            self.board.gain(f"whole, {mode}", runs, mode, WHOLE, target)
            self.each_command(runs, script, mode)
            self.board.gain(f"peak memory, {mode}", runs, mode, PEAK, 1)

    def broad_session(self) -> None:
        """Commands of many kinds on DuckDB, cold"""
        script = session.load("duckdb-broad")
        if not (runs := self.beside_stock(script, COLD, rounds=0.6)):
            return
        self.board.gain("whole", runs, "cold", WHOLE)
        self.each_command(runs, script, "cold")
        self.board.gain("peak memory", runs, "cold", PEAK, 1)

    def relink(self) -> None:
        """Running again to main, after the program was replaced under a live LLDB"""
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "link").write_text(RELINK)
            link = f"shell {sys.executable} {scratch}/link {{program}} {scratch}/program"
            script = [Step(each) for each in (link, f"target create {scratch}/program", "b main",
                                              "run", "process kill", link, "run")]
            runs = self.run(self.debug_program, STOCK, COLD, script=script, rounds=0.6)
        self.board.gain("run", runs, "cold", labels(script)[-1], 3)

    def threads(self) -> None:
        """The debug build's cold launch on one thread and on all, and its serial share"""
        one = replace(COLD, name="one-thread",
                      settings={"FASTINDEX_THREADS": "1", "FASTINDEX_OVERLAP": "off"})
        runs = self.run(self.debug_program, one, COLD)
        self.board.gain("launch", runs, "cold", WHOLE, peer=one.name)
        module = runs["cold"].samples[-1].modules[0]
        for what, cpu in ("index", module["cpu_seconds"]), ("symbols",
                                                            module["symbols"]["cpu_seconds"]):
            self.board.show(f"{what}: CPU time", f"serial {amount(cpu['serial'])}; parallel "
                            f"{amount(cpu['parallel'])}",
                            f"{cpu['serial'] / (cpu['serial'] + cpu['parallel']):.1%}")

    def dwz(self) -> None:
        """Launch to the first breakpoint set, after dwz and after dwz -m"""
        runs = self.run("libjvm.dwz", STOCK, COLD, rounds=0.6)
        self.board.gain("libjvm.dwz", runs, "cold", WHOLE, 4)
        folder = find_program("gold").with_suffix(".d") / "usr/lib/debug"
        script = [Step(f"settings set target.debug-file-search-paths {session.quoted(folder)}",
                       f"set debug-file-directory {folder}"),
                  Step("target create -d {program}", "file {program}"),
                  Step("b layout.cc:500", "break layout.cc:500")]
        runs = self.run("gold", GDB, COLD, WARM, script=script)
        for mode in "cold", "warm":
            self.board.gain(f"gold: {mode}", runs, mode, WHOLE, 3, GDB.name)
