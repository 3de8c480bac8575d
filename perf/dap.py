"""A client of the Debug Adapter Protocol, on an adapter's standard input and output."""

import json
import subprocess
import threading
from typing import Any

from session import BenchError

TIMEOUT_SECONDS = 300


class Adapter:
    def __init__(self, program: str, environment: dict[str, str]):
        self.process = subprocess.Popen([program], env=environment, stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE)
        self.watchdog = threading.Timer(TIMEOUT_SECONDS, self.process.kill)
        self.watchdog.start()
        self.sent = 0
        self.received: list[dict[str, Any]] = []

    def __enter__(self) -> "Adapter":
        return self

    def __exit__(self, *_: object) -> None:
        self.watchdog.cancel()
        self.process.kill()
        self.process.wait()

    def send(self, command: str, **arguments: Any) -> int:
        assert self.process.stdin
        self.sent += 1
        body = json.dumps({"seq": self.sent, "type": "request", "command": command,
                           "arguments": arguments}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()
        return self.sent

    def wait(self, key: str, value: object) -> Any:
        """Takes the first such message. Any stray output breaks the framing, and fails here."""
        assert self.process.stdout
        while not (found := [each for each in self.received if each.get(key) == value]):
            name, _, size = self.process.stdout.readline().partition(b":")
            if name != b"Content-Length" or self.process.stdout.readline() != b"\r\n":
                raise BenchError(f"the adapter sent {name!r} instead of {key} {value}")
            self.received.append(json.loads(self.process.stdout.read(int(size))))
        self.received.remove(found[0])
        if not found[0].get("success", True):
            raise BenchError(f"the adapter refused: {found[0]}")
        return found[0].get("body")

    def ask(self, command: str, **arguments: Any) -> Any:
        return self.wait("request_seq", self.send(command, **arguments))
