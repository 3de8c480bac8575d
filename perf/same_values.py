#!/usr/bin/env python3
"""Checks that LLDB with the plugin shows each value that an older LLDB or gdb shows.

It stops at a few hundred places in a running program, and reads every variable of the function
and of its caller. Each debugger has its own run, in which pointers and unset variables differ. So
a value is lost if an oracle has one at its path and we have none, and wrong if both oracles show
one integer and we show another. Such a value is only listed if all three read the same place and
size, and ours is what the bytes there say in our process. Exits with 1 after a crash, a wrong
value, or the loss of one that the older LLDB shows. Those that only gdb shows are listed.
"""

import argparse
import json
import random
import re
import sys
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Iterator

import command
from compare import COLD, GDB, STOCK, Bench, Mode, environment, find_lldb
from corpus import find_program
from debugger import MARK, Debugger, DebuggerEnded
from session import BenchError, quoted
from value_paths import Values

HERE = Path(__file__).resolve().parent
Findings = dict[str, list[str]]


@dataclass
class Tour:
    """What one debugger saw, by place."""
    values: dict[int, Values] = field(default_factory=dict)
    functions: dict[int, list[str]] = field(default_factory=dict)
    crashes: list[str] = field(default_factory=list)
    # Where it stopped last, in its own words.
    last: str = ""


@dataclass
class Hunt:
    program: Path
    arguments: list[str]
    cache: Path

    @contextmanager
    def launched(self, bench: Bench, mode: Mode, places: list[int]) -> Iterator[Debugger]:
        """A debugger with the program at its first instruction."""
        if mode == GDB:
            debugger = Debugger(["gdb", "-nx", "-q", "-iex", "set prompt", "-iex",
                                 "set auto-load off", str(self.program)],
                                environment(mode, self.cache), f"echo {MARK}\\n")
        else:
            debugger = bench.start(mode, self.cache)
        with debugger:
            if mode != GDB:
                debugger.ask(f"target create {quoted(self.program)}")
            python, module = ("python", "gdb") if mode == GDB else ("script", "lldb")
            said = debugger.ask(
                f"{python} import sys; sys.dont_write_bytecode = True; "
                f"sys.path.append({str(HERE)!r}); import values_in_{module} as inside; "
                f"inside.launch({self.arguments!r}, {places}); print('launched', 'it')")
            if "launched it" not in said:
                raise BenchError(f"{mode.name} did not launch {self.program}:\n{said}")
            yield debugger

    @staticmethod
    def call(debugger: Debugger, mode: Mode, function: str) -> Any:
        said = debugger.ask(f"{'python' if mode == GDB else 'script'} inside.{function}")
        if not (answer := re.search(r'^\{".*', said, re.MULTILINE)):
            raise BenchError(f"{mode.name} failed in {function}:\n{said}")
        return json.loads(answer[0])

    def places(self, bench: Bench, flags: argparse.Namespace) -> list[int]:
        with self.launched(bench, COLD, []) as lldb:
            reached = self.call(lldb, COLD, f"places_reached({flags.functions!r}, "
                                f"{flags.tries}, {flags.seed})")["places"]
        if not reached:
            raise BenchError(f"{self.program} ran none of the functions that were tried")
        return random.Random(flags.seed).sample(reached, min(flags.places, len(reached)))

    def visit(self, debugger: Debugger, mode: Mode, tour: Tour, left: set[int]) -> None:
        while (place := self.call(debugger, mode, "next_place()")["place"]) in left:
            left.remove(place)
            tour.last = debugger.ask("frame" if mode == GDB else "image lookup -a $pc")
            if mode.plugin:
                # As a user prints them, for the sake of a crash. An error would end a batch.
                debugger.ask("script lldb.debugger.HandleCommand('frame variable -P 1 -D 3')")
            seen = self.call(debugger, mode, "print_values()")
            tour.functions[place] = seen.pop("functions")
            tour.values[place] = Values(**seen)

    def tour(self, bench: Bench, mode: Mode, places: list[int]) -> Tour:
        """After a crash, goes on without that place in a new debugger."""
        tour, left = Tour(), set(places)
        while True:
            before = len(left)
            try:
                with self.launched(bench, mode, sorted(left)) as debugger:
                    self.visit(debugger, mode, tour, left)
                break
            except DebuggerEnded as ended:
                if len(left) == before:
                    raise
                tour.crashes.append(f"{tour.last}{ended}")
        print(f"{mode.name}: {len(tour.values)} of {len(places)} places, "
              f"{sum(len(each.shown) for each in tour.values.values())} values, "
              f"{len(tour.crashes)} crashes", flush=True)
        return tour


def lost(ours: Tour, oracle: Tour) -> Findings:
    found: Findings = defaultdict(list)
    for place in sorted(ours.values.keys() & oracle.values.keys()):
        mine = ours.values[place]
        for path, texts in oracle.values[place].shown.items():
            if len(mine.shown.get(path, [])) < len(texts):
                found[mine.why_not(path)].append(describe(ours, place, path, texts))
    return found


def places_of(values: Values, path: str) -> list[tuple[str, int]]:
    return [(place, len(content)) for place, content in values.stored.get(path, [])]


def fault_in(path: str, mine: Values, older: Values, gdb: Values) -> str | None:
    """Why the runs alone do not explain that we show another value than both oracles."""
    if not len(mine.shown[path]) == len(older.shown[path]) == len(places_of(mine, path)):
        return "no bytes to go by"
    # gdb does not say where a reference itself lies.
    pointer = path.partition("*")[0]
    if (places_of(mine, pointer) != places_of(older, pointer)
            or not places_of(mine, path) == places_of(older, path) == places_of(gdb, path)):
        return "read from another place"
    for text, (_, content), their_text, (_, their_content) in zip(
            mine.shown[path], mine.stored[path], older.shown[path], older.stored[path]):
        if text != their_text and (content == their_content or text not in readings(content)):
            return "not what its bytes say"
    return None


def readings(content: str) -> list[str]:
    """As an integer and as a bool."""
    numbers = [int.from_bytes(bytes.fromhex(content), sys.byteorder, signed=signed)
               for signed in (False, True)]
    return [*map(str, numbers), "true" if numbers[0] else "false"]


def differences(ours: Tour, older: Tour, gdb: Tour) -> tuple[Findings, Findings]:
    """The wrong values, and those that are right for our run."""
    wrong: Findings = defaultdict(list)
    varying: Findings = defaultdict(list)
    for place in sorted(ours.values.keys() & older.values.keys() & gdb.values.keys()):
        mine, theirs, gdbs = seen = [tour.values[place] for tour in (ours, older, gdb)]
        for path, texts in theirs.shown.items():
            if texts != gdbs.shown.get(path) or mine.shown.get(path, texts) == texts:
                continue
            evidence = "".join(f"\n           {who}: {each.shown[path]} at {each.stored.get(path)}"
                               for who, each in zip(("ours", "older", "gdb"), seen))
            kind, case = mine.why_not(path), describe(ours, place, path, texts) + evidence
            if fault := fault_in(path, mine, theirs, gdbs):
                wrong[f"{kind}: {fault}"].append(case)
            else:
                varying[kind].append(case)
    return wrong, varying


def describe(ours: Tour, place: int, path: str, texts: list[str]) -> str:
    function = ours.functions[place][int(path.partition(":")[0])]
    return f"{path} = {texts[0][:40]} in {(function or '?')[:100]}"


def report(title: str, found: Findings) -> bool:
    print(f"{title}: {sum(map(len, found.values()))}")
    for kind, cases in sorted(found.items(), key=lambda each: -len(each[1])):
        print(f"  {len(cases):6} {kind}\n         such as {cases[0]}")
    return not found


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", metavar="PROGRAM", help="a file, or a name in the corpus")
    parser.add_argument("arguments", nargs="*", metavar="ARGUMENT", help="for the program")
    parser.add_argument("--oracle", default="21", metavar="N",
                        help="the older LLDB: a version or a program (default %(default)s)")
    parser.add_argument("--places", type=int, default=300, help="default: %(default)s")
    parser.add_argument("--functions", default="", metavar="REGEX",
                        help="stop only in functions whose mangled names match")
    parser.add_argument("--tries", type=int, default=5000,
                        help="functions to watch, to learn which ones run (default %(default)s)")
    parser.add_argument("--seed", type=int, default=1)
    Bench.add_flags(parser, rounds=None)
    flags = parser.parse_args()
    bench = Bench.from_flags(flags)
    with tempfile.TemporaryDirectory() as cache:
        hunt = Hunt(find_program(flags.program), flags.arguments, Path(cache))
        places = hunt.places(bench, flags)
        ours = hunt.tour(bench, replace(COLD, name="with the plugin"), places)
        older = hunt.tour(replace(bench, lldb=find_lldb(flags.oracle)),
                          replace(STOCK, name="the older LLDB"), places)
        gdb = hunt.tour(bench, GDB, places)
    print(*ours.crashes, sep="\n")
    report("lost, against gdb", lost(ours, gdb))
    wrong, varying = differences(ours, older, gdb)
    report("other bytes at the same place", varying)
    return all([report("lost, against the older LLDB", lost(ours, older)),
                report("wrong", wrong), not ours.crashes])


if __name__ == "__main__":
    command.run(main)
