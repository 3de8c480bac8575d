"""The part of same_lines.py that runs inside LLDB."""

import json
import time
from typing import Any

import lldb  # type: ignore[import]

# To describe a location, LLDB reads its unit.
MOST_DESCRIBED = 200


def run(command: str) -> str:
    result = lldb.SBCommandReturnObject()
    lldb.debugger.GetCommandInterpreter().HandleCommand(command, result)
    return f"{result.GetOutput()}{result.GetError()}"


def save(path: str, result: object) -> None:
    with open(path, "w", encoding="utf-8") as file:
        json.dump(result, file)


def rows(most_units: int, most_rows: int) -> list[tuple[str, int, int]]:
    """A sample of the program's rows, as path, line and column."""
    units = lldb.debugger.GetSelectedTarget().module[0].compile_units
    found = set()
    for unit in units[::len(units) // most_units + 1]:
        count = unit.GetNumLineEntries()
        for number in range(0, count, count // most_rows + 1):
            row = unit.GetLineEntryAtIndex(number)
            if row.line and row.file.fullpath:
                found.add((row.file.fullpath, row.line, row.column))
    return sorted(found)


def answer(command: str) -> list[Any]:
    target = lldb.debugger.GetSelectedTarget()
    said = run(command)
    if not target.num_breakpoints:
        return [[], said]
    point = target.GetBreakpointAtIndex(0)
    addresses = [place.GetAddress().GetFileAddress() for place in point]
    if len(addresses) <= MOST_DESCRIBED:
        said += run("breakpoint list --full")
    said += run("settings show target.source-map")
    target.DeleteAllBreakpoints()
    return [addresses, said]


def answers(path: str, seconds: float) -> list[list[Any]]:
    """To the commands in a JSON file, or to as many as there is time for."""
    deadline = time.monotonic() + seconds
    found = []
    with open(path, encoding="utf-8") as commands:
        for number, command in enumerate(json.load(commands)):
            # A mapping that LLDB has deduced applies to a few more breakpoints.
            if number % 4 == 0:
                run("settings clear target.source-map")
            found.append(answer(command))
            if time.monotonic() > deadline:
                break
    return found
