"""Stops PROGRAM in FUNCTION through lldb-dap, and prints that frame's line and variables."""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[3] / "perf"))
from dap import Adapter  # noqa: E402

program, function = sys.argv[1:]
with Adapter(str(Path(os.environ["TEST_LLDB"]).resolve().with_name("lldb-dap")),
             dict(os.environ)) as adapter:
    adapter.ask("initialize", adapterID="lldb-dap", pathFormat="path", linesStartAt1=True)
    launch = adapter.send("launch", program=os.path.abspath(program),
                          initCommands=[f"plugin load {os.environ['TEST_PLUGIN']}"])
    adapter.wait("event", "initialized")
    adapter.ask("setFunctionBreakpoints", breakpoints=[{"name": function}])
    adapter.ask("configurationDone")
    adapter.wait("request_seq", launch)
    thread = adapter.wait("event", "stopped")["threadId"]
    frame = adapter.ask("stackTrace", threadId=thread, levels=1)["stackFrames"][0]
    print("line", frame["line"])
    scope = adapter.ask("scopes", frameId=frame["id"])["scopes"][0]["variablesReference"]
    for each in adapter.ask("variables", variablesReference=scope)["variables"]:
        print(each["name"], "=", each["value"])
