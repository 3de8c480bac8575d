#!/usr/bin/env python3
"""Opens a program in LLDB with and without the plugin, and prints both times."""

import argparse
import shlex

import command
from compare import COLD, STOCK, WARM, Bench
from corpus import find_program
from debugger import INDEX, PEAK, WHOLE
from report import amount, columns
from session import first_breakpoint, quoted


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default="ceph-osd",
                        help="default: Debian's ceph-osd, downloaded on first use")
    Bench.add_flags(parser, rounds=3)
    flags = parser.parse_args()
    bench = Bench.from_flags(flags)
    print(f"Opening {flags.program} in LLDB, with and without the plugin...", flush=True)
    program = find_program(flags.program)
    runs = bench.compare(program, first_breakpoint(program), STOCK, COLD, WARM)
    rows = [["", "indexing", "launch to first breakpoint", "peak memory"]]
    for title, series in zip(("stock LLDB", "with fastindex", "with fastindex, again"),
                             runs.values()):
        rows.append([title, amount(series.median(INDEX)), amount(series.median(WHOLE)),
                     amount(series.median(PEAK), in_bytes=True)])
    by_hand = [bench.lldb, "-O", f"plugin load {quoted(bench.plugin)}", str(program)]
    print(f"\n{columns(rows)}\n\nTo try it yourself:\n  {shlex.join(by_hand)}")
    return True


if __name__ == "__main__":
    command.run(main)
