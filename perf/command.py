"""The exit statuses that the commands in this folder share."""

import subprocess
import sys
from typing import Callable, NoReturn

from debugger import Fallback
from session import BenchError
from text import guard_terminal


def run(main: Callable[[], bool]) -> NoReturn:
    """Exits with 0 if `main` passes, 1 if the plugin is at fault, and 2 if it could not run."""
    guard_terminal()
    try:
        sys.exit(0 if main() else 1)
    except Fallback as problem:
        print(f"fallback: {problem}", file=sys.stderr)
        sys.exit(1)
    except (BenchError, OSError, UnicodeError, subprocess.CalledProcessError) as problem:
        print(f"error: {problem}", file=sys.stderr)
        sys.exit(2)
