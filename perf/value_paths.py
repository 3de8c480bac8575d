"""What same_values.py asks each debugger for, in a form that they can be compared in.

A path names a value by its frame, its variable and the way from there: `1:this*.items._M_start`.
`*` follows a pointer, and `|` begins what one of LLDB's formatters made.
"""

import re
from dataclasses import dataclass, field

# A caller is in the middle of its work, so its locals have been set.
FRAMES = 2
DEPTH = 5
ELEMENTS = 2


def without_arguments(type_name: str) -> str:
    shorter = re.sub(r"<[^<>]*>", "", type_name.replace("->", ""))
    return type_name if shorter == type_name else without_arguments(shorter)


@dataclass(frozen=True)
class Base:
    """What addresses are counted from, since a stack or a heap may lie elsewhere in another run."""
    name: str
    address: int

    def place(self, address: int) -> str:
        return f"{self.name}{address - self.address:+}"


@dataclass
class Values:
    """By path. Several bases may have a member of one name, so a path has a list."""
    shown: dict[str, list[str]] = field(default_factory=dict)
    types: dict[str, str] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    # For each text that is in memory: its place, such as `sp+8`, and the bytes there in hex.
    stored: dict[str, list[tuple[str, str]]] = field(default_factory=dict)

    def add(self, path: str, text: str) -> None:
        self.shown.setdefault(path, []).append(text)

    def add_storage(self, path: str, place: str, content: bytes) -> None:
        self.stored.setdefault(path, []).append((place, content.hex()))

    def why_not(self, path: str) -> str:
        """The first error on the way to `path`, or else the last type and what it lacks."""
        why = "a whole variable"
        for step in re.finditer(r"[.|[*][^.|[*]*|$", path):
            owner = path[:step.start()]
            if owner in self.errors:
                return re.sub(r"0x\w+", "N", self.errors[owner])
            if owner in self.types and step[0]:
                why = without_arguments(self.types[owner]) + step[0]
        return why
