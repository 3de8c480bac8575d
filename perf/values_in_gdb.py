"""The part of same_values.py that runs inside gdb. values_in_lldb.py has the same functions."""

import functools
import json
import os
import re
import shlex
from typing import Any, Iterator

import gdb  # type: ignore[import]

from value_paths import DEPTH, ELEMENTS, FRAMES, Base, Values

RECORDS = gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION
NO_SCALARS = *RECORDS, gdb.TYPE_CODE_ARRAY, gdb.TYPE_CODE_FUNC, gdb.TYPE_CODE_VOID
POINTERS = gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF


@functools.cache
def entry() -> int:
    """The load address that places are counted from."""
    return int(re.findall(r"AT_ENTRY.*(0x\w+)", gdb.execute("info auxv", to_string=True))[0], 16)


def launch(arguments: list[str], places: list[int]) -> None:
    gdb.execute(f"starti {shlex.join(arguments)} <{os.devnull} >{os.devnull} 2>&1")
    for place in places:
        gdb.Breakpoint(f"*{entry() + place}", temporary=True).silent = True


def next_place() -> None:
    gdb.execute("continue")
    is_alive = gdb.selected_inferior().pid
    print(json.dumps({"place": gdb.newest_frame().pc() - entry() if is_alive else None}))


def members(value: Any) -> Iterator[tuple[str, Any]]:
    """Those of bases and of anonymous unions too, but no static ones."""
    for field in value.type.strip_typedefs().fields():
        if field.is_base_class or not (field.name or field.artificial):
            yield from members(value[field])
        elif hasattr(field, "bitpos") and not field.artificial:
            yield field.name, value[field]


def walk(into: Values, path: str, value: Any, depth: int, base: Base) -> None:
    try:
        kind = value.type.strip_typedefs()
        if kind.code not in NO_SCALARS and kind.sizeof and not value.is_optimized_out:
            into.add(path, value.format_string(max_elements=1))
            if address := int(value.address or 0):
                content = gdb.selected_inferior().read_memory(address, kind.sizeof)
                into.add_storage(path, base.place(address), bytes(content))
        if depth == DEPTH:
            return
        if kind.code in RECORDS:
            for name, member in members(value):
                walk(into, f"{path}.{name}", member, depth + 1, base)
        elif kind.code == gdb.TYPE_CODE_ARRAY:
            for index in range(min(ELEMENTS, kind.range()[1] + 1)):
                walk(into, f"{path}[{index}]", value[index], depth + 1, base)
        elif kind.code in POINTERS and not depth:
            pointee = value.referenced_value()
            walk(into, f"{path}*", pointee, depth + 1, Base("pointee", int(pointee.address or 0)))
    except gdb.error as problem:
        into.errors[path] = str(problem)


def variables(frame: Any) -> Iterator[Any]:
    """Its arguments and the locals in scope."""
    block = frame.block() if frame.function() else None
    while block:
        yield from (each for each in block if each.needs_frame)
        block = None if block.function else block.superblock


def print_values() -> None:
    values = Values()
    frames = [gdb.newest_frame()]
    while len(frames) < FRAMES and (older := frames[-1].older()):
        frames.append(older)
    for number, frame in enumerate(frames):
        stack = Base("sp", int(frame.read_register("sp")))
        for variable in variables(frame):
            walk(values, f"{number}:{variable.name}", variable.value(frame), 0, stack)
    print(json.dumps({"functions": [frame.name() for frame in frames], **vars(values)}))
