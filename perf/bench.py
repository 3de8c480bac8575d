#!/usr/bin/env python3
"""`fastindex bench`, which here also takes the names of corpus programs and of sessions/."""

import command
import regression_run
from corpus import find_program

if __name__ == "__main__":
    command.run(lambda: regression_run.main("bench.py", "stock,lldb-cache,cold,warm,gdb",
                                            find_program))
