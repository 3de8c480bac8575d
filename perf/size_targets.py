"""The groups of targets.py for the largest programs."""

from dataclasses import replace
from pathlib import Path

from compare import COLD, STOCK, WARM, Mode
from debugger import PEAK, WHOLE
from session import Step, first_breakpoint
from session_targets import SessionTargets


def settled(name: str) -> Mode:
    """A cold launch and its background work, for which `status` waits."""
    return replace(COLD, name="settled",
                   session=[*first_breakpoint(Path(name)), Step("fastindex status")])


class SizeTargets(SessionTargets):
    def rust(self) -> None:
        """A Rust debug build of Polars, from launch to the first breakpoint set"""
        runs = self.run("polars", STOCK, COLD, WARM, settled("polars"), rounds=0.6)
        self.board.gain("cold", runs, "cold", WHOLE, 6)
        self.board.gain("warm", runs, "warm", WHOLE, 15)
        self.board.gain("peak memory, cold, until the cache is written", runs, "settled", PEAK, 2.5)
        self.board.gain("peak memory, warm", runs, "warm", PEAK, 2.5)

    def extremes(self) -> None:
        """The same launch, cold, with 5 million symbols and with 100,000 compile units"""
        for name in "many-symbols", "many-units":
            runs = self.run(name, STOCK, COLD, settled(name), rounds=0.3)
            self.board.gain(f"{name}: launch", runs, "cold", WHOLE, 1)
            self.board.gain(f"{name}: peak memory", runs, "settled", PEAK, 1)
