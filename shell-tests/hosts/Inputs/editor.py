"""Debugs shop.cpp through lldb-dap's standard input and output."""

import json
import os
import signal
import subprocess
import sys

from lldb_driver import quoted
from lldb_host import answered


class Adapter:
    def __init__(self):
        program = os.path.join(os.path.dirname(os.path.realpath(os.environ["TEST_LLDB"])),
                               "lldb-dap")
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.sent, self.received = 0, []

    def send(self, command, **arguments):
        self.sent += 1
        body = json.dumps({"seq": self.sent, "type": "request", "command": command,
                           "arguments": arguments}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()
        return self.sent

    def wait(self, key, value):
        """Any stray output breaks the framing, and so fails here."""
        while not (found := [each for each in self.received if each.get(key) == value]):
            name, _, size = self.process.stdout.readline().partition(b":")
            assert name == b"Content-Length" and self.process.stdout.readline() == b"\r\n", name
            self.received.append(json.loads(self.process.stdout.read(int(size))))
        assert found[0].get("success", True), found[0]
        return found[0].get("body")

    def ask(self, command, **arguments):
        return self.wait("request_seq", self.send(command, **arguments))


def session(adapter, program, setup):
    adapter.ask("initialize", adapterID="lldb-dap", pathFormat="path", linesStartAt1=True)
    launch = adapter.send("launch", program=program, initCommands=setup)
    adapter.wait("event", "initialized")
    points = adapter.ask("setFunctionBreakpoints", breakpoints=[{"name": "Order::total"}])
    adapter.ask("configurationDone")
    adapter.wait("request_seq", launch)
    thread = adapter.wait("event", "stopped")["threadId"]
    frames = adapter.ask("stackTrace", threadId=thread)["stackFrames"][:2]
    scope = adapter.ask("scopes", frameId=frames[1]["id"])["scopes"][0]
    variables = adapter.ask("variables", variablesReference=scope["variablesReference"])
    value = adapter.ask("evaluate", expression="shop::orders_taken + price", context="watch",
                        frameId=frames[0]["id"])
    if setup:
        status = adapter.ask("evaluate", expression="`fastindex status --json",
                             context="repl")["result"]
        answered(json.loads(status[status.index("{"):])["modules"], program)
    adapter.ask("continue", threadId=thread)
    assert adapter.wait("event", "exited")["exitCode"] == 0
    adapter.ask("disconnect")
    return ([(point["verified"], point["line"]) for point in points["breakpoints"]],
            [frame["name"] for frame in frames],
            [(each["name"], each["type"]) for each in variables["variables"]], value["result"])


def debug(setup):
    adapter = Adapter()
    try:
        seen = session(adapter, sys.argv[1], setup)
        adapter.process.communicate()
        return seen, adapter.process.returncode
    finally:
        adapter.process.kill()


signal.signal(signal.SIGALRM, lambda *_: sys.exit("lldb-dap did not answer"))
signal.alarm(120)
stock, stock_status = debug([])
ours, status = debug([f"plugin load {quoted(os.environ['TEST_PLUGIN'])}"])
assert ours == stock == ([(True, 4)], ["shop::Order::total() const", "main"],
                         [("order", "shop::Order")], "47"), (stock, ours)
assert status in (0, stock_status), status
