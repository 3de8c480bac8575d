"""A debugger inside a Python program, for scripts that lldb-python runs."""

import json
import os
import time
from pathlib import Path

import lldb

from lldb_driver import quoted


class Host:
    def __init__(self, plugin=True):
        self.debugger = lldb.SBDebugger.Create(False)
        self.debugger.SetAsync(False)
        if plugin:
            self.run(f"plugin load {quoted(os.environ['TEST_PLUGIN'])}")

    def run(self, command):
        result = lldb.SBCommandReturnObject()
        self.debugger.GetCommandInterpreter().HandleCommand(command, result)
        assert result.Succeeded(), f"{command}: {result.GetError()}"
        return result.GetOutput()

    def open(self, path):
        target = self.debugger.CreateTarget(path, None, None, False, lldb.SBError())
        assert target.IsValid(), path
        return target

    def begin_build(self, path):
        """Gives a module whose index a worker is building, with nobody waiting for it."""
        spec = lldb.SBModuleSpec()
        spec.SetFileSpec(lldb.SBFileSpec(os.path.abspath(path)))
        module = lldb.SBModule(spec)
        module.GetNumCompileUnits()
        tasks = Path("/proc/self/task")
        # On a busy machine the new thread may not have run yet, and so has no name.
        deadline = time.monotonic() + 60
        while not any("(fastindex) R" in (task / "stat").read_text() for task in tasks.iterdir()):
            assert time.monotonic() < deadline, "no worker is building"
            time.sleep(0.001)
        return module

    def modules(self):
        return json.loads(self.run("fastindex status --json"))["modules"]

    def answered(self, path):
        self.run("fastindex status --check")
        return answered(self.modules(), path)


def answered(modules, path):
    """The status of a module, if our index served its lookups and stock's was never built."""
    module, = (each for each in modules if each["path"] == os.path.abspath(path))
    assert module["source"] != "stock" and module["lookups"] and not module["stock_rows"], module
    return module
