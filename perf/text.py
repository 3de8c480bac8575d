"""Keeps a name or a path text, on a terminal, in a file and in LLDB's Python."""

import io
import re
import sys


def printable(text: str) -> str:
    """Spells control characters, and bytes that are not UTF-8, as `\\xNN`."""
    return "".join(each if each.isprintable() else
                   "".join(f"\\x{byte:02x}" for byte in each.encode(errors="surrogateescape"))
                   for each in text)


class Terminal(io.TextIOWrapper):
    def write(self, text: str) -> int:
        return super().write(re.sub(r"[^\t\n]+", lambda run: printable(run[0]), text))


def guard_terminal() -> None:
    """No name can drive the terminal afterwards, whoever prints it."""
    sys.stdout, sys.stderr = (Terminal(stream.buffer, stream.encoding, "backslashreplace",
                                       line_buffering=True) for stream in (sys.stdout, sys.stderr))


def python_literal(text: str) -> str:
    """For LLDB's `script`, which would evaluate what stands between backticks."""
    return repr(text).replace("`", "\\x60")
