"""Runs a session in several modes, in turn, so that all meet the same machine."""

from __future__ import annotations

import argparse
import os
import re
import shutil
import statistics
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from debugger import (INSTRUCTIONS, Debugger, DebuggerEnded, Fallback, Sample, run_gdb, run_lldb,
                      start_lldb)
from session import BenchError, Session, quoted

CHECKOUT = Path(__file__).resolve().parent.parent
# In a bundled LLDB, liblldb may be the Python module itself.
LLDB_LIBRARY = re.compile(r"/.*/(?:liblldb|_lldb\.|libLLVM|libclang)[^/\n]*$", re.MULTILINE)


class PeerEnded(BenchError):
    """A debugger without the plugin did not get through the session."""


@dataclass(frozen=True)
class Mode:
    name: str
    plugin: bool = False
    # A run that is not timed fills the cache. Otherwise each run finds it empty.
    warm: bool = False
    settings: dict[str, str] = field(default_factory=dict)
    setup: tuple[str, ...] = ()
    # Typed in place of the session that the other modes get.
    session: Session | None = None
    # Each timed run opens a new copy of the program.
    copied: bool = False


STOCK = Mode("stock")
LLDB_CACHE = Mode("lldb-cache", warm=True, setup=(
    "settings set symbols.lldb-index-cache-path {cache}",
    "settings set symbols.enable-lldb-index-cache true"))
COLD = Mode("cold", plugin=True)
WARM = Mode("warm", plugin=True, warm=True)
NO_CACHE = Mode("no-cache", plugin=True, settings={"FASTINDEX_CACHE": "off"})
NO_OVERLAP = Mode("no-overlap", plugin=True,
                  settings={"FASTINDEX_CACHE": "off", "FASTINDEX_OVERLAP": "off"})
GDB = Mode("gdb")


@dataclass
class Series:
    """The runs of one mode."""
    samples: list[Sample] = field(default_factory=list)
    cache_files: dict[str, int] = field(default_factory=dict)

    def values(self, metric: str) -> list[float]:
        return [sample.metrics[metric] for sample in self.samples]

    def median(self, metric: str) -> float:
        return statistics.median(self.values(metric))


@dataclass(frozen=True)
class Bench:
    lldb: str = "lldb-22"
    plugin: Path = CHECKOUT / "build/lib/libfastindex.so"
    rounds: int = 5

    @staticmethod
    def add_flags(parser: argparse.ArgumentParser, rounds: int | None = 5) -> None:
        parser.add_argument("--lldb", default="", metavar="N",
                            help="a version or a program (default: lldb-22, or else lldb)")
        parser.add_argument("--plugin", type=Path, default=Bench.plugin,
                            help="default: that of this build or installation")
        parser.set_defaults(rounds=1)
        if rounds:
            parser.add_argument("--rounds", type=int, default=rounds, metavar="N",
                                help="timed runs of each mode (default %(default)s)")

    @staticmethod
    def from_flags(flags: argparse.Namespace) -> "Bench":
        if flags.rounds < 1:
            raise BenchError(f"bad value '{flags.rounds}' for --rounds: expected 1 or more")
        return Bench(find_lldb(flags.lldb), flags.plugin.absolute(), flags.rounds)

    def start(self, mode: Mode, cache: Path, *wrapper: str) -> Debugger:
        setup = [command.replace("{cache}", quoted(cache)) for command in mode.setup]
        if mode.plugin:
            setup.append(f"plugin load {quoted(self.plugin.resolve(strict=True))}")
        return start_lldb([*wrapper, self.lldb], setup, environment(mode, cache))

    def run_once(self, mode: Mode, session: Session, program: Path, cache: Path,
                 *wrapper: str) -> Sample:
        if not mode.warm:
            shutil.rmtree(cache, ignore_errors=True)
        try:
            if mode == GDB:
                return run_gdb(session, program, environment(mode, cache))
            with self.start(mode, cache, *wrapper) as lldb:
                return run_lldb(lldb, mode.session or session, program, mode.plugin)
        except DebuggerEnded as ended:
            kind = BenchError if mode.plugin else PeerEnded
            raise kind(f"in the mode {mode.name}, {ended}") from None

    def run_timed(self, mode: Mode, session: Session, program: Path, cache: Path) -> Sample:
        with tempfile.TemporaryDirectory() as elsewhere:
            if mode.copied:
                program = Path(shutil.copy(program, elsewhere))
            filled = mode.warm and mode.plugin and any(files_in(cache).values())
            sample = self.run_once(mode, session, program, cache)
        if filled and all(module["source"] != "cache" for module in sample.modules):
            raise Fallback(f"{program}: the plugin wrote a cache, but did not use it")
        return sample

    def compare(self, program: Path, session: Session, *modes: Mode) -> dict[str, Series]:
        results = {mode.name: Series() for mode in modes}
        with tempfile.TemporaryDirectory() as scratch:
            caches = {mode.name: Path(scratch, mode.name) for mode in modes}
            # These runs also bring the program into the page cache.
            for mode in [mode for mode in modes if mode.warm] or modes[-1:]:
                self.run_once(mode, session, program, caches[mode.name])
                results[mode.name].cache_files = files_in(caches[mode.name])
            for _ in range(self.rounds):
                for mode in modes:
                    results[mode.name].samples.append(
                        self.run_timed(mode, session, program, caches[mode.name]))
        return results

    def count_instructions(self, mode: Mode, session: Session, program: Path) -> float:
        """Unlike a time, this hardly changes from run to run."""
        if not shutil.which("valgrind"):
            raise BenchError(f"--{INSTRUCTIONS} needs valgrind")
        with tempfile.TemporaryDirectory() as scratch:
            cache, counts = Path(scratch, "cache"), Path(scratch, "counts")
            pattern = scratch.replace("%", "%%")
            if mode.warm:
                self.run_once(mode, session, program, cache)
            self.run_once(mode, session, program, cache, "valgrind", "--tool=cachegrind",
                          "--cache-sim=no", f"--cachegrind-out-file={pattern}/counts",
                          f"--log-file={pattern}/log")
            return int(re.findall(rb"\nsummary: (\d+)", counts.read_bytes())[0])

    def calibrate(self) -> float:
        """The time of work that depends on the machine and LLDB alone: opening LLDB itself."""
        mode = Mode("calibration", setup=("settings set symbols.enable-external-lookup false",))
        with self.start(mode, Path(os.devnull)) as lldb:
            lldb.start()
            itself = os.fsdecode(Path(f"/proc/{lldb.process.pid}/maps").read_bytes())
            began = time.perf_counter()
            for library in sorted(set(LLDB_LIBRARY.findall(itself))):
                lldb.ask(f"target create -d {quoted(Path(library))}")
            return time.perf_counter() - began


def find_lldb(name: str) -> str:
    if name and not re.fullmatch(r"((pwndbg|hidden)-)?\d+", name):
        return name
    places = ([f"lldb-{name}", f"/usr/lib/llvm-{name}/bin/lldb",
               f"{CHECKOUT}/.deps/lldb-{name}/bin/lldb"] if name
              else [Bench.lldb, "lldb", *(f"lldb-{major}" for major in range(23, 17, -1))])
    for place in places:
        if shutil.which(place):
            return place
    raise BenchError(f"found no LLDB: tried {', '.join(places)}")


def environment(mode: Mode, cache: Path) -> dict[str, str]:
    return {**os.environ, "DEBUGINFOD_URLS": "", "FASTINDEX_CACHE_DIR": str(cache),
            **mode.settings}


def files_in(folder: Path) -> dict[str, int]:
    return {path.name: path.stat().st_size for path in folder.rglob("*") if path.is_file()}
