#!/usr/bin/env python3
"""Checks that the plugin and `fastindex dump` give large programs the rows that stock gives."""

import argparse
import re
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import Iterable, Iterator

import command
from compare import NO_CACHE, STOCK, Bench, Mode
from corpus import find_program
from debugger import Debugger, Fallback, Sample, record_status
from session import BenchError, quoted

# For each table and name: the number of rows, and a hash of their DIE refs in order.
Digest = dict[tuple[str, str], tuple[int, int]]


def digest(dump: Iterable[str]) -> Digest:
    names: Digest = {}
    lines, table = iter(dump), ""
    for line in lines:
        if "Manual DWARF index" in line:
            break
    for line in lines:
        ref, is_row, name = line.partition(' "')
        if is_row:
            key = table, name[:-2]
            count, refs = names.get(key, (0, 0))
            names[key] = count + 1, hash((refs, ref))
        elif line.endswith(":\n"):
            table = line[:-2]
    return names


@contextmanager
def opened(bench: Bench, mode: Mode, program: Path) -> Iterator[Debugger]:
    """LLDB with the program loaded. At the end, checks that only our index was used."""
    with tempfile.TemporaryDirectory() as cache, bench.start(mode, Path(cache)) as lldb:
        lldb.ask(f"target create -d {quoted(program)}")
        yield lldb
        status = Sample()
        if mode.plugin:
            record_status(lldb, status)
        if any(module["stock_rows"] for module in status.modules):
            raise Fallback(f"{program}: LLDB built its own tables too")


def lldb_rows(bench: Bench, mode: Mode, program: Path) -> Digest:
    with opened(bench, mode, program) as lldb:
        return digest(lldb.output_of("image dump symfile"))


def tool_rows(bench: Bench, program: Path) -> Digest:
    banner = subprocess.check_output([bench.lldb, "--version"], text=True)
    argv = [str(bench.plugin.parent.parent / "bin/fastindex"), "dump", str(program),
            "--lldb", re.findall(r"version (\d+)", banner)[0]]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, encoding="utf-8",
                          errors="backslashreplace") as tool:
        names = digest(tool.stdout or ())
    if tool.returncode:
        raise subprocess.CalledProcessError(tool.returncode, argv)
    return names


def check(bench: Bench, program: Path) -> bool:
    stock, same = lldb_rows(bench, STOCK, program), True
    if not stock:
        raise BenchError(f"stock has no rows for {program}")
    for source, ours in (("image dump symfile", lldb_rows(bench, NO_CACHE, program)),
                         ("fastindex dump", tool_rows(bench, program))):
        different = sorted({key for key, _ in stock.items() ^ ours.items()})
        print(f"{program.name}: {source}: {sum(count for count, _ in ours.values())} rows, "
              + (f"{len(different)} names DIFFER" if different else "same as stock"),
              *(f"  {table}: {name!r}" for table, name in different[:10]), sep="\n", flush=True)
        same &= not different
    return same


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", metavar="PROGRAM", help="default: %(default)s",
                        default=["python", "libjvm", "wb_view", "ceph-osd", "split-dwo",
                                 "split-dwp"])
    Bench.add_flags(parser, rounds=None)
    flags = parser.parse_args()
    return all([check(Bench.from_flags(flags), find_program(name)) for name in flags.programs])


if __name__ == "__main__":
    command.run(main)
