"""The part of same_values.py that runs inside LLDB. values_in_gdb.py has the same functions."""

import json
import os
import random
import re
from typing import Any, Iterator

import lldb  # type: ignore[import]

from value_paths import DEPTH, ELEMENTS, FRAMES, Base, Values, without_arguments

RECORDS = lldb.eTypeClassStruct | lldb.eTypeClassClass | lldb.eTypeClassUnion
POINTERS = lldb.eTypeClassPointer | lldb.eTypeClassReference


def target() -> Any:
    return lldb.debugger.GetSelectedTarget()


def entry() -> int:
    """The load address that places are counted from."""
    return int(target().module[0].GetObjectFileEntryPointAddress().GetLoadAddress(target()))


def launch(arguments: list[str], places: list[int]) -> None:
    lldb.debugger.SetAsync(False)
    how = target().GetLaunchInfo()
    how.SetArguments(arguments, False)
    how.SetLaunchFlags(lldb.eLaunchFlagStopAtEntry | lldb.eLaunchFlagDisableASLR)
    for stream in range(3):
        how.AddOpenFileAction(stream, os.devnull, True, True)
    problem = lldb.SBError()
    target().Launch(how, problem)
    if problem.Fail():
        raise RuntimeError(problem.description)
    stop_once_at(places)


def stop_once_at(places: list[int]) -> None:
    for place in places:
        target().BreakpointCreateByAddress(entry() + place).SetOneShot(True)


def run_to_next_place() -> int | None:
    process = target().process
    process.Continue()
    if process.selected_thread.stop_reason != lldb.eStopReasonBreakpoint:
        return None
    return int(process.selected_thread.frame[0].pc) - entry()


def next_place() -> None:
    print(json.dumps({"place": run_to_next_place()}))


def places_reached(pattern: str, count: int, seed: int) -> None:
    """Of so many functions whose symbols match, the bodies of those that the program runs."""
    symbols = {symbol.addr.file_addr: symbol for symbol in target().module[0]
               if symbol.type == lldb.eSymbolTypeCode
               and re.search(pattern, symbol.mangled or symbol.name)}
    chosen = random.Random(seed).sample(sorted(symbols), min(count, len(symbols)))
    stop_once_at([symbols[each].addr.GetLoadAddress(target()) + symbols[each].prologue_size
                  - entry() for each in chosen])
    print(json.dumps({"places": list(iter(run_to_next_place, None))}))


def members(value: Any) -> Iterator[tuple[str, Any]]:
    """Those of bases and of anonymous unions too, and a Rust enum's variants by their names."""
    kind = value.type.GetCanonicalType()
    bases = {base.name for base in kind.bases + kind.vbases}
    for child in value:
        child = child.GetNonSyntheticValue()
        if not child.name or child.name in bases or child.name.startswith("$variant"):
            yield from members(child)
        elif child.name == "value" and (value.name or "").startswith("$variant"):
            yield without_arguments(child.type.name).split("::")[-1].partition(":")[0], child
        else:
            yield child.name, child


def memory_of(value: Any) -> bytes:
    """Read from the process, whatever the value says that it holds."""
    if value.load_addr == lldb.LLDB_INVALID_ADDRESS or not value.size:
        return b""
    return target().process.ReadMemory(value.load_addr, value.size, lldb.SBError()) or b""


def walk(into: Values, path: str, value: Any, depth: int, base: Base) -> None:
    # gdb goes by the declared type, and an unset reference may lead to any object.
    value = value.GetStaticValue().GetNonSyntheticValue()
    kind = value.type.GetCanonicalType().GetTypeClass()
    if value.error.Fail():
        into.errors[path] = value.error.description
    if kind & (RECORDS | lldb.eTypeClassArray):
        into.types[path] = value.type.name or "an unnamed type"
    elif value.value:
        into.add(path, value.value)
        if content := memory_of(value):
            into.add_storage(path, base.place(value.load_addr), content)
    if depth == DEPTH:
        return
    if kind & RECORDS:
        for name, member in members(value):
            walk(into, f"{path}.{name}", member, depth + 1, base)
    elif kind == lldb.eTypeClassArray:
        for index in range(value.GetNumChildren(ELEMENTS)):
            walk(into, f"{path}[{index}]", value.GetChildAtIndex(index), depth + 1, base)
    elif kind & POINTERS and not depth and value.unsigned:
        walk(into, f"{path}*", value.Dereference(), depth + 1, Base("pointee", value.unsigned))
    if kind & RECORDS and depth < DEPTH - 2:
        walk_formatted(into, path, value, base)


def walk_formatted(into: Values, path: str, value: Any, base: Base) -> None:
    """What LLDB's formatters make of it, which gdb knows nothing of."""
    value.SetPreferSyntheticValue(True)
    if value.summary:
        into.add(f"{path}|summary", value.summary)
    if value.IsSynthetic():
        for index in range(min(ELEMENTS, value.GetNumChildren(ELEMENTS))):
            walk(into, f"{path}|{index}", value.GetChildAtIndex(index), DEPTH - 1, base)


def print_values() -> None:
    values = Values()
    frames = list(target().process.selected_thread)[:FRAMES]
    wanted = lldb.SBVariablesOptions()
    for include in (wanted.SetIncludeArguments, wanted.SetIncludeLocals, wanted.SetInScopeOnly,
                    wanted.SetIncludeRuntimeSupportValues):
        include(True)
    for number, frame in enumerate(frames):
        for variable in frame.GetVariables(wanted):
            walk(values, f"{number}:{variable.name}", variable, 0, Base("sp", frame.sp))
    print(json.dumps({"functions": [frame.name for frame in frames], **vars(values)}))
