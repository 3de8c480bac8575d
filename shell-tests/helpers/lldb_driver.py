"""What the same-* helpers share: running lldb, and reading the plugin's status."""

import difflib
import json
import os
import re
import subprocess
import sys
import tempfile

PROCESS_IDS = re.compile(r"\b(Process|pid =|tid =) \w+")
# What numbers a line by its place in a list.
PLACES = re.compile(r"^ *\d+\.\d+:|^\[ *\d+\]")


def fail(message):
    sys.exit(f"{os.path.basename(sys.argv[0])}: {message}")


def quoted(path):
    return '"' + re.sub(r'(["\\`])', r"\\\1", path) + '"'


class Session:
    """One batch run in a fresh process, which goes on after a command fails."""

    def __init__(self, setup, commands, plugin, check=True, verify=None):
        argv = [os.environ["TEST_LLDB"], "--no-lldbinit", "--no-use-colors", "-b"]
        script = list(commands)
        if plugin:
            setup = [f"plugin load {quoted(os.environ['TEST_PLUGIN'])}", *setup]
            script += ["fastindex status --json"] + ["fastindex status --check"] * check
            if verify:
                script.append(f"fastindex verify {quoted(verify)}")
        with tempfile.NamedTemporaryFile("w") as source:
            print(*script, sep="\n", file=source, flush=True)
            for command in [*setup, f"command source -e false -c false {source.name}"]:
                argv += ["-O", command]
            done = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, timeout=600)
        self.stdout = done.stdout.decode(errors="backslashreplace")
        self.stderr = done.stderr.decode(errors="backslashreplace")
        side = "with the plugin" if plugin else "as stock"
        if done.returncode not in (0, 1):
            fail(f"lldb {side} ended with {done.returncode}\n{self.stderr}")

        # What each command printed, found by its echo.
        self.outputs = []
        rest = self.stdout
        for command in script:
            before, echo, rest = rest.partition(f"(lldb) {command}\n")
            if not echo:
                fail(f"lldb {side} never ran '{command}'\n{self.stdout[-4000:]}{self.stderr}")
            self.outputs.append(before)
        self.outputs = self.outputs[1:] + [rest]
        self.status = json.loads(self.outputs[len(commands)] or "{}") if plugin else None
        self.verified = self.outputs[-1] if plugin and verify else ""
        del self.outputs[len(commands):]

    def module(self, path):
        if not self.status.get("active"):
            fail(f"the plugin is not active: {self.status}\n{self.stderr}")
        return next((module for module in self.status["modules"]
                     if os.path.realpath(module["path"]) == os.path.realpath(path)),
                    {"source": "stock", "reason": "LLDB never asked for an index"})

    def require_our_index(self, path):
        """Gives the status of a module, if our index served it and stock's was never built."""
        wanted = self.module(path)
        if wanted["source"] == "stock":
            fail(f"{path} was left to stock: {wanted['reason']}")
        for module in self.status["modules"]:
            if module["source"] != "stock" and module["stock_rows"]:
                fail(f"LLDB built its own tables too: {module}")
        return wanted

    def require_our_addresses(self, path):
        with open(path, "rb") as file:
            if file.read(4) != b"\x7fELF":
                return
        wanted = r"addresses of .*: (\d+ ranges, same as stock|.*no linked ELF file|.*map is off)"
        if not re.search(wanted, self.verified):
            fail(f"our address map was not used, or differs:\n{self.verified}")


def read_commands(path):
    commands, unordered = [], set()
    with open(path) as lines:
        for line in map(str.strip, lines):
            if line == "# unordered":
                unordered.add(len(commands))
            elif line and not line.startswith("#"):
                commands.append(line)
    return commands, unordered


def transcript(session, commands, unordered):
    lines = []
    for number, command in enumerate(commands):
        output = PROCESS_IDS.sub(r"\1 N", session.outputs[number + 1]).splitlines()
        if number in unordered:
            output = sorted(PLACES.sub("", line) for line in output)
        lines += [f"(lldb) {command}", *output]
    return lines


def require_equal(what, stock, ours):
    if stock != ours:
        diff = list(difflib.unified_diff(stock, ours, "stock", what, lineterm="", n=2))
        fail(f"{what} differs from stock\n" + "\n".join(diff[:80]))


def warnings(session):
    """LLDB's threads report in any order. A failed `status --check` shows here too."""
    return sorted(session.stderr.splitlines())
