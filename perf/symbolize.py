#!/usr/bin/env python3
"""Times `fastindex symbolize` beside llvm-symbolizer, GNU addr2line and eu-addr2line.

Every tool prints names, inlined frames and lines for the same random addresses. The trace has a
million lines of 1,000 addresses. `prepared` has a code map in its cache, and llvm-gsymutil a
converted file. Only llvm-gsymutil cannot demangle, so it is held against `prepared-mangled`.
Exits with 1 if a target is missed.
"""

import argparse
import hashlib
import math
import random
import re
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import command
import corpus
import report
import symbolize_inputs as inputs
from scoreboard import Scoreboard
from session import BenchError

OURS, PREPARED, LLVM, GSYM = "fastindex", "prepared", "llvm-symbolizer", "llvm-gsymutil"
MANGLED = "prepared-mangled"
TOOLS = {
    OURS: [str(inputs.TOOL), "symbolize", "-a"],
    PREPARED: [str(inputs.TOOL), "symbolize", "-a"],
    MANGLED: [str(inputs.TOOL), "symbolize", "-a", "--no-demangle"],
    LLVM: [inputs.REFERENCE, "-a"],
    GSYM: [str(Path(inputs.REFERENCE).with_name(GSYM))],
    "addr2line": ["addr2line", "-afi", "-C"],
    "eu-addr2line": ["eu-addr2line", "-afi", "-C"],
}
CELLS = ["1", "30", "100", "10000", "trace"]
# How many times faster than llvm-symbolizer.
SPEEDUPS = {(OURS, "10000"): 6, (OURS, "trace"): 10, (PREPARED, "30"): 50, (PREPARED, "10000"): 20}
LIMIT_SECONDS, TIMED_OUT = 120, 124
WITH_LINE = rb"\n0x\w+(?:\n.*\n|: ).*:[1-9]"


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: float
    # For a run that the limit ended, the share of the replies that it had printed.
    done: float | None = None

    def __str__(self) -> str:
        if self.done is not None:
            return f"over {self.seconds:.0f} s ({self.done:.0%} done)"
        return f"{report.amount(self.seconds)}, {self.peak_bytes / 2**20:.0f} MiB"


@dataclass(frozen=True)
class Replies:
    count: int
    with_line: int
    digest: bytes
    finished: bool


@dataclass(frozen=True)
class Cell:
    program: Path
    requests: Path
    limit: float
    # Holds the cache, and the GSYM file.
    folder: Path

    def environment(self, tool: str) -> dict[str, str]:
        return {**inputs.ENVIRONMENT, "FASTINDEX_CACHE_DIR": str(self.folder),
                "FASTINDEX_CACHE": "on" if tool in (PREPARED, MANGLED) else "off"}

    def prepare(self, tool: str) -> float:
        argv = ([str(inputs.TOOL), "build", "--symbolize", str(self.program)] if tool == PREPARED
                else [*TOOLS[GSYM], "--quiet", f"--convert={self.program}",
                      f"--out-file={self.folder}/gsym"])
        began = time.perf_counter()
        subprocess.run(argv, env=self.environment(tool), stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - began

    def write_requests(self, addresses: list[int]) -> None:
        self.requests.write_bytes(inputs.requests(addresses))
        (self.folder / "gsym-requests").write_text(
            "".join(f"{each:#x} {self.folder}/gsym\n" for each in addresses))

    def start(self, tool: str, output: int, *wrapper: str) -> "subprocess.Popen[bytes]":
        module = (["--addresses-from-stdin"] if tool == GSYM else ["-e", str(self.program)])
        with (self.folder / "gsym-requests" if tool == GSYM else self.requests).open() as requests:
            return subprocess.Popen([*wrapper, *TOOLS[tool], *module], stdin=requests,
                                    stdout=output, stderr=subprocess.DEVNULL,
                                    env=self.environment(tool))

    def replies(self, tool: str) -> Replies:
        """What an untimed run printed, which also warms the page cache."""
        count, with_line, digest = 0, 0, hashlib.sha1()
        with self.start(tool, subprocess.PIPE, "timeout", str(self.limit)) as process:
            assert process.stdout
            while chunk := process.stdout.read(1 << 20) + process.stdout.readline():
                digest.update(chunk)
                count += (b"\n" + chunk).count(b"\n0x")
                # The first megabyte shows whether it reads the DWARF.
                with_line = with_line or len(re.findall(WITH_LINE, b"\n" + chunk))
        if process.returncode not in (0, TIMED_OUT):
            raise BenchError(f"{tool} exited with {process.returncode} on {self.program}")
        return Replies(count, with_line, digest.digest(), process.returncode == 0)

    def cost(self, tool: str) -> Cost:
        # A child of Python would inherit Python's peak memory.
        with tempfile.NamedTemporaryFile("r") as peak:
            began = time.perf_counter()
            status = self.start(tool, subprocess.DEVNULL, "time", "-qf%M", "-o", peak.name).wait()
            if status:
                raise BenchError(f"{tool} exited with {status} on {self.program}")
            return Cost(time.perf_counter() - began, 1024 * int(peak.read()))


def addresses_of(program: Path, cell: str) -> list[int]:
    if cell == "trace":
        return random.Random(0).choices(inputs.code_addresses(program, 1_000), k=1_000_000)
    return inputs.code_addresses(program, int(cell))


def measure(cell: Cell, asked: int, tools: list[str], rounds: int) -> dict[str, Cost]:
    replies = {tool: cell.replies(tool) for tool in tools}
    for tool, printed in replies.items():
        is_whole = printed.count == asked or tool == GSYM
        if printed.finished and not (is_whole and printed.with_line):
            raise BenchError(f"{tool} did not answer on {cell.program}: {printed}")
    if not replies[OURS].finished:
        raise BenchError(f"{OURS} passed the limit on {cell.program}")
    if LLVM in replies and replies[LLVM].finished and replies[LLVM] != replies[OURS]:
        raise BenchError(f"{OURS} does not print what {LLVM} does on {cell.program}")
    if replies.get(PREPARED, replies[OURS]) != replies[OURS]:
        raise BenchError(f"the code map changes the replies on {cell.program}")
    runs = [{tool: cell.cost(tool) for tool in tools if replies[tool].finished}
            for _ in range(rounds)]
    return {tool: Cost(statistics.median(run[tool].seconds for run in runs),
                       statistics.median(run[tool].peak_bytes for run in runs))
            if printed.finished else Cost(cell.limit, 0, printed.count / asked)
            for tool, printed in replies.items()}


def missed_targets(cell: str, costs: dict[str, Cost]) -> list[str]:
    ours, llvm = costs[OURS], costs.get(LLVM)
    missed = [f"slower than {tool}" for tool, cost in costs.items()
              if tool not in (PREPARED, MANGLED)
              and cost.seconds < costs[MANGLED if tool == GSYM else OURS].seconds]
    for tool, cost in costs.items():
        if llvm and llvm.seconds < (times := SPEEDUPS.get((tool, cell), 0)) * cost.seconds:
            missed.append(f"{tool} under {times} times as fast as {LLVM}")
    if llvm and cell == "10000" and llvm.peak_bytes < 2 * ours.peak_bytes:
        missed.append(f"over half the memory of {LLVM}" if llvm.done is None
                      else f"no memory figure for {LLVM}")
    return missed


def show_targets(name: str, rounds: int, board: Scoreboard) -> None:
    """For targets.py."""
    size = "10000"
    with tempfile.TemporaryDirectory() as scratch:
        cell = Cell(corpus.find_program(name), Path(scratch, "requests"), LIMIT_SECONDS,
                    Path(scratch))
        ours, theirs = cell.prepare(PREPARED), cell.prepare(GSYM)
        cell.write_requests(addresses_of(cell.program, size))
        costs = measure(cell, int(size), [OURS, PREPARED, MANGLED, LLVM, GSYM], rounds)
    for what, tool, peer, times in (("cold", OURS, LLVM, SPEEDUPS[OURS, size]),
                                    ("with a code map, not demangling", MANGLED, GSYM, 1),
                                    ("with a code map, demangling", PREPARED, GSYM, None)):
        board.ratio(f"{name}: {what}", peer, [costs[peer].seconds], [costs[tool].seconds], times)
    board.ratio(f"{name}: preparing the code map", GSYM, [theirs], [ours], 1)
    board.ratio(f"{name}: peak memory, cold", LLVM, [costs[LLVM].peak_bytes],
                [costs[OURS].peak_bytes], 2, in_bytes=True)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", nargs="+", choices=corpus.RECIPES, default=inputs.PROGRAMS)
    parser.add_argument("--cells", nargs="+", choices=CELLS, default=CELLS)
    peers = [tool for tool in TOOLS if tool not in (OURS, MANGLED)]
    parser.add_argument("--peers", nargs="*", choices=peers, default=peers)
    parser.add_argument("--rounds", type=int, choices=range(1, 100), metavar="N", default=3)
    parser.add_argument("--limit", type=float, default=LIMIT_SECONDS, help="seconds for one run")
    args = parser.parse_args()
    beside_gsym = [PREPARED, MANGLED] if GSYM in args.peers else []
    tools = list(dict.fromkeys([OURS, *beside_gsym, *args.peers]))
    rows, passed = [["program", "addresses", *tools, "missed"]], True
    for name in args.programs:
        with tempfile.TemporaryDirectory() as scratch:
            cell = Cell(corpus.path_of(name), Path(scratch, "requests"), args.limit, Path(scratch))
            if times := {tool: cell.prepare(tool) for tool in tools if tool in (PREPARED, GSYM)}:
                is_slower = times.get(PREPARED, 0) > times.get(GSYM, math.inf)
                passed &= not is_slower
                rows.append([name, "preparing",
                             *(report.amount(times[tool]) if tool in times else ""
                               for tool in tools), f"slower than {GSYM}" * is_slower])
            for size in args.cells:
                addresses = addresses_of(cell.program, size)
                cell.write_requests(addresses)
                costs = measure(cell, len(addresses), tools, args.rounds)
                missed = missed_targets(size, costs)
                passed &= not missed
                rows.append([name, size, *map(str, costs.values()), "; ".join(missed)])
    print(report.columns(rows))
    return passed


if __name__ == "__main__":
    command.run(main)
