#!/usr/bin/env python3
"""Checks that qualified names and source lines give stock's breakpoint locations and types.

They are drawn from the program's own linkage names and line tables, and spelled as people type.
"""

import argparse
import ast
import random
import re
import subprocess
import time
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Iterable, Iterator

import command
from compare import NO_CACHE, STOCK, Bench, Mode
from corpus import find_program
from debugger import Debugger
from same_rows import opened, tool_rows
from session import BenchError
from text import python_literal

# Each is Python for LLDB's interpreter, and prints what NAME finds.
BREAKPOINT = ("point = lldb.target.BreakpointCreateByName(NAME); "
              "print(sorted(place.GetAddress().GetFileAddress() for place in point)); "
              "_ = lldb.target.BreakpointDelete(point.id)")
TYPES = "print(sorted((each.name, each.GetTypeClass()) for each in lldb.target.FindTypes(NAME)))"

LINE = ("path, line = NAME.rsplit(':', 1); "
        "point = lldb.target.BreakpointCreateByLocation(path, int(line)); "
        "print([place.GetAddress().GetFileAddress() for place in point]); "
        "_ = lldb.target.BreakpointDelete(point.id)")
# The rows of every tenth unit, one for each file and hundred lines.
ROWS = ("script print(list({(row.file.fullpath, row.line // 100): [row.file.fullpath, row.line] "
        "for unit in lldb.target.module[0].compile_units[::10] for row in unit}.values()))")

Scopes = list[str]


def scopes_of(name: str) -> Scopes:
    """Splits at each `::` outside brackets, and drops a return type."""
    scopes, depth, begin = [], 0, 0
    for token in re.finditer(r"\boperator\b|::|[<>() ]", name):
        depth += (token[0] in "<(") - (token[0] in ">)")
        if depth:
            continue
        if token[0] == "operator":
            break
        if token[0] == "::":
            scopes.append(name[begin:token.start()])
            begin = token.end()
        elif token[0] == " ":
            scopes, begin = [], token.end()
    return [*scopes, name[begin:]]


def without_arguments(scope: str) -> str:
    return re.sub(r"^(operator<(=>|<?=?)|[^<]*).*", r"\1", scope)


def spell(scopes: Scopes, other: Scopes, chance: random.Random) -> str:
    plain = [without_arguments(scope) for scope in scopes]
    return "::".join(chance.choice([
        scopes, scopes, ["", *scopes], scopes[-2:], plain, plain[-2:], [*scopes[:-1], plain[-1]],
        [scope for scope in scopes if not re.match(r"\(anonymous|__cxx11$", scope)],
        [plain[-2][len(plain[-2]) // 2:], plain[-1]],  # the tail of a scope's name
        [*scopes[:-2], scopes[-1]],  # a scope left out
        [other[-2], scopes[-1]]]))  # the wrong scope


def draw(names: Iterable[str], rows: Counter[str], most_rows: int,
         chance: random.Random) -> list[str]:
    """Names with long template arguments abound, so each family of them counts once."""
    families = {tuple(map(without_arguments, scopes)): scopes for scopes in map(scopes_of, names)
                if len(scopes) > 1 and 0 < rows[without_arguments(scopes[-1])] <= most_rows}
    pool = sorted(families.values())
    chance.shuffle(pool)
    return list(dict.fromkeys(spell(scopes, chance.choice(pool), chance) for scopes in pool * 6))


def spell_line(path: str, line: int, chance: random.Random) -> str:
    parts = path.split("/")
    typed = chance.choice([parts, parts[-1:], parts[-1:], parts[-2:], ["elsewhere", parts[-1]]])
    return f"{'/'.join(typed)}:{max(1, line + chance.choice([0, 0, 0, -1, 1, -7, 50]))}"


def demangle(names: list[str], *flags: str) -> list[str]:
    return subprocess.check_output(["llvm-cxxfilt-22", *flags], input="\n".join(names),
                                   text=True).splitlines()


def answers(lldb: Debugger, query: str, names: Iterable[str]) -> Iterator[str]:
    for name in names:
        # LLDB's warnings come from another thread, before or after the answer.
        output = lldb.ask(f"script NAME = {python_literal(name)}; {query}")
        if not (answer := re.search(r"^\[.*", output, re.MULTILINE)):
            raise BenchError(f"cannot look up {name!r}: {output}")
        yield answer[0]


# Stock drops some specializations, and then names their members without a scope. same_values.py
# checks that repair against LLDB 21 and gdb.
UNREPAIRED = replace(NO_CACHE, settings={**NO_CACHE.settings, "FASTINDEX_TEMPLATES": "off"})


@dataclass
class Check:
    bench: Bench
    program: Path
    flags: argparse.Namespace

    def same(self, kind: str, query: str, names: list[str], ours: Mode = NO_CACHE) -> bool:
        expected = []
        with opened(self.bench, STOCK, self.program) as lldb:
            deadline = time.monotonic() + self.flags.seconds
            for answer in answers(lldb, query, names[:self.flags.names]):
                expected.append(answer)
                if time.monotonic() > deadline:
                    break
        with opened(self.bench, ours, self.program) as lldb:
            found = list(answers(lldb, query, names[:len(expected)]))
        if not (hits := sum(answer != "[]" for answer in expected)):
            raise BenchError(f"stock found none of {len(expected)} {kind} in {self.program}")
        different = [f"  {name!r}\n    stock:  {stock[:300]}\n    plugin: {own[:300]}"
                     for name, stock, own in zip(names, expected, found) if stock != own]
        print(f"{self.program.name}: {len(expected)} {kind}, {hits} found by stock: "
              + (f"{len(different)} DIFFER" if different else "same as stock"),
              *different[:10], sep="\n", flush=True)
        return not different

    def source_lines(self, chance: random.Random) -> list[str]:
        with opened(self.bench, NO_CACHE, self.program) as lldb:
            rows = ast.literal_eval(lldb.ask(ROWS).splitlines()[-1])
        chance.shuffle(rows)
        return [spell_line(path, line, chance) for path, line in rows if path]

    def run(self) -> bool:
        chance = random.Random(self.flags.seed)
        function_rows: Counter[str] = Counter()
        type_rows: Counter[str] = Counter()
        mangled = []
        for (table, name), (count, _) in tool_rows(self.bench, self.program).items():
            if name.startswith("_Z"):
                mangled.append(name)
            elif table in ("Function basenames", "Function methods", "Types"):
                (type_rows if table == "Types" else function_rows)[without_arguments(name)] += count
        mangled = chance.sample(sorted(mangled), min(len(mangled), 20 * self.flags.names))
        functions, signatures = demangle(mangled, "--no-params"), demangle(mangled)
        types = ["::".join(scopes_of(name)[:-1]) for name in functions]
        types += re.findall(r"\b\w+(?:::\w+)+(?=[,)*&> ])", "\n".join(signatures))
        breakpoints = draw(functions, function_rows, self.flags.most_rows, chance)
        # Every tenth has its parameter list.
        short = [name for name, bare in zip(signatures, functions) if len(name) < 200 and
                 function_rows[without_arguments(scopes_of(bare)[-1])] <= self.flags.most_rows]
        for place, name in zip(range(0, len(breakpoints), 10), short):
            breakpoints[place] = name
        # Each in a process of its own: the functions that LLDB has parsed affect type names.
        return all([
            self.same("function names", BREAKPOINT, breakpoints),
            self.same("type names", TYPES,
                      draw(dict.fromkeys(types), type_rows, self.flags.most_rows, chance),
                      UNREPAIRED),
            self.same("source lines", LINE, self.source_lines(chance))])


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", metavar="PROGRAM", help="default: %(default)s",
                        default=["libjvm", "wb_view", "ceph-osd"])
    parser.add_argument("--names", type=int, default=2000,
                        help="of each kind, for each program (default %(default)s)")
    parser.add_argument("--seconds", type=float, default=40,
                        help="stop when stock has spent this on one kind (default %(default)s)")
    parser.add_argument("--most-rows", type=int, default=300,
                        help="skip base names with more rows, on which stock takes seconds "
                             "(default %(default)s)")
    parser.add_argument("--seed", type=int, default=1)
    Bench.add_flags(parser, rounds=None)
    flags = parser.parse_args()
    return all([Check(Bench.from_flags(flags), find_program(name), flags).run()
                for name in flags.programs])


if __name__ == "__main__":
    command.run(main)
