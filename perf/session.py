"""Session scripts: the commands that a benchmark types, and times one by one.

A script has one LLDB command a line. `{program}` is the quoted path of the program, and
`{folder}` the path of its folder. `tab TEXT` presses Tab after TEXT. A line `# gdb: COMMAND`
gives gdb's form of the command above it; other `#` lines are comments.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from pathlib import Path

from text import printable

SESSIONS = Path(__file__).resolve().parent / "sessions"


class BenchError(Exception):
    """The run could not be made; the message says why."""


@dataclass(frozen=True)
class Step:
    command: str
    gdb: str | None = None


Session = list[Step]


def parse(text: str, origin: str = "the session") -> Session:
    steps: Session = []
    for line in map(str.strip, text.split("\n")):
        if for_gdb := re.fullmatch(r"#\s*gdb:\s*(.+)", line):
            if not steps:
                raise BenchError(f"{origin}: '{line}' follows no command")
            steps[-1] = replace(steps[-1], gdb=for_gdb[1])
        elif line and not line.startswith("#"):
            steps.append(Step(line))
    if not steps:
        raise BenchError(f"{origin} has no commands")
    if not any(re.search(r"\{(program|folder)\}", step.command) for step in steps):
        steps.insert(0, Step("target create {program}", "file {program}"))
    return steps


def load(name: str) -> Session:
    """Reads a file, or the script of that name in sessions/."""
    named = SESSIONS / f"{name}.lldb"
    path = named if named.is_file() and not Path(name).suffix and "/" not in name else Path(name)
    return parse(path.read_text(encoding="utf-8-sig"), str(path))


def entry_point(program: Path) -> str:
    return "JNI_CreateJavaVM" if program.name.startswith("libjvm") else "main"


def first_breakpoint(program: Path) -> Session:
    entry = entry_point(program)
    return [Step("target create -d {program}", "file {program}"),
            Step(f"b {entry}", f"break {entry}")]


def quoted(path: Path) -> str:
    """One word to LLDB, gdb, a shell and Python. Only LLDB's parsed commands take a backtick."""
    if re.search("[\r\n]", str(path)):
        raise BenchError(f"a debugger's command cannot hold the line break in "
                         f"'{printable(str(path))}'; rename it")
    return '"' + re.sub(r'["\\]', r"\\\g<0>", str(path)).replace("$", "\"'$'\"") + '"'


def fill(command: str, program: Path) -> str:
    values = {"{program}": quoted(program), "{folder}": quoted(program.parent)}
    # LLDB evaluates what stands between backticks in any command that takes raw text.
    if not re.match(r"(target\s+create|file)\s", command) and any(
            "`" in path and name in command for name, path in values.items()):
        raise BenchError(f"'{command}' cannot hold the backtick in '{program}'; rename it")
    return re.sub(r"\{(program|folder)\}", lambda found: values[found[0]], command)


def labels(session: Session) -> list[str]:
    """A distinct name for each step."""
    return [f"{number}. {step.command}" for number, step in enumerate(session, 1)]
