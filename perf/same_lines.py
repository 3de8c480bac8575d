#!/usr/bin/env python3
"""Checks that breakpoints on a line get stock's locations, numbers and descriptions.

The lines are drawn from the program's own line tables, and from the lines around those. Our line
index must answer each.
"""

import argparse
import difflib
import json
import math
import random
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import command
from compare import COLD, STOCK, Bench
from corpus import find_program
from debugger import Debugger, Fallback
from same_rows import opened
from session import BenchError, quoted
from text import python_literal

INSIDE = Path(__file__).with_name("lines_in_lldb.py")
OURS = replace(COLD, settings={**COLD.settings, "FASTINDEX_CACHE_MIN_SIZE": "0"})


def call(lldb: Debugger, function: str) -> Any:
    """The result comes in a file, since LLDB's warnings can cut into what it prints."""
    lldb.ask(f"command script import {quoted(INSIDE)}")
    with tempfile.NamedTemporaryFile("r") as file:
        output = lldb.ask(f"script {INSIDE.stem}.save({python_literal(file.name)}, "
                          f"{INSIDE.stem}.{function})")
        if not (result := file.read()):
            raise BenchError(f"{function} failed: {output}")
    return json.loads(result)


def spell(path: str, line: int, column: int, chance: random.Random) -> str:
    parts = path.split("/")
    typed = chance.choice([parts, parts, parts[-1:], parts[-1:], parts[-2:],
                           ["", "elsewhere", *parts[-3:]]])
    line = max(1, line + chance.choice([0, 0, 0, -1, -1, 1, 2, -2, -3, -7]))
    options = [option for option, share in [
        (f"-u {max(1, column + chance.choice([0, 0, -1, 1, 30]))}", 0.2),
        ("--move-to-nearest-code false", 0.1), ("--skip-prologue false", 0.1)]
        if chance.random() < share]
    return " ".join([f"breakpoint set -f {quoted(Path('/'.join(typed)))} -l {line}", *options])


def answers(lldb: Debugger, commands: list[str], seconds: float) -> list[Any]:
    with tempfile.NamedTemporaryFile("w") as file:
        json.dump(commands, file)
        file.flush()
        return list(call(lldb, f"answers({python_literal(file.name)}, float('{seconds}'))"))


def differences(stock: list[Any], ours: list[Any]) -> list[str]:
    theirs, own = ([*map(hex, addresses), *text.splitlines()] for addresses, text in (stock, ours))
    return [f"    {line[:200]}"
            for line in list(difflib.unified_diff(theirs, own, n=0, lineterm=""))[2:14]]


def check(bench: Bench, program: Path, flags: argparse.Namespace) -> bool:
    chance = random.Random(flags.seed)
    with opened(bench, STOCK, program) as lldb:
        rows = call(lldb, "rows(40, 2000)")
        if not rows:
            raise BenchError(f"{program} has no lines")
        commands = [spell(path, line, column, chance)
                    for path, line, column in chance.choices(rows, k=flags.lines)]
        expected = answers(lldb, commands, flags.seconds)
    with opened(bench, OURS, program) as lldb:
        found = answers(lldb, commands[:len(expected)], math.inf)
        status = lldb.ask_json("fastindex status --json")["modules"][0]["line_index"]
    if not status or status["answered"] < len(expected) - flags.may_leave:
        raise Fallback(f"{program}: the line index did not answer all {len(expected)}: {status}")
    if not (locations := sum(len(addresses) for addresses, _ in expected)):
        raise BenchError(f"stock found none of {len(expected)} lines in {program}")
    different = [(each, stock, ours) for each, stock, ours in zip(commands, expected, found)
                 if stock != ours]
    respaced = 0
    if flags.any_spacing:
        respaced = len(different)
        different = [(each, stock, ours) for each, stock, ours in different
                     if repr(stock).replace(" ", "") != repr(ours).replace(" ", "")]
        respaced -= len(different)
    print(f"{program.name}: {len(expected)} lines, {locations} locations: "
          + (f"{len(different)} DIFFER" if different else "same as stock")
          + (f", and {respaced} with other spaces in a name" if respaced else ""))
    if status["left_to_stock"]:
        print(f"  {status['left_to_stock']} left to stock, the last as {status['reason']}")
    for each, stock, ours in different[:5]:
        print(f"  {each}", *differences(stock, ours), sep="\n")
    return not different and status["left_to_stock"] <= flags.may_leave


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", metavar="PROGRAM", help="default: %(default)s",
                        default=["libjvm", "ceph-osd"])
    parser.add_argument("--lines", type=int, default=2000,
                        help="for each program (default %(default)s)")
    parser.add_argument("--seconds", type=float, default=math.inf,
                        help="stop when stock has spent this on one program")
    parser.add_argument("--any-spacing", action="store_true",
                        help="only count the descriptions that differ in spaces: in a large g++ "
                             "program, stock writes `T*` or `T *` by which types it has parsed")
    parser.add_argument("--may-leave", type=int, default=0, metavar="N",
                        help="how many searches may go to stock, as those do for which it reports "
                             "an error (default %(default)s)")
    parser.add_argument("--seed", type=int, default=1)
    Bench.add_flags(parser, rounds=None)
    flags = parser.parse_args()
    return all([check(Bench.from_flags(flags), find_program(name), flags)
                for name in flags.programs])


if __name__ == "__main__":
    command.run(main)
