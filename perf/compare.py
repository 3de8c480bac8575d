"""Runs a session in several modes, in turn, so that all meet the same machine."""

import argparse
import os
import shutil
import statistics
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import corpus
from debugger import Debugger, Fallback, Sample, run_gdb, run_lldb, start_lldb
from session import BenchError, Session, quoted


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
    plugin: Path = corpus.ROOT / "build/lib/libfastindex.so"
    rounds: int = 5

    @staticmethod
    def add_flags(parser: argparse.ArgumentParser, rounds: int | None = 5) -> None:
        parser.add_argument("--lldb", default=Bench.lldb, help="default: %(default)s")
        parser.add_argument("--plugin", type=Path, default=Bench.plugin,
                            help="default: build/lib/libfastindex.so")
        parser.set_defaults(rounds=1)
        if rounds:
            parser.add_argument("--rounds", type=int, default=rounds, metavar="N",
                                help="timed runs of each mode (default %(default)s)")

    @staticmethod
    def from_flags(flags: argparse.Namespace) -> "Bench":
        if flags.rounds < 1:
            raise BenchError(f"bad value '{flags.rounds}' for --rounds: expected 1 or more")
        return Bench(flags.lldb, flags.plugin.absolute(), flags.rounds)

    def start(self, mode: Mode, cache: Path) -> Debugger:
        setup = [command.replace("{cache}", quoted(cache)) for command in mode.setup]
        if mode.plugin:
            setup.append(f"plugin load {quoted(self.plugin.resolve(strict=True))}")
        return start_lldb(self.lldb, setup, environment(mode, cache))

    def run_once(self, mode: Mode, session: Session, program: Path, cache: Path) -> Sample:
        if not mode.warm:
            shutil.rmtree(cache, ignore_errors=True)
        if mode == GDB:
            return run_gdb(session, program, environment(mode, cache))
        with self.start(mode, cache) as lldb:
            return run_lldb(lldb, mode.session or session, program, mode.plugin)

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


def environment(mode: Mode, cache: Path) -> dict[str, str]:
    return {**os.environ, "DEBUGINFOD_URLS": "", "FASTINDEX_CACHE_DIR": str(cache),
            **mode.settings}


def files_in(folder: Path) -> dict[str, int]:
    return {path.name: path.stat().st_size for path in folder.rglob("*") if path.is_file()}


def find_program(name: str) -> Path:
    """A file, or else the corpus program of that name."""
    if Path(name).is_file():
        return Path(name).absolute()
    if name not in corpus.RECIPES:
        raise BenchError(f"'{name}' is neither a file nor one of {', '.join(corpus.RECIPES)}")
    return corpus.path_of(name)
