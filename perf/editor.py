#!/usr/bin/env python3
"""Drives lldb-dap as an editor does, with and without the plugin, and times each request.

Exits with 1 if an answer differs from stock's, or if the plugin did not answer.
"""

import argparse
import json
import re
import shutil
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import command
import report
from compare import COLD, STOCK, WARM, Bench, Mode, environment
from corpus import find_program
from dap import Adapter
from debugger import WHOLE, Fallback
from session import quoted

# What differs between any two runs.
VOLATILE = re.compile(r"0x[0-9a-fA-F]{8,}")


@dataclass
class Visit:
    seconds: dict[str, float] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    began: float = field(default_factory=time.perf_counter)

    def note(self, step: str, answer: object = None) -> None:
        now = time.perf_counter()
        self.seconds[step], self.began = now - self.began, now
        self.answers[step] = VOLATILE.sub("ADDRESS", json.dumps(answer))


def pick(items: list[dict[str, Any]], *keys: str) -> list[list[object]]:
    return [[item.get(key) for key in keys] for item in items]


def set_breakpoints(adapter: Adapter, places: list[str]) -> list[list[object]]:
    lines: dict[str, list[dict[str, int]]] = {}
    for place in places:
        path, _, line = place.rpartition(":")
        lines.setdefault(path, []).append({"line": int(line)})
    return [each for path, wanted in lines.items() for each in pick(
        adapter.ask("setBreakpoints", source={"path": path}, breakpoints=wanted)["breakpoints"],
        "verified", "line", "column")]


def debug(adapter: Adapter, program: Path, setup: list[str], flags: argparse.Namespace) -> Visit:
    visit = Visit()
    adapter.ask("initialize", adapterID="lldb-dap", pathFormat="path", linesStartAt1=True,
                columnsStartAt1=True)
    visit.note("initialize")
    launch = adapter.send("launch", program=str(program), initCommands=setup)
    adapter.wait("event", "initialized")
    visit.note("launch")
    visit.note("setBreakpoints", set_breakpoints(adapter, flags.breakpoints))
    adapter.ask("configurationDone")
    adapter.wait("request_seq", launch)
    thread = adapter.wait("event", "stopped")["threadId"]
    visit.note("run to a breakpoint")
    frames = adapter.ask("stackTrace", threadId=thread, levels=20)["stackFrames"]
    visit.note("stackTrace", pick(frames, "name", "line", "column"))
    frame = frames[0]["id"]
    scopes = adapter.ask("scopes", frameId=frame)["scopes"]
    visit.note("scopes", pick(scopes, "name"))
    variables = adapter.ask("variables", variablesReference=scopes[0]["variablesReference"])
    # The value of a variable that is not set yet is whatever the stack held.
    visit.note("variables", pick(variables["variables"], "name", "type"))
    hover = adapter.ask("evaluate", expression=flags.hover, context="hover", frameId=frame)
    visit.note("hover", pick([hover], "result", "type"))
    found = adapter.ask("completions", text=flags.complete, column=len(flags.complete) + 1,
                        frameId=frame)["targets"]
    visit.note("completions", sorted(each["label"] for each in found))
    adapter.ask("next", threadId=thread)
    adapter.wait("event", "stopped")
    frames = adapter.ask("stackTrace", threadId=thread, levels=1)["stackFrames"]
    visit.note("next", pick(frames, "name", "line"))
    visit.seconds[WHOLE] = sum(visit.seconds.values())
    if setup:
        status = adapter.ask("evaluate", expression="`fastindex status --json", context="repl",
                             frameId=frames[0]["id"])["result"]
        modules = json.loads(status[status.index("{"):])["modules"]
        if not any(each["lookups"] for each in modules if Path(each["path"]).samefile(program)):
            raise Fallback(f"the plugin did not answer for {program}")
    return visit


def visit_in(bench: Bench, mode: Mode, cache: Path, flags: argparse.Namespace) -> Visit:
    if not mode.warm:
        shutil.rmtree(cache, ignore_errors=True)
    folder = Path(shutil.which(bench.lldb) or bench.lldb).resolve().parent
    setup = [f"plugin load {quoted(bench.plugin)}"] if mode.plugin else []
    with Adapter(str(folder / "lldb-dap"), environment(mode, cache)) as adapter:
        return debug(adapter, find_program(flags.program), setup, flags)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default="duckdb")
    parser.add_argument("--breakpoints", nargs="+", metavar="FILE:LINE", default=[
        "physical_order.cpp:48", "data_chunk.cpp:401", "physical_hash_join.cpp:240",
        "physical_hash_join.cpp:300"], help="these defaults suit DuckDB")
    parser.add_argument("--hover", default="this->estimated_cardinality", metavar="EXPRESSION")
    parser.add_argument("--complete", default="`b duckdb::PhysicalHashAgg", metavar="TEXT")
    parser.add_argument("--answers", action="store_true", help="print them too")
    Bench.add_flags(parser, rounds=3)
    flags = parser.parse_args()
    bench = Bench.from_flags(flags)
    visits: dict[str, list[Visit]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        visit_in(bench, WARM, Path(scratch, WARM.name), flags)
        for mode in [STOCK, COLD, WARM] * bench.rounds:
            visits.setdefault(mode.name, []).append(
                visit_in(bench, mode, Path(scratch, mode.name), flags))
    print(report.table(flags.program, {
        mode: {step: [each.seconds[step] for each in own] for step in own[0].seconds}
        for mode, own in visits.items()}))
    stock = visits[STOCK.name][0].answers
    differing = {f"{mode}, {step}: {answer}\n  stock: {stock[step]}" for mode, own in visits.items()
                 for each in own for step, answer in each.answers.items() if answer != stock[step]}
    print(*(f"{step}: {answer}" for step, answer in stock.items() if flags.answers),
          *(f"differs: {line}" for line in sorted(differing)), sep="\n")
    return not differing


if __name__ == "__main__":
    command.run(main)
