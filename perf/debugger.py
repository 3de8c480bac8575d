"""Runs one session in a fresh debugger process, and measures it from outside."""

import json
import os
import re
import subprocess
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterator

from session import BenchError, Session, fill, labels
from text import python_literal

TIMEOUT_SECONDS = 1800
JSON_TRIES = 3
MARK = "# end of step"

START, WHOLE, EXIT = "launch", "whole session", "launch to exit"
INDEX, WAITED, CPU = "index time", "index wait", "CPU time"
PEAK, RESIDENT, POOL = "peak memory", "final memory", "string pool"
IN_BYTES = (PEAK, RESIDENT, POOL)
ROWS, SYMBOLS, INSTRUCTIONS = COUNTS = "rows", "symbols", "instructions"


@dataclass
class Sample:
    """Seconds or bytes by metric, and what each step printed."""
    metrics: dict[str, float] = field(default_factory=dict)
    outputs: list[str] = field(default_factory=list)
    statistics: dict[str, Any] = field(default_factory=dict)
    modules: list[dict[str, Any]] = field(default_factory=list)
    symbol_tables: list[dict[str, Any]] = field(default_factory=list)


class DebuggerEnded(BenchError):
    """Before it had answered a command."""


class Fallback(BenchError):
    """Stock LLDB answered where the plugin should have."""


class Debugger:
    """A debugger that reads commands from a pipe, and echoes a mark after each."""

    def __init__(self, argv: list[str], environment: dict[str, str], mark_command: str):
        self.mark_command = mark_command
        self.launched = time.perf_counter()
        self.process = subprocess.Popen(
            argv, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, encoding="utf-8", errors="backslashreplace")
        self.watchdog = threading.Timer(TIMEOUT_SECONDS, self.process.kill)
        self.watchdog.start()

    def __enter__(self) -> "Debugger":
        return self

    def __exit__(self, *_: object) -> None:
        self.watchdog.cancel()
        self.process.kill()
        self.process.wait()

    def output_of(self, command: str) -> Iterator[str]:
        assert self.process.stdin and self.process.stdout
        try:
            os.write(self.process.stdin.fileno(), os.fsencode(f"{command}\n{self.mark_command}\n"))
        except BrokenPipeError:
            pass  # What it printed says why it ended.
        last_words: deque[str] = deque(maxlen=10)
        for line in self.process.stdout:
            if line.endswith(f"{MARK}\n"):
                return
            last_words.append(line)
            yield line
        raise DebuggerEnded(f"the debugger ended with status {self.process.wait()} at "
                            f"'{command}':\n{''.join(last_words).rstrip()}")

    def ask(self, command: str) -> str:
        return "".join(self.output_of(command))

    def ask_json(self, command: str) -> Any:
        """Asks again if LLDB's event thread printed a warning, or the program's output, into it."""
        for _ in range(JSON_TRIES):
            output = self.ask(command)
            with suppress(ValueError):
                return json.JSONDecoder().raw_decode(output, ("\n" + output).index("\n{"))[0]
        raise BenchError(f"'{command}' printed no JSON: {output[:200]}")

    def timed(self, sample: Sample, label: str, command: str) -> None:
        began = time.perf_counter()
        sample.outputs.append(self.ask(command))
        sample.metrics[label] = time.perf_counter() - began

    def start(self) -> Sample:
        self.ask("#")
        return Sample({START: time.perf_counter() - self.launched})

    def record_memory(self, sample: Sample) -> None:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        for metric, key in (PEAK, "VmHWM"), (RESIDENT, "VmRSS"):
            sample.metrics[metric] = int(re.findall(rf"{key}:\s*(\d+)", status)[0]) * 1024

    def quit(self, sample: Sample) -> None:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.close()
        last_words = self.process.stdout.read()
        _, status, usage = os.wait4(self.process.pid, 0)
        self.process.returncode = os.waitstatus_to_exitcode(status)
        if self.process.returncode:
            raise BenchError(
                f"the debugger quit with status {self.process.returncode}:\n{last_words}")
        sample.metrics[EXIT] = time.perf_counter() - self.launched
        sample.metrics[CPU] = usage.ru_utime + usage.ru_stime


def start_lldb(lldb: list[str], setup: list[str], environment: dict[str, str]) -> Debugger:
    early = [word for command in setup for word in ("-O", command)]
    return Debugger([*lldb, "--no-lldbinit", "-b", *early, "-s", "/dev/stdin"], environment, MARK)


def completion(text: str) -> str:
    return ("script matches = lldb.SBStringList(); lldb.debugger.GetCommandInterpreter()"
            f".HandleCompletion({python_literal(text)}, {len(os.fsencode(text))}, 0, -1, matches)")


def record_status(lldb: Debugger, sample: Sample) -> None:
    """What the plugin says of each module, once it has shown that it answered."""
    try:
        lldb.ask("fastindex status --check")
    except BenchError as problem:
        raise Fallback(f"the plugin did not answer: {problem}") from None
    status = lldb.ask_json("fastindex status --json")
    sample.modules, sample.symbol_tables = status["modules"], status["symbol_tables"]
    if all(module["source"] == "stock" for module in sample.modules) and not any(
            module["line_tables"] for module in sample.modules):
        raise Fallback("the plugin indexed nothing: the program has no DWARF, or its own index")
    sample.metrics[WAITED] = sum(module["index_waited_seconds"] for module in sample.modules)
    sample.metrics[ROWS] = sum(module["rows"] for module in sample.modules)
    sample.metrics[SYMBOLS] = sum(table["count"] for table in sample.symbol_tables)


def run_lldb(lldb: Debugger, session: Session, program: Path, has_plugin: bool) -> Sample:
    sample = lldb.start()
    for label, step in zip(labels(session), session):
        command = fill(step.command, program)
        if not command.startswith("tab "):
            lldb.timed(sample, label, command)
            continue
        # A real Tab waits neither for Python to start, nor for it to sort and print.
        lldb.ask("script pass")
        lldb.timed(sample, label, completion(command.removeprefix("tab ").lstrip()))
        sample.outputs[-1] += lldb.ask("script print(*sorted(matches), sep='\\n'); del matches")
    sample.metrics[WHOLE] = sum(sample.metrics.values())
    lldb.record_memory(sample)
    statistics = sample.statistics = lldb.ask_json("statistics dump")
    sample.metrics[INDEX] = statistics["totalDebugInfoIndexTime"]
    sample.metrics[POOL] = statistics["memory"]["strings"]["bytesUsed"]
    if has_plugin:
        record_status(lldb, sample)
    lldb.quit(sample)
    return sample


def run_gdb(session: Session, program: Path, environment: dict[str, str]) -> Sample:
    """Totals are given only if gdb has a form of every step."""
    argv = ["gdb", "-nx", "-q", "-iex", "set prompt", "-iex", "set breakpoint pending on"]
    with Debugger(argv, environment, f"echo {MARK}\\n") as gdb:
        sample = gdb.start()
        for label, step in zip(labels(session), session):
            if step.gdb:
                gdb.timed(sample, label, fill(step.gdb, program))
        if all(step.gdb for step in session):
            sample.metrics[WHOLE] = sum(sample.metrics.values())
            gdb.record_memory(sample)
            gdb.quit(sample)
        return sample
