"""The groups of targets.py for the largest programs."""

from compare import COLD, STOCK, WARM
from debugger import PEAK, WHOLE
from session_targets import SessionTargets


class SizeTargets(SessionTargets):
    def rust(self) -> None:
        """A Rust debug build of Polars, from launch to the first breakpoint set"""
        runs = self.run("polars", STOCK, COLD, WARM, rounds=0.6)
        for mode, target in ("cold", 6), ("warm", 15):
            self.board.gain(mode, runs, mode, WHOLE, target)
            self.board.gain(f"peak memory, {mode}", runs, mode, PEAK, 2.5)

    def extremes(self) -> None:
        """The same launch, cold, with 5 million symbols and with 100,000 compile units"""
        for name in "many-symbols", "many-units":
            runs = self.run(name, STOCK, COLD, rounds=0.3)
            self.board.gain(f"{name}: launch", runs, "cold", WHOLE, 1)
            self.board.gain(f"{name}: peak memory", runs, "cold", PEAK, 1)
