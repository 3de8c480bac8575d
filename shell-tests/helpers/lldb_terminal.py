"""An interactive lldb on a pseudo-terminal, with the plugin loaded."""

import json
import os
import pty
import re
import select
import signal
import subprocess
import termios
import time

from lldb_driver import quoted

TIMEOUT_SECONDS = 60


class Terminal:
    def __init__(self):
        self.pid, self.fd = pty.fork()
        if not self.pid:
            termios.tcsetwinsize(0, (50, 300))
            os.environ["TERM"] = "xterm-256color"
            lldb = os.environ["TEST_LLDB"]
            os.execv(lldb, [lldb, "--no-lldbinit"])
        self.screen, self.marks = "", 0
        self.wait_until(lambda: "(lldb)" in self.screen)
        self.run(f"plugin load {quoted(os.environ['TEST_PLUGIN'])}")

    def type(self, keys):
        os.write(self.fd, keys.encode())

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            if time.monotonic() > deadline:
                os.kill(self.pid, signal.SIGKILL)
                raise TimeoutError(self.screen)
            if select.select([self.fd], [], [], 0.002)[0]:
                self.screen += os.read(self.fd, 1 << 16).decode(errors="replace")

    def run(self, command):
        """Gives all that the terminal received until the command was done."""
        self.screen = ""
        self.marks += 1
        self.type(f"{command}\nshell printf 'done %d' {self.marks}\n")
        self.wait_until(lambda: f"done {self.marks}" in self.screen)
        return self.screen

    def modules(self):
        text = re.sub(r"\x1b7.*?\x1b8", "", self.run("fastindex status --json"), flags=re.S)
        return json.JSONDecoder().raw_decode(text, text.index("{"))[0]["modules"]

    def allocated(self):
        with open(f"/proc/{self.pid}/status") as status:
            return int(re.search(r"RssAnon:\s*(\d+)", status.read())[1]) * 1024

    def begin_build(self, path):
        """Opens a bulky program, and returns once its rows have begun to fill memory."""
        before = self.allocated()
        self.type(f"target create -d {path}\n")
        self.wait_until(lambda: self.allocated() > before + (24 << 20))

    def exit_status(self):
        subprocess.run(["cat"], stdin=self.fd, capture_output=True, timeout=TIMEOUT_SECONDS)
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
